"""The same document as a recogniser, a hurried typist or other people would have it."""

import random
from bisect import bisect_left, bisect_right
from dataclasses import replace

from aforesaid.english.people import MEN, OTHER_GENDER, WOMEN
from aforesaid.training.data.documents import Document, Range

PUNCTUATION = frozenset(".,!?;:…-—–")


def vary(document: Document, rng: random.Random) -> Document:
    """Each change has its own chance, so that they also occur together."""
    if rng.random() < 0.35:
        document = with_other_gender(document, rng)
    if rng.random() < 0.5:
        document = _respelled(document, [word.lower() for word in document.words])
    if rng.random() < 0.55:
        document = _unpunctuated(document, joined=rng.random() < 0.7)
    if rng.random() < 0.15:
        document = _respelled(document, [word.replace("'", "").replace("’", "") or word for word in document.words])
    if rng.random() < 0.12:
        document = replace(document, turns=[(None, sentences) for _, sentences in document.turns])
    return document


def with_other_gender(document: Document, rng: random.Random) -> Document:
    """Every he a she and every she a he, with new names to match. The number of words stays the same."""
    words = document.words
    possessors = {
        phrase.start
        for phrase, inner in zip(document.phrases, document.phrases[1:], strict=False)
        if phrase.start == inner.start
    }
    names: dict[str, str] = {}
    women, men = rng.sample(WOMEN, len(WOMEN)), rng.sample(MEN, len(MEN))
    for phrase in document.phrases:
        first = words[phrase.start]
        is_name = (
            first.istitle() and first.lower() not in {*OTHER_GENDER, "his", "her"} and phrase.end - phrase.start < 2
        )
        if is_name and phrase.agreement in ({0}, {1}) and words[phrase.end].istitle() and first not in names:
            pool = women if phrase.agreement == {0} else men
            names[first] = pool[len(names) % len(pool)]

    def swapped(index: int, word: str) -> str:
        owns = index in possessors
        ambiguous = {"her": "his" if owns else "him", "his": "her" if owns else "hers"}
        other = ambiguous.get(word.lower()) or OTHER_GENDER.get(word.lower())
        return names.get(word, word) if other is None else other.capitalize() if word[0].isupper() else other

    phrases = [
        replace(phrase, agreement=frozenset(1 - each if each < 2 else each for each in phrase.agreement))
        for phrase in document.phrases
    ]
    changed = _respelled(document, [swapped(index, word) for index, word in enumerate(words)])
    return replace(changed, phrases=phrases, hints=None)  # the teacher's vectors hold the old gender


def _respelled(document: Document, words: list[str]) -> Document:
    fresh = iter(words)
    turns = [(speaker, [[next(fresh) for _ in sentence] for sentence in said]) for speaker, said in document.turns]
    return replace(document, turns=turns)


def _unpunctuated(document: Document, *, joined: bool) -> Document:
    """Without punctuation, and if `joined` without the sentence breaks that it showed, as far as 60 words."""
    kept = [index for index, word in enumerate(document.words) if not set(word) <= PUNCTUATION]
    turns = []
    for speaker, said in document.turns:
        sentences: list[list[str]] = []
        for sentence in said:
            words = [word for word in sentence if not set(word) <= PUNCTUATION]
            if joined and sentences and len(sentences[-1]) + len(words) <= 60:
                sentences[-1] += words
            elif words:
                sentences.append(words)
        turns.append((speaker, sentences))

    def moved(start: int, end: int) -> Range:
        return bisect_left(kept, start), bisect_right(kept, end) - 1

    phrases = {
        (start, end): replace(
            phrase,
            start=start,
            end=end,
            antecedent=phrase.antecedent and moved(*phrase.antecedent),
            head=phrase.head and min(end, bisect_left(kept, phrase.head)),
        )
        for phrase in document.phrases
        for start, end in [moved(phrase.start, phrase.end)]
        if start <= end
    }
    hints = None if document.hints is None else document.hints[kept]
    tags = document.tags and [document.tags[index] for index in kept]
    ordered = sorted(phrases.values(), key=lambda each: (each.start, -each.end))
    return Document(document.source, turns, ordered, tags, hints)
