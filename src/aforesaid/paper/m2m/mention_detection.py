"""Section 2.2.2: the tagger's widest mentions, and the noun phrases that spaCy finds inside them."""

from collections.abc import Sequence

from spacy.tokens import Doc

from aforesaid.paper.document import WordRange, in_text_order
from aforesaid.paper.m2m.tagger import ranges_of
from aforesaid.paper.noun_phrases import head_of, noun_phrases


def detect_mentions(tags: Sequence[Sequence[int]], parses: Sequence[Doc]) -> list[WordRange]:
    """A nested phrase must have a head of its own, or it would be the same mention cut short."""
    found = set()
    for index, doc in enumerate(parses):
        chunks = [WordRange(index, *each) for each in noun_phrases(doc)]
        for widest in (WordRange(index, *each) for each in ranges_of(tags[index])):
            head = head_of(doc, widest).i
            found |= {widest, *(each for each in chunks if widest.contains(each) and head_of(doc, each).i != head)}
    return sorted(found, key=in_text_order)
