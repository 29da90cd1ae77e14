"""Section 2.1.3: what WCS knows about each mention."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import torch
from spacy.tokens import Doc, Token
from torch import Tensor
from torch.nn import functional

from aforesaid.english.pronouns import FIRST_PLURAL, FIRST_SINGULAR, SECOND, THIRD_PLURAL
from aforesaid.paper import embeddings
from aforesaid.paper.document import Document, WordRange
from aforesaid.paper.noun_phrases import head_of
from aforesaid.paper.resources.cache import Cache
from aforesaid.paper.resources.encoder import Encoder
from aforesaid.paper.resources.masked_lm import MaskedLanguageModel
from aforesaid.paper.resources.vectors import open_vectors
from aforesaid.paper.wcs.gaps import gap_in_turns
from aforesaid.paper.wcs.recipe import WcsRecipe

_PARTICIPANTS = FIRST_SINGULAR | FIRST_PLURAL | SECOND
_RELATIONS = ("nsubj", "nsubjpass", "dobj", "pobj", "poss", "attr", "expl", "conj", "appos", "advmod", "npadvmod")
_SYNTAX_WIDTH = len(_RELATIONS) + 3


@dataclass(frozen=True)
class Features:
    """A row for each mention. `vectors` has an embedding for each channel but distance, which belongs to a pair."""

    phrases: Sequence[WordRange]
    heads: Sequence[Token]
    speakers: Sequence[str | None]
    vectors: dict[str, Tensor]
    referring: Tensor  # the input of the referring classifier
    animacy: Tensor  # the input of the animacy classifier


class FeatureExtractor:
    def __init__(self, recipe: WcsRecipe, cache: Cache) -> None:
        resources, self._model = recipe.resources, recipe.model
        self.glove = open_vectors(resources.glove, cache)
        self.numberbatch = open_vectors(resources.numberbatch, cache)
        self.bert = Encoder(resources.bert, cache, layer=resources.bert_layer)
        self.masked_lm = MaskedLanguageModel(resources.bert, cache)

    def widths(self) -> dict[str, int]:
        """Of each channel's embedding and each classifier's input."""
        glove, bert = self.glove.lookup(["the"]).shape[1], self.bert.words([("the",)])[0].shape[1]
        return {
            **dict.fromkeys(("glove_head", "glove_span", "masked_lm"), glove),
            **dict.fromkeys(("bert_head", "bert_span"), bert),
            "numberbatch": self.numberbatch.lookup(["the"]).shape[1],
            "speaker": embeddings.SPEAKERS + 1,
            "position": 1,
            "referring": 3 * bert + _SYNTAX_WIDTH,
            "animacy": bert + glove,
        }

    def extract(self, document: Document, parses: Sequence[Doc], phrases: Sequence[WordRange]) -> Features:
        heads = [head_of(parses[phrase.utterance], phrase) for phrase in phrases]
        head_words = [WordRange(each.utterance, head.i, head.i + 1) for each, head in zip(phrases, heads, strict=True)]
        lemmas = [[head.lemma_ or head.text] for head in heads]
        states = self.bert.words(document.sentences)
        starts = list(accumulate(map(len, document.sentences), initial=0))
        vectors = {
            "glove_head": embeddings.static(self.glove, lemmas),
            "glove_span": embeddings.static(self.glove, [document.words(phrase) for phrase in phrases]),
            "bert_head": embeddings.contextual(states, head_words),
            "bert_span": embeddings.contextual(states, phrases),
            "numberbatch": embeddings.static(self.numberbatch, lemmas),
            "speaker": embeddings.speaker_order(document, phrases),
            "position": torch.tensor([[(starts[each.utterance] + each.start) / starts[-1]] for each in phrases]),
        }
        if "masked_lm" in self._model.channels:
            vectors["masked_lm"] = embeddings.static(self.glove, [[w] for w in self._guesses(document, head_words)])
        next_words = [WordRange(at, min(end, len(states[at]) - 1), end + 1) for at, _, end in phrases]
        syntax = torch.stack([_syntax(phrase, head) for phrase, head in zip(phrases, heads, strict=True)])
        context = [vectors["bert_head"], vectors["bert_span"], embeddings.contextual(states, next_words)]
        return Features(
            phrases=phrases,
            heads=heads,
            speakers=[document.utterances[phrase.utterance].speaker for phrase in phrases],
            vectors=vectors,
            referring=torch.cat([*context, syntax], dim=1),
            animacy=torch.cat([vectors["bert_head"], vectors["glove_head"]], dim=1),
        )

    def _guesses(self, document: Document, heads: Sequence[WordRange]) -> list[str]:
        """BERT's guess at each masked head. "I", "we" and "you" stand for themselves, which saves a third."""
        reach = {"before": self._model.words_before_mask, "after": self._model.words_after_mask}
        masked = [head for head in heads if document.words(head)[0].lower() not in _PARTICIPANTS]
        gaps = [gap_in_turns(document, head.utterance, head.start, **reach) for head in masked]
        guesses = dict(zip(masked, self.masked_lm.guesses(gaps), strict=True))
        return [guesses.get(head, document.words(head)[0]) for head in heads]


def is_plural(head: Token) -> bool | None:
    """None where either is possible: "you", a name, which may be a group's, or a word without number."""
    if head.lower_ in FIRST_PLURAL | THIRD_PLURAL:
        return True
    number = head.morph.get("Number", None)
    return None if head.lower_ in SECOND or head.pos_ == "PROPN" or not number else number == ["Plur"]


def _syntax(phrase: WordRange, head: Token) -> Tensor:
    """The head's relation, and whether its conjuncts or other dependants lie inside the phrase or beyond it."""
    inside = [phrase.start <= child.i < phrase.end for child in head.children]
    joins = any(phrase.start <= other.i < phrase.end for other in head.conjuncts)
    flags = [*(head.dep_ == each for each in _RELATIONS), joins, not all(inside), phrase.end - phrase.start > 8]
    return functional.normalize(torch.tensor(flags, dtype=torch.float32), dim=0)
