"""Section 2.1.2: mention candidates from spaCy."""

from collections.abc import Sequence

from spacy.tokens import Doc

from aforesaid.english.pronouns import PRO_ADVERBS
from aforesaid.paper.document import Document, WordRange, in_text_order
from aforesaid.paper.noun_phrases import Range, noun_phrases, setting_phrases


def detect_mentions(document: Document, parses: Sequence[Doc]) -> list[WordRange]:
    """Noun phrases, pronouns and the four adverbs, in text order."""
    settings = setting_phrases(document)
    phrases = (
        WordRange(index, start, end)
        for index, doc in enumerate(parses)
        for start, end in settings.get(index) or candidates(doc)
    )
    return sorted(phrases, key=in_text_order)


def candidates(doc: Doc) -> set[Range]:
    return noun_phrases(doc) | {(token.i, token.i + 1) for token in doc if token.lower_ in PRO_ADVERBS}
