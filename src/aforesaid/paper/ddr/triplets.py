"""Section 2.4.1: training examples, made by writing an antecedent in the place of its anaphor."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from aforesaid.core.dialogue import Span
from aforesaid.core.resolution import Resolution
from aforesaid.paper.ddr.mention_detection import Candidate
from aforesaid.paper.document import Document, WordRange

Words = tuple[str, ...]

_CONTEXT_WORDS = 6  # on either side of the anaphor
_ANTECEDENT_WORDS = 16


class Example(NamedTuple):
    """An anchor and its positive make a triplet with each of the negatives."""

    anchor: Words
    positive: Words
    negatives: tuple[Words, ...]


def substituted(document: Document, anaphor: WordRange, candidate: Candidate) -> Words:
    """The anaphor's utterance with `candidate` in its place. A long candidate loses its middle."""
    words = document.utterances[anaphor.utterance].words
    inserted = tuple(word for phrase in candidate for word in document.words(phrase))
    if len(inserted) > _ANTECEDENT_WORDS:
        inserted = inserted[: _ANTECEDENT_WORDS // 2] + inserted[-_ANTECEDENT_WORDS // 2 :]
    return words[: anaphor.start][-_CONTEXT_WORDS:] + inserted + words[anaphor.end :][:_CONTEXT_WORDS]


def anchor_of(document: Document, anaphor: WordRange) -> Words:
    return substituted(document, anaphor, (anaphor,))


def examples_in(gold: Resolution, negatives: int) -> Iterator[Example]:
    """The first negative is the paper's, the utterance before the true antecedent. Others near the anaphor follow."""
    document = Document(gold.dialogue)
    for anaphor_span, segments in _links(gold):
        anaphor = document.phrase(anaphor_span)
        antecedent = tuple(_before(anaphor, document.phrase(segment)) for segment in segments)
        antecedent = tuple(phrase for phrase in antecedent if phrase.start < phrase.end)
        if not antecedent:
            continue
        true = {phrase.utterance for phrase in antecedent}
        near = range(anaphor.utterance - 1, anaphor.utterance - 2 - negatives - len(true), -1)
        false = [at for at in dict.fromkeys([min(true) - 1, *near]) if at >= 0 and at not in true][:negatives]
        if false:
            yield Example(
                anchor_of(document, anaphor),
                substituted(document, anaphor, antecedent),
                tuple(substituted(document, anaphor, (document.whole(at),)) for at in false),
            )


def _links(gold: Resolution) -> Iterator[tuple[Span, list[Span]]]:
    """Each anaphor and its antecedent. GUM has them in its chains: a clause linked as "disc", then the anaphor."""
    for link in gold.deixis:
        yield gold.mentions[link.mention].span, [segment.span for segment in link.antecedent]
    for entity in gold.entities:
        for clause, anaphor in pairwise(gold.mentions[id] for id in entity.mentions):
            if clause.annotation.get("link") == "disc" and anaphor.annotation.get("link") != "disc":  # not verb to verb
                yield anaphor.span, [clause.span]


def _before(anaphor: WordRange, phrase: WordRange) -> WordRange:
    """CODI-CRAC marks whole sentences, which may hold the anaphor itself."""
    return phrase._replace(end=anaphor.start) if phrase.contains(anaphor) else phrase
