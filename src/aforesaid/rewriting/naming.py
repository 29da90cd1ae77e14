"""Saying an entity from the current speaker's side: Ana's "my sister" is "Ana's sister" to Ben."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from aforesaid.english.function_words import POSSESSIVE_DETERMINERS, PREPOSITIONS
from aforesaid.english.people import ROLE_NOUNS
from aforesaid.rewriting.memory import Known, Memory
from aforesaid.rewriting.phrases import NounPhrase, Piece

MAX_MEMBERS = 8  # a longer list is harder to read than "they"
MAX_DEPTH = 3  # of possessors within possessors, and of plurals within plurals


class Name(NamedTuple):
    """`short` is `text` without the tails that cannot take a possessive ending."""

    text: str
    short: str
    plural: bool = False
    is_list: bool = False


def listed(names: Sequence[str]) -> Name:
    text = f"{', '.join(names[:-1])} and {names[-1]}"
    return Name(text, text, plural=True, is_list=True)


@dataclass(frozen=True, slots=True)
class Namer:
    """Names entities for one turn of `speaker`'s. With `name_speakers`, no name has "my" or "your" in it."""

    memory: Memory
    speaker: str | None
    apostrophe: str = "'"
    name_speakers: bool = False

    def name(self, entity: int | None, depth: int = 0) -> Name | None:
        """None where nothing but pronouns has been said of it."""
        if depth > MAX_DEPTH:
            return None
        known = self.memory.recall(entity)
        if known.speaker is not None:
            return self.participant(known)
        if (known.phrase is None or known.phrase.is_list) and (members := self._members(known, depth)):
            return members
        return None if known.phrase is None else self._phrase(known.phrase, depth)

    def participant(self, known: Known) -> Name:
        label = " ".join((known.name or known.speaker or "").split())
        words = label.lower().split()
        if words and words[-1] in ROLE_NOUNS and words[0] != "the":
            label = f"the {label.lower()}"
        return Name(label, label)

    def possessive(self, name: Name, *, plural: bool) -> str:
        if name.short.endswith(("'s", "’s")):
            return name.short
        return name.short + self.apostrophe + ("" if plural and name.short.endswith("s") else "s")

    def _members(self, known: Known, depth: int) -> Name | None:
        members = dict.fromkeys(map(self.memory.current, known.members))
        names = [name for member in members if (name := self.name(member, depth + 1))]
        if not 2 <= len(names) == len(members) <= MAX_MEMBERS or len({name.short for name in names}) < len(names):
            return None
        return listed([name.short for name in names])

    def _phrase(self, phrase: NounPhrase, depth: int) -> Name:
        words = [self._word(piece, phrase, depth) for piece in phrase.pieces]
        if phrase.is_list:
            words = ["and" if word == "or" else word for word in words]
        tails = (at for at, word in enumerate(words) if at and word in PREPOSITIONS and word != "of")
        end = None if phrase.pieces[-1].text.istitle() and phrase.core[-1].text.istitle() else next(tails, None)
        return Name(" ".join(words), " ".join(words[:end]), phrase.plural or phrase.is_list, phrase.is_list)

    def _word(self, piece: Piece, phrase: NounPhrase, depth: int) -> str:
        """A possessive is said again for this turn, or becomes "the" where its owner has no name."""
        if piece.text not in POSSESSIVE_DETERMINERS:
            return piece.text
        same_speaker = phrase.speaker == self.speaker and self.speaker is not None
        owner = self.memory.recall(piece.owner)
        if piece.text == "my" and piece.owner is None:
            owner = Known(speaker=phrase.speaker)
        if piece.text == "our":
            return "our" if same_speaker else "the"
        if owner.speaker is not None:
            if not self.name_speakers and owner.speaker == self.speaker:
                return "my"
            if not self.name_speakers and piece.text == "your" and same_speaker and self._two_party:
                return "your"
            return self.possessive(self.participant(owner), plural=False)
        if piece.text == "your" and same_speaker:
            return "your"
        name = self.name(piece.owner, depth + 1)
        if name is None:
            return "the"
        return self.possessive(name, plural=piece.text == "their" and name.plural)

    @property
    def _two_party(self) -> bool:
        """With a third speaker about, "your" may have changed its meaning since it was said."""
        return len(set(self.memory.speakers)) <= 2
