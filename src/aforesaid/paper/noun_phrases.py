"""Noun phrases and their heads, read from a spaCy parse. WCS and M2M both use them."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from aforesaid.english.function_words import ARTICLES
from aforesaid.paper.document import Document, WordRange

Range = tuple[int, int]  # of words in one sentence, end exclusive

_EXTENSIONS = frozenset({"prep", "relcl"})
_RELATIVE_TAGS = frozenset({"WDT", "WP", "WP$"})
_OUTSIDE_CHUNKS = frozenset({"npadvmod", "dep", "appos", "conj", "ccomp", "advcl", "oprd"})
_ARTICLES = ARTICLES - {"the"}


def noun_phrases(doc: Doc) -> set[Range]:
    """All noun chunks, each extended over its prepositional phrases and relative clauses, and all pronouns.

    spaCy makes no chunk of a vocative or a time ("today"), so those nouns are added.
    """
    starts = {chunk.root.i: chunk.start for chunk in doc.noun_chunks}
    for token in doc:
        if token.pos_ == "PRON":
            starts.setdefault(token.i, token.i)
        elif token.pos_ in {"NOUN", "PROPN"} and token.dep_ in _OUTSIDE_CHUNKS:
            starts.setdefault(token.i, token.left_edge.i)
    ranges = {_extended(doc[head], start) for head, start in starts.items() if not _is_relative(doc[head])}
    for title in _titles(doc):
        ranges = {each for each in ranges if not title[0] <= each[0] < each[1] <= title[1]} | {title}
    return ranges


def _extended(head: Token, start: int) -> Range:
    end = max((child.right_edge.i for child in head.rights if child.dep_ in _EXTENSIONS), default=head.i) + 1
    while end - 1 > head.i and head.doc[end - 1].is_punct:
        end -= 1
    while start < head.i and head.doc[start].pos_ in {"INTJ", "PUNCT", "CCONJ"}:
        start += 1
    return start, end


def _titles(doc: Doc) -> Iterator[Range]:
    """Names such as "Jack the Ripper" and "Feed the World", which the parser splits or reads as clauses."""
    for first, middle, last in zip(doc, doc[1:], doc[2:], strict=False):
        if first.is_title and middle.lower_ == "the" and last.is_title and first.pos_ in {"VERB", "PROPN"}:
            yield first.i, last.i + 1


def _is_relative(token: Token) -> bool:
    return token.tag_ in _RELATIVE_TAGS and any(above.dep_ == "relcl" for above in token.ancestors)


def head_of(doc: Doc, phrase: WordRange) -> Token:
    """The highest word of the phrase in the parse, a noun or pronoun for preference."""
    words = doc[phrase.start : phrase.end]
    tops = [token for token in words if token.head == token or not phrase.start <= token.head.i < phrase.end]
    nominal = [token for token in tops if token.pos_ in {"NOUN", "PROPN", "PRON"}]
    return max(nominal or tops or [words[-1]], key=lambda token: (token.dep_ != "intj", len(list(token.subtree))))


def setting_phrases(document: Document) -> dict[int, set[Range]]:
    """The items of each LIGHT setting, by utterance. No parser reads "a bag a rope a crown merchant king"."""
    speakers = [speaker.lower().split() for speaker in document.dialogue.speakers]
    return {
        index: set(_items([word.lower() for word in utterance.words], speakers))
        for index, utterance in enumerate(document.utterances)
        if document.dialogue.turns[utterance.turn].meta.get("setting") is True
    }


def _items(words: list[str], speakers: list[list[str]]) -> Iterator[Range]:
    """The characters close the list, and each object before them starts with an article."""
    end = len(words)
    while name := max((name for name in speakers if name == words[max(0, end - len(name)) : end]), key=len, default=[]):
        yield end - len(name), end
        end -= len(name)
        speakers = [other for other in speakers if other != name]
    starts = [at for at in range(end) if words[at] in _ARTICLES and (at == 0 or words[at - 1] not in _ARTICLES)]
    yield from zip(starts, [*starts[1:], end], strict=False)
