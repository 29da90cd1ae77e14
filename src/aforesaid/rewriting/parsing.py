"""Word classes and heads for mentions that come without: a corpus's, a saved result's, or an older model's."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from aforesaid import joint
from aforesaid.core.dialogue import Dialogue, Span, Turn
from aforesaid.core.manifest import SHIPPED
from aforesaid.core.resolution import Mention
from aforesaid.core.resolver import Resolver
from aforesaid.core.syntax import SYNTAX


def parsed(turn: Turn, mentions: Sequence[Mention]) -> Sequence[Mention]:
    """The same mentions, each with its syntax."""
    if all(SYNTAX in mention.annotation for mention in mentions):
        return mentions
    letters = list(turn.text)
    for mention in mentions:
        letters[mention.start : mention.end] = turn.text[mention.start : mention.end].replace("\n", " ")
    alone = Dialogue("", (replace(turn, text="".join(letters)),))
    found = _parser().resolve(alone, mentions=[Span(0, mention.start, mention.end) for mention in mentions])
    notes = {(mention.start, mention.end): mention.annotation for mention in found.mentions}
    return [
        replace(each, annotation=notes[each.start, each.end]) for each in mentions if (each.start, each.end) in notes
    ]


@cache
def _parser() -> Resolver:
    return joint.load(SHIPPED / "accurate", threads=1)
