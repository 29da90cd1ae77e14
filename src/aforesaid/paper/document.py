"""A dialogue as the paper sees it: a flat list of utterances, with phrases counted in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from aforesaid.core.dialogue import Dialogue, Span, Word
from aforesaid.core.errors import InputError
from aforesaid.core.tokenising import sentences_of
from aforesaid.english.function_words import HESITATIONS
from aforesaid.english.spelling import HOSTS, SUBJECTS

_LONGEST_WORD = 40  # characters; a pasted key or address would otherwise fill an encoder's window


class WordRange(NamedTuple):
    """A range of words in one utterance, end exclusive."""

    utterance: int
    start: int
    end: int

    def contains(self, other: "WordRange") -> bool:
        return self.utterance == other.utterance and self.start <= other.start and other.end <= self.end


@dataclass(frozen=True, slots=True)
class Utterance:
    """One sentence. `words` are spelled for the pretrained models, and `offsets` locate them in the turn's text."""

    turn: int
    speaker: str | None
    words: tuple[str, ...]
    offsets: tuple[Word, ...]


class Document:
    """Converts between a dialogue's character spans and phrases."""

    def __init__(self, dialogue: Dialogue) -> None:
        self.dialogue = dialogue
        self.utterances = [
            Utterance(index, turn.speaker, respelled([turn.text[a:b] for a, b in sentence.words]), sentence.words)
            for index, turn in enumerate(dialogue.turns)
            for sentence in sentences_of(turn)
        ]
        self._in_turn: dict[int, list[int]] = {}
        for index, utterance in enumerate(self.utterances):
            self._in_turn.setdefault(utterance.turn, []).append(index)

    @property
    def sentences(self) -> list[tuple[str, ...]]:
        return [utterance.words for utterance in self.utterances]

    def whole(self, utterance: int) -> WordRange:
        return WordRange(utterance, 0, len(self.utterances[utterance].words))

    def words(self, phrase: WordRange) -> tuple[str, ...]:
        return self.utterances[phrase.utterance].words[phrase.start : phrase.end]

    def span(self, phrase: WordRange) -> Span:
        utterance = self.utterances[phrase.utterance]
        return Span(utterance.turn, utterance.offsets[phrase.start].start, utterance.offsets[phrase.end - 1].end)

    def text(self, span: Span) -> str:
        return self.dialogue.turns[span.turn].text[span.start : span.end]

    def phrase(self, span: Span) -> WordRange:
        """The words that `span` touches, in the first utterance where it touches any."""
        for index in self._in_turn.get(span.turn, ()):
            offsets = self.utterances[index].offsets
            touched = [at for at, word in enumerate(offsets) if word.start < span.end and span.start < word.end]
            if touched:
                return WordRange(index, touched[0], touched[-1] + 1)
        raise InputError(
            f"{self.dialogue.id}: turn {span.turn}: the mention at characters {span.start} to {span.end} "
            "covers no word; correct its offsets"
        )


def in_text_order(span: Span | WordRange) -> tuple[int, int, int]:
    """A sort key: by start, and the outer before the inner."""
    return span[0], span.start, -span.end


def respelled(words: Sequence[str]) -> tuple[str, ...]:
    """Put back the apostrophes that CODI-CRAC text lacks ("it s", "do nt"), word for word."""
    result: list[str] = []
    for word in words:
        word = word[:_LONGEST_WORD].replace("’", "'").encode(errors="replace").decode()
        before = result[-1].lower() if result else ""
        if word == "nt":
            word = "n't"
        elif word in {"Ill", "Im", "Ive"}:
            word = "I"
        elif (word == "s" and before.isalnum() and before not in HESITATIONS) or (word in HOSTS and before in SUBJECTS):
            word = "'" + word
        result.append(word)
    return tuple(result)
