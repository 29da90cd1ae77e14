"""What a model may say of a mention's grammar. It is kept in `Mention.annotation`, and is no part of the JSON."""

from typing import NamedTuple

from aforesaid.core.dialogue import Word

SYNTAX = "syntax"  # its key there

NAME_TAGS = frozenset({"NNP", "NNPS"})
NOUN_TAGS = NAME_TAGS | {"NN", "NNS", "CD"}
FINITE_TAGS = frozenset({"VBZ", "VBP", "VBD", "MD"})


class Syntax(NamedTuple):
    words: tuple[Word, ...]  # of its whole sentence, but for the fillers and marks that the model does not read
    tags: tuple[str, ...]  # the class of each, as the Penn Treebank writes it
    head: int  # the offset of the mention's head word in the turn
    plural: bool
