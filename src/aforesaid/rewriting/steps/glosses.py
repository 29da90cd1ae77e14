"""Saying in brackets what no noun phrase can replace: "that [the bridge is down]", "the roof [of the barn]"."""

from collections.abc import Iterator, Sequence

from aforesaid.core.resolution import Bridge, Deixis, Segment
from aforesaid.core.tokenising import split_words
from aforesaid.english.pronouns import FIRST_PLURAL, FIRST_SINGULAR, SECOND
from aforesaid.rewriting.edits import Edit, Kind
from aforesaid.rewriting.english import verbs
from aforesaid.rewriting.english.context import Context
from aforesaid.rewriting.markdown import plain
from aforesaid.rewriting.scene import Scene

MAX_WORDS = 30


def propose(scene: Scene) -> Iterator[Sequence[Edit]]:
    for kind, link, gloss in _glosses(scene):
        mention = scene.mentions.get(link.mention)
        if mention and mention.entity is not None and gloss and link.confidence >= scene.options.min_confidence:
            end, text = _glossed(scene.context(mention), gloss)
            yield [Edit(mention.start, end, text, scene.memory.current(mention.entity), kind, link.confidence)]


def _glosses(scene: Scene) -> Iterator[tuple[Kind, Deixis | Bridge, str]]:
    for deixis in scene.update.deixis if scene.options.gloss_deixis else ():
        if deixis.antecedent:
            yield "deixis", deixis, _quotation(deixis.antecedent, _other_speaker(deixis.antecedent[0].turn, scene))
    for bridge in scene.update.bridging if scene.options.gloss_bridging else ():
        if anchor := scene.namer.name(scene.memory.entity_of_mention.get(bridge.anchor)):
            yield "bridging", bridge, f"of {anchor.text}"


def _other_speaker(turn: int, scene: Scene) -> str | None:
    """Who spoke an earlier turn, unless it is the present speaker or too long ago."""
    back, speakers = scene.update.turn - turn + 1, scene.memory.speakers
    speaker = speakers[-back] if 0 < back <= len(speakers) else None
    return None if speaker == scene.turn.speaker else speaker


def _quotation(segments: Sequence[Segment], speaker: str | None) -> str:
    """What was said, on one line. It is put in `speaker`'s mouth if its "I" or "you" would otherwise mislead."""
    words = plain(" ".join(segment.text for segment in segments)).split()
    text = " ".join(words[:MAX_WORDS]).rstrip(".,;: ") + ("…" if len(words) > MAX_WORDS else "")
    said = {text[word.start : word.end].lower() for word in split_words(text)}
    return f"{speaker}: {text}" if speaker and said & (FIRST_SINGULAR | FIRST_PLURAL | SECOND) else text


def _glossed(context: Context, gloss: str) -> tuple[int, str]:
    """Where the edit ends, and its text. A clitic cannot follow a bracket, so it is kept inside or spelt out."""
    clitic = context.clitic
    if clitic is None:
        return context.end, f"{context.typed} [{gloss}]"
    if " " in context.typed:
        return clitic.end, f"{context.turn.text[context.start : clitic.end]} [{gloss}]"
    return clitic.end, f"{context.typed} [{gloss}] {verbs.spelt_out(context, clitic.text, singular=False)}"
