"""What a person checked in saved results, counted in words, and whether a model's result agrees with it."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from aforesaid.core.dialogue import Dialogue
from aforesaid.core.resolution import Mention, Resolution
from aforesaid.joint.features import ME, form_of
from aforesaid.training.data.documents import Range, Wording


@dataclass(frozen=True)
class Correction:
    """A checked mention, and the earlier mentions of its entity in text order."""

    mention: Mention
    words: Range
    earlier: tuple[Range, ...]
    phrases: tuple[Range, ...]  # those of `earlier` that are more than pronouns
    participant: str | None

    @property
    def refers(self) -> bool:
        return self.mention.entity is not None


@dataclass(frozen=True)
class Transcript:
    dialogue: Dialogue
    wording: Wording
    corrections: tuple[Correction, ...] = ()


def transcripts_of(results: Iterable[Resolution]) -> list[Transcript]:
    """Those with checked mentions. Copies of one conversation are merged, and the last word on a mention stands."""
    found: dict[object, Transcript] = {}
    for result in results:
        if any(mention.checked for mention in result.mentions):
            said = tuple((turn.speaker, turn.text) for turn in result.turns)
            known = found.get(said) or Transcript(result.dialogue, Wording(result.dialogue))
            merged = {each.words: each for each in (*known.corrections, *_corrections(result, known.wording))}
            found[said] = replace(known, corrections=tuple(merged[words] for words in sorted(merged)))
    return [transcript for transcript in found.values() if transcript.corrections]


def _corrections(result: Resolution, wording: Wording) -> Iterator[Correction]:
    for mention, words, earlier in _chains(result, wording):
        if mention.checked:
            participant = None if mention.entity is None else result.entities[mention.entity].speaker
            yield Correction(mention, words, tuple(earlier), tuple(_phrases(earlier, wording)), participant)


def _chains(result: Resolution, wording: Wording) -> Iterator[tuple[Mention, Range, list[Range]]]:
    """Each mention, its words, and the words of its entity's earlier mentions."""
    chains: dict[int, list[Range]] = {}
    for mention in sorted(result.mentions, key=lambda each: (each.turn, each.start, -each.end)):
        if mention.text.strip() and wording.lowered:
            words = wording.covered(mention.span)
            chain = [] if mention.entity is None else chains.setdefault(mention.entity, [])
            yield mention, words, list(chain)
            chain.append(words)


def _phrases(mentions: Iterable[Range], wording: Wording) -> list[Range]:
    return [(first, last) for first, last in mentions if form_of(wording.lowered[first : last + 1]) < ME]


def holding(transcript: Transcript, result: Resolution) -> list[bool]:
    """Whether each correction holds. An entity is known by its participant, or else by its latest full phrase."""
    answers = {words: (mention.entity, earlier) for mention, words, earlier in _chains(result, transcript.wording)}

    def holds(correction: Correction) -> bool:
        entity, earlier = answers.get(correction.words, (None, []))
        if entity is None or not correction.refers:
            return entity is None and not correction.refers
        if correction.participant or result.entities[entity].speaker:
            return correction.participant == result.entities[entity].speaker
        phrases = _phrases(earlier, transcript.wording)
        if phrases or correction.phrases:
            return bool(phrases) and is_among(phrases[-1], correction.phrases)
        return earlier[-1] in correction.earlier if earlier else not correction.earlier

    return list(map(holds, transcript.corrections))


def is_among(words: Range, mentions: Iterable[Range]) -> bool:
    """Whether it shares half its words with one of them. Models and people bound a phrase differently."""
    first, last = words
    return any(2 * (min(last, b) - max(first, a) + 1) >= max(last, b) - min(first, a) + 1 for a, b in mentions)


def split(transcripts: Sequence[Transcript], count: int) -> tuple[list[Transcript], list[Transcript]]:
    """The same transcripts twice: without `count` corrections, and with those alone.

    Whole transcripts are set aside as far as that goes, and then the end of one.
    """
    kept, held = list(transcripts), list(transcripts)
    for index in random.Random(0).sample(range(len(transcripts)), len(transcripts)):
        corrections = transcripts[index].corrections
        cut = max(len(corrections) - count, 0)
        count -= len(corrections) - cut
        kept[index] = replace(kept[index], corrections=corrections[:cut])
        held[index] = replace(held[index], corrections=corrections[cut:])
    return kept, held
