"""Rewriting a whole Resolution, by playing it to the rewriter a turn at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from aforesaid.core.dialogue import Turn
from aforesaid.core.resolution import Bridge, Deixis, Mention, Resolution
from aforesaid.core.update import Update
from aforesaid.rewriting.edits import RewrittenTurn
from aforesaid.rewriting.given_names import given_names
from aforesaid.rewriting.options import Options
from aforesaid.rewriting.rewriter import Rewriter
from aforesaid.rewriting.scene import Completer


def rewrite_resolution(
    result: Resolution, completer: Completer | None = None, /, **options: Any
) -> list[RewrittenTurn]:
    """Each turn as it would stand alone. `options` are the fields of `Options`; `complete` needs a `completer`."""
    rewriter = Rewriter(Options.checked(**options), completer=completer, names=given_names(result))
    return [rewriter.add(turn, update) for turn, update in zip(result.turns, updates_of(result), strict=True)]


def rewrite_last(result: Resolution, history: Sequence[Turn], completer: Completer, /, **options: Any) -> RewrittenTurn:
    """The last turn alone, completed. `history` may reach further back than `result` does."""
    rewriter = Rewriter(Options.checked(**{"complete": True, **options}), completer=completer)
    *earlier, last = zip(result.turns, updates_of(result), strict=True)
    for turn, update in earlier:
        rewriter.read(turn, update)
    rewriter.recall(history)
    return rewriter.add(*last)


def updates_of(result: Resolution) -> Iterator[Update]:
    """The updates that would add up to `result`, one for each turn. A checked link is certain."""
    mentions: dict[int, list[Mention]] = defaultdict(list)
    deixis: dict[int, list[Deixis]] = defaultdict(list)
    bridging: dict[int, list[Bridge]] = defaultdict(list)
    for mention in result.mentions:
        mentions[mention.turn].append(replace(mention, confidence=1.0) if mention.checked else mention)
    for link in result.deixis:
        deixis[result.mentions[link.mention].turn].append(link)
    for bridge in result.bridging:
        bridging[result.mentions[bridge.mention].turn].append(bridge)
    for turn in range(len(result.turns)):
        touched = [mention.entity for mention in mentions[turn] if mention.entity is not None]
        touched += [member for entity in touched for member in result.entities[entity].members]
        entities = tuple(result.entities[entity] for entity in dict.fromkeys(touched))
        yield Update(
            turn,
            tuple(mentions[turn]),
            entities,
            tuple(deixis[turn]),
            tuple(bridging[turn]),
            addressees=result.addressees[turn],
        )
