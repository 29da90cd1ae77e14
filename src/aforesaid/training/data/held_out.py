"""Dialogues that a network never saw, and which links are right in them, whether they are wholly or partly labelled."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from aforesaid.core.dialogue import Dialogue
from aforesaid.core.resolution import Resolution
from aforesaid.joint.features import ME, form_of, head_of
from aforesaid.scoring.evaluation import blind
from aforesaid.training.data.documents import Range, Wording, to_document
from aforesaid.training.data.sources import read_excerpts, read_source
from aforesaid.training.recipe import Source


class Truth(NamedTuple):
    """The earlier mentions of a mention's entity, or all that its label names."""

    refers: bool
    earlier: tuple[Range, ...] = ()


class HeldOut:
    """`key` is None if only some pronouns are labelled."""

    def __init__(self, source: Source, dialogue: Dialogue, key: Resolution | None) -> None:
        self.source, self.dialogue, self.key = source, dialogue, key
        self.wording = Wording(dialogue)
        self.truths: dict[Range, Truth] = {}

    def is_full(self, span: Range) -> bool:
        return form_of(self._words(span)) < ME

    def has_phrase(self, truth: Truth) -> bool:
        return any(map(self.is_full, truth.earlier))

    def is_right(self, truth: Truth, chain: Sequence[Range]) -> bool:
        """Whether to join `chain`, an entity's earlier mentions, is right. Its latest full phrase speaks for it."""
        phrases = [span for span in chain if self.is_full(span)]
        if not (truth.refers and chain):
            return False
        if not phrases:
            return not self.has_phrase(truth) and (self.key is None or chain[-1] in truth.earlier)
        if self.key is not None:
            return any(_overlap(phrases[-1], span) >= 0.5 for span in truth.earlier)
        head = head_of(self._words(phrases[-1]))  # a label is loosely bounded, and names only the nearest phrase
        return any(
            head_of(self._words(span)) == head or any(_overlap(phrase, span) >= 0.5 for phrase in phrases)
            for span in truth.earlier
        )

    def _words(self, span: Range) -> list[str]:
        return self.wording.lowered[span[0] : span[1] + 1]


def read_held_out(source: Source, data: Path | None, beside: Path) -> list[HeldOut]:
    held_out = []
    if source.scheme == "partial":
        for excerpt in read_excerpts(source, data, beside):
            held_out.append(each := HeldOut(source, excerpt.dialogue, None))
            for pronoun, answer, antecedents in excerpt.labels:
                spans = [each.wording.covered(span) for span in antecedents]
                whole = [(min(spans)[0], max(spans)[1])] if len(spans) > 1 else spans  # a plural means all its members
                each.truths[each.wording.covered(pronoun)] = Truth(answer != "nothing", tuple(whole))
        return held_out
    for key in read_source(source, data, beside):
        held_out.append(each := HeldOut(source, blind(key), key))
        chains: dict[int | None, list[Range]] = {}
        for phrase in to_document(key, source).phrases:
            chain = [] if phrase.entity is None else chains.setdefault(phrase.entity, [])
            each.truths[phrase.start, phrase.end] = Truth(phrase.entity is not None, tuple(chain))
            chain.append((phrase.start, phrase.end))
    return held_out


def _overlap(one: Range, other: Range) -> float:
    return (min(one[1], other[1]) - max(one[0], other[0]) + 1) / (max(one[1], other[1]) - min(one[0], other[0]) + 1)
