"""Vector files, the encoder, the masked language model, the parser and their cache."""

import gzip

import numpy as np
import pytest
import torch

from aforesaid.core.errors import InputError, UsageError
from aforesaid.paper.document import respelled
from aforesaid.paper.resources.cache import Cache
from aforesaid.paper.resources.encoder import Encoder
from aforesaid.paper.resources.masked_lm import Gap, MaskedLanguageModel
from aforesaid.paper.resources.parser import Parser
from aforesaid.paper.resources.pretrained import from_hub
from aforesaid.paper.resources.vectors import open_vectors

FILES = {
    "glove.txt": "the 0 1\n. . . 5 5\ncat 2 3\n",
    "fasttext.vec": "2 2\nthe 0 1 \ncat 2 3 \n",
    "numberbatch.txt.gz": "3 2\n/c/de/cat 9 9\n/c/en/the 0 1\n/c/en/cat 2 3\n",
}


@pytest.mark.parametrize("name", FILES)
def test_vectors_in_their_published_formats(tmp_path, name):
    content = FILES[name].encode()
    (tmp_path / name).write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
    vectors = open_vectors(f"file:{tmp_path / name}", Cache())
    assert vectors.lookup(["The", "cat", "yak"]).tolist() == [[0, 1], [2, 3], [0, 0]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a 1 2\nb 1\n", "line 2"),
        (b"a 1 x\n", "line 1"),
        (b"a 1 2\nb nan 2\n", "line 2"),
        (b"\x00\xff", "line 1"),
        (b"/c/de/a 1\n", "no English"),
    ],
)
def test_bad_vector_files(tmp_path, content, message):
    (tmp_path / "vectors.txt").write_bytes(content)
    with pytest.raises(InputError, match=message):
        open_vectors(f"file:{tmp_path / 'vectors.txt'}", Cache()).lookup(["a"])


def test_the_cache_computes_each_item_once_for_each_source():
    asked = []

    def lengths(items):
        asked.extend(items)
        return [np.array(len(item)) for item in items]

    assert Cache(writable=True).through("one", ["a", "bb", "a"], lengths) == [1, 2, 1]
    assert Cache().through("one", ["bb", "ccc"], lengths) == [2, 3]
    Cache().through("two", ["a"], lengths)
    assert asked == ["a", "bb", "ccc", "a"]


def test_a_damaged_cache_is_passed_over_in_resolving_and_named_in_training():
    Cache().path.parent.mkdir()
    Cache().path.write_text("not a database" * 20)
    assert Cache().through("one", ["a"], lambda items: [np.array(1)]) == [1]
    with pytest.raises(UsageError, match="AFORESAID_CACHE"):
        Cache(writable=True).through("one", ["a"], lambda items: [np.array(1)])


@torch.no_grad()
def test_a_word_is_the_mean_of_its_subwords_at_the_named_layer(tiny):
    name = str(tiny / "bert")
    inputs = from_hub("AutoTokenizer", name)("the lamps", return_tensors="pt")
    states = from_hub("AutoModel", name).eval()(**inputs, output_hidden_states=True).hidden_states[1][0]
    words, _ = Encoder(name, Cache(), layer=1).words([("the", "lamps"), ("I", "like", "it")])
    assert np.allclose(words, torch.stack([states[1], states[2:4].mean(dim=0)]), atol=1e-2)


@torch.no_grad()
def test_the_masked_language_model_agrees_with_the_whole_network(tiny):
    name = str(tiny / "bert")
    tokenizer = from_hub("AutoTokenizer", name)
    logits = from_hub("BertForMaskedLM", name).eval()(**tokenizer("I like [MASK] .", return_tensors="pt")).logits[0, 3]
    model, gaps = MaskedLanguageModel(name, Cache()), [Gap("", "is good"), Gap("I like", ".")]
    assert np.allclose(model.likelihoods(gaps)[1], logits.log_softmax(dim=0), atol=1e-2)
    assert model.guesses(gaps)[1] == tokenizer.convert_ids_to_tokens(int(logits.argmax()))


def test_fillers_and_stutters_come_back_as_interjections(tiny):
    first, second = Parser(str(tiny / "parser"), Cache()).parse([("I", "I", "uh", "like", "it"), ("um",)])
    assert [token.pos_ for token in first] == ["INTJ", "PRON", "INTJ", "VERB", "PRON"]
    assert second.text.strip() == "um"


def test_apostrophes_are_put_back():
    assert respelled(["it", "s", "we", "re", "do", "nt", "uh", "s"]) == (
        "it",
        "'s",
        "we",
        "'re",
        "do",
        "n't",
        "uh",
        "s",
    )
