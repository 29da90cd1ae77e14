"""Tiny stand-ins for every resource, and each system trained on them, so that no test downloads anything."""

import json

import pytest

torch = pytest.importorskip("torch", reason="needs the paper extra")
spacy = pytest.importorskip("spacy", reason="needs the paper extra")
pytest.importorskip("torchcrf", reason="needs the paper extra")

THINGS = ["lamp", "boat", "coin", "door", "rope", "drum"]
CLASSES = {
    "i you it": {"POS": "PRON", "TAG": "PRP", "DEP": "nsubj"},
    "that": {"POS": "PRON", "TAG": "DT", "DEP": "nsubj"},
    "there": {"POS": "PRON", "TAG": "EX", "DEP": "expl"},
    "found like is": {"POS": "VERB", "TAG": "VB", "DEP": "ROOT"},
    " ".join(THINGS): {"POS": "NOUN", "TAG": "NN", "DEP": "dobj", "MORPH": "Number=Sing"},
}
WORDS = [*" ".join(CLASSES).split(), "the", "good", "oh", "."]

COMMON = """
name = "tiny-1"
data = {{train = ["corpus.conllua"], dev = ["corpus.conllua"]}}
resources.parser = "{folder}/parser"
resources.bert = "{folder}/bert"
"""
RECIPES = {
    "wcs": """
resources.bert_layer = 1
resources.glove = "file:{folder}/vectors.txt"
resources.numberbatch = "table:{folder}/bert"
model.channel_width = 8
training = {{epochs = 4, learning_rate = 1e-2}}
""",
    "m2m": """
resources.bert_layer = 1
resources.elmo = "{folder}/bert"
resources.glove = "file:{folder}/vectors.txt"
resources.fasttext = "fitted"
model = {{hidden = 16, noun_window = 4, self_window = 4, pronoun_window = 4}}
tagger.data = {{train = ["corpus.conllua"], dev = ["corpus.conllua"]}}
tagger.hidden = 8
tagger.epochs = 8
tagger.learning_rate = 3e-2
training = {{epochs = 6, learning_rate = 1e-2}}
""",
    "ddr": """
model = {{hidden = 8, output = 4}}
training = {{epochs = 3, learning_rate = 1e-2, batch = 3}}
""",
}


@spacy.Language.component("hang_from_verb")
def hang_from_verb(doc):
    """The tiny parser's trees: a sentence's words all depend on its verb, or on its first word."""
    for sentence in [list(each) for each in doc.sents]:
        root = next((token for token in sentence if token.pos_ == "VERB"), sentence[0])
        for token in sentence:
            token.head = root
    return doc


def corpus_document(thing: str, other: str) -> str:
    """A word's entity follows a slash; 0 is no entity, and 9 is deixis to the sentence before."""
    turns = [
        ("A", "oh ."),
        ("A", f"I/1 found {thing}/3 ."),
        ("B", "that/9 is good ."),
        ("B", "I/2 like it/3 ."),
        ("A", f"there/0 is {other}/4 ."),
        ("A", f"I/1 like {thing}/3 ."),
    ]
    lines, number = [f"# newdoc id = {thing}"], 0
    for index, (speaker, sentence) in enumerate(turns):
        lines.append(f"# speaker = {speaker}")
        for token in sentence.split():
            word, _, entity = token.partition("/")
            number += 1
            markable, label = f"MarkableID=m{number}", "0-Pseudo" if entity == "0" else entity
            identity = f"(EntityID={label}|{markable}|SemType=expletive)" if entity else "_"
            semantics = f"({markable}|Entity_Type={'person' if word == 'I' else 'concrete'})" if entity else "_"
            antecedent = {"I": "(EntityID=1-DD|MarkableID=dd_1", ".": ")"}.get(word, "_") if index == 1 else "_"
            deixis = f"(EntityID=1-DD|{markable})" if entity == "9" else antecedent
            lines.append(f"{number} {word} {'_ ' * 8}{identity} _ {deixis} _ {semantics}")
        lines.append("")
    return "\n".join(lines) + "\n"


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """A folder of resources, a corpus and a recipe for each system."""
    from transformers import BertConfig, BertForPreTraining, BertTokenizerFast

    folder = tmp_path_factory.mktemp("paper")
    torch.manual_seed(0)
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "##s", *WORDS]
    (folder / "bert").mkdir()
    (folder / "bert" / "vocab.txt").write_text("\n".join(vocabulary) + "\n")
    BertTokenizerFast.from_pretrained(folder / "bert").save_pretrained(folder / "bert")
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
    config = BertConfig(vocab_size=len(vocabulary), initializer_range=0.1, **sizes)
    BertForPreTraining(config).save_pretrained(folder / "bert")

    parser = spacy.blank("en")
    ruler = parser.add_pipe("attribute_ruler")
    ruler.add([[{}]], {"POS": "X", "TAG": "XX", "DEP": "dep"})
    for words, attributes in CLASSES.items():
        ruler.add([[{"LOWER": {"IN": words.split()}}]], attributes)
    parser.add_pipe("hang_from_verb")
    parser.to_disk(folder / "parser")

    rows = (" ".join([word, *(f"{value:.3f}" for value in torch.randn(12).tolist())]) for word in WORDS)
    (folder / "vectors.txt").write_text("\n".join(rows) + "\n")
    (folder / "corpus.conllua").write_text("".join(map(corpus_document, THINGS, [*THINGS[1:], THINGS[0]])))
    texts = [" ".join([*WORDS, *(f"word{n * step % 97}" for n in range(97))]) for step in (1, 5, 11)]
    (folder / "unlabelled").mkdir()
    unlabelled = {"id": "text", "turns": [{"speaker": "A", "text": text} for text in texts]}
    (folder / "unlabelled" / "text.jsonl").write_text(json.dumps(unlabelled) + "\n")
    for system, tables in RECIPES.items():
        recipe = f'system = "{system}"' + (COMMON + tables).format(folder=folder.as_posix())
        (folder / f"{system}.toml").write_text(recipe)
    return folder


@pytest.fixture(scope="session")
def trained(tiny):
    """`trained("wcs")` is that system's model folder, fitted on first use."""
    from aforesaid import paper

    def trained(system):
        if not (tiny / system).exists():
            paper.train(tiny / f"{system}.toml", data=tiny, output=tiny / system)
        return tiny / system

    return trained


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("AFORESAID_CACHE", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def parse():
    """Build a Doc from "word/POS/TAG/relation/head" items, where head is a position."""
    vocabulary = spacy.blank("en").vocab

    def parse(text):
        words, pos, tags, deps, heads = map(list, zip(*(item.split("/") for item in text.split()), strict=True))
        return spacy.tokens.Doc(vocabulary, words=words, pos=pos, tags=tags, deps=deps, heads=list(map(int, heads)))

    return parse
