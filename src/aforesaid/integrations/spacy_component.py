"""The spaCy component. spaCy finds it by entry point, so `nlp.add_pipe("aforesaid")` needs no import."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from aforesaid import api
from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.core.errors import AforesaidError, InputError
from aforesaid.core.resolution import Entity, Resolution
from aforesaid.core.roster import Roster
from aforesaid.core.tokenising import split_sentences

CLUSTERS = "coref_clusters_"
TURNS = "turns"

if not Doc.has_extension("resolved_text"):
    Doc.set_extension("resolved_text", default=None)


class Placed(NamedTuple):
    """A turn whose text stands unchanged in the Doc's text, from the character `offset`."""

    offset: int
    turn: Turn


@dataclass(frozen=True)
class Component:
    """Holds only settings, so that it can be pickled. Each process loads the model when it first needs it."""

    system: str | None
    model: str | None
    threads: int | None
    min_confidence: float
    roster: Roster | None = None

    def __call__(self, doc: Doc) -> Doc:
        for key in [key for key in doc.spans if key.startswith(CLUSTERS)]:
            del doc.spans[key]
        text = doc.text
        placed = _marked_turns(doc) or _labelled_turns(text) or _sentence_turns(text)
        doc._.resolved_text = text
        if placed:
            dialogue = Dialogue("doc", tuple(turn for _, turn in placed))
            result = self.pipeline().resolve(dialogue, min_confidence=self.min_confidence, roster=self.roster)
            offsets = [offset for offset, _ in placed]
            _set_clusters(doc, result, offsets)
            doc._.resolved_text = _resolved_text(text, result, offsets)
        return doc

    def pipeline(self) -> api.Pipeline:
        return _load(self.system, self.model, self.threads, os.getpid())


@Language.factory(
    "aforesaid",
    assigns=["doc.spans", "doc._.resolved_text"],
    default_config={"system": None, "model": None, "threads": None, "min_confidence": 0.0, "roster": None},
)
def make_component(
    nlp: Language,
    name: str,
    system: str | None,
    model: str | None,
    threads: int | None,
    min_confidence: float,
    roster: dict[str, list[str]] | None,
) -> Component:
    component = Component(system, model, threads, min_confidence, roster)
    component.pipeline().check(min_confidence=min_confidence, roster=roster)
    return component


@cache
def _load(system: str | None, model: str | None, threads: int | None, process: int) -> api.Pipeline:
    """Cached for each `process`, because a model's threads do not survive a fork."""
    return api.load(system, model, threads)


def _marked_turns(doc: Doc) -> list[Placed]:
    """The spans in `doc.spans["turns"]`, each labelled with its speaker."""
    spans = sorted(doc.spans.get(TURNS, ()), key=lambda span: span.start)
    for before, after in pairwise(spans):
        if after.start < before.end:
            raise InputError(f'doc.spans["{TURNS}"]: two turns overlap at token {after.start}; keep them apart')
    return [Placed(span.start_char, Turn(span.label_ or None, span.text)) for span in spans]


def _labelled_turns(text: str) -> list[Placed]:
    """The turns of a text that reads as a transcript with speakers, or none.

    Readers join wrapped lines and drop markup, so each word is looked up, and each unbroken run of them is a turn.
    """
    from aforesaid.transcripts import from_python

    try:
        dialogue = from_python(text)
    except AforesaidError:
        return []
    if not dialogue.speakers:
        return []
    placed = []
    cursor = 0
    for turn in dialogue.turns:
        words = turn.text.split()
        if turn.speaker and words and 0 <= (label := text.find(turn.speaker, cursor)) <= text.find(words[0], cursor):
            cursor = label + len(turn.speaker)  # or the "I" of "Ian: I did" would be found in the label
        runs: list[list[int]] = []
        for word in words:
            start = text.find(word, cursor)
            if start < 0:
                return []
            if not runs or text[cursor:start].strip():
                runs.append([start, start])
            cursor = runs[-1][1] = start + len(word)
        placed += [Placed(start, Turn(turn.speaker, text[start:end])) for start, end in runs]
    return placed


def _sentence_turns(text: str) -> list[Placed]:
    """Text with no speakers, a sentence to a turn, so that each sentence is rewritten to stand alone."""
    return [Placed(each.start, Turn(None, text[each.start : each.end])) for each in split_sentences(text)]


def _set_clusters(doc: Doc, result: Resolution, offsets: list[int]) -> None:
    def spans_of(entity: Entity) -> Iterator[Span]:
        for mention in (result.mentions[id] for id in entity.mentions):
            offset = offsets[mention.turn]
            if span := doc.char_span(offset + mention.start, offset + mention.end, alignment_mode="expand"):
                yield span

    chains = (entity for entity in result.entities if len(entity.mentions) > 1)
    for number, entity in enumerate(chains, 1):
        key = f"{CLUSTERS}{number}"
        attrs = {"name": entity.name, "type": entity.type, "speaker": entity.speaker}
        doc.spans[key] = SpanGroup(doc, name=key, attrs=attrs, spans=list(spans_of(entity)))


def _resolved_text(text: str, result: Resolution, offsets: list[int]) -> str:
    pieces = []
    done = 0
    for offset, turn in zip(offsets, api.rewrite(result), strict=True):
        pieces += [text[done:offset], turn.rewritten]
        done = offset + len(turn.text)
    return "".join(pieces) + text[done:]
