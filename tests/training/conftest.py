import string

import pytest
import torch
from tokenizers import BertWordPieceTokenizer
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

DIALOGUES = """\
Ana: I sent [the drone]d in. {[The bridge]b is down.}
Ben: Is [it]d back? Who told [you]A [that]>?

Ana: [Helen]h has [a car]c, and [Marcus]m saw [the engine]<c.
Ben: Are [they]h+m here? [It]0 is raining.
"""


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    """The folder of a tiny BERT with random weights."""
    folder = tmp_path_factory.mktemp("encoder")
    letters = [*string.ascii_lowercase, *string.punctuation]
    words = sorted({word.lower() for word in "".join(c if c.isalpha() else " " for c in DIALOGUES).split()})
    pieces = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", *letters, *(f"##{c}" for c in letters), *words])
    tokenizer = BertWordPieceTokenizer({piece: index for index, piece in enumerate(pieces)})
    tokenizer.save(str(folder / "tokenizer.json"))
    PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json")).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(pieces), initializer_range=0.1, **sizes)).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def write_recipe(encoder):
    """`write_recipe(folder, ...)` puts a recipe and its two dialogues there."""

    def write_recipe(folder, *, top="", network="", fitting="epochs = 2", more=""):
        (folder / "talk.txt").write_text(DIALOGUES)
        table = "" if "start_from" in top else f"[network]\nencoder = '{encoder}'\nwidth = 48\n{network}"
        (folder / "recipe.toml").write_text(
            f"""system = "joint"
            name = "tiny-1"
            {top}
            {table}
            [fitting]
            step_subwords = 60
            {fitting}
            [[train]]
            corpus = "talk.txt"
            scheme = "bracketed"
            {more}"""
        )
        return folder / "recipe.toml"

    return write_recipe
