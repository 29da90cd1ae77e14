"""Saying in brackets what no noun phrase can replace: "that [the bridge is down]", "the roof [of the barn]"."""

from collections.abc import Sequence

from aforesaid.core.pronouns import FIRST_PLURAL, FIRST_SINGULAR, SECOND
from aforesaid.core.resolution import Segment
from aforesaid.core.tokenising import split_words
from aforesaid.rewriting import verbs
from aforesaid.rewriting.context import Context
from aforesaid.rewriting.edits import Edit
from aforesaid.rewriting.markdown import plain

MAX_WORDS = 30


def quotation(segments: Sequence[Segment], speaker: str | None) -> str:
    """What was said, on one line. It is put in `speaker`'s mouth if its "I" or "you" would otherwise mislead."""
    words = plain(" ".join(segment.text for segment in segments)).split()
    text = " ".join(words[:MAX_WORDS]).rstrip(".,;: ") + ("…" if len(words) > MAX_WORDS else "")
    said = {text[word.start : word.end].lower() for word in split_words(text)}
    return f"{speaker}: {text}" if speaker and said & (FIRST_SINGULAR | FIRST_PLURAL | SECOND) else text


def glossed(context: Context, gloss: str, entity: int) -> Edit:
    """The mention with `gloss` after it. A clitic cannot follow a bracket, so it is kept inside or spelt out."""
    clitic = context.clitic
    if clitic is None:
        return Edit(context.start, context.end, f"{context.typed} [{gloss}]", entity)
    if " " in context.typed:
        return Edit(context.start, clitic.end, f"{context.text[context.start : clitic.end]} [{gloss}]", entity)
    verb = verbs.spelt_out(context, clitic.text, singular=False)
    return Edit(context.start, clitic.end, f"{context.typed} [{gloss}] {verb}", entity)
