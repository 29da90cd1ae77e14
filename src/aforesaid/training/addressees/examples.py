"""Playing labelled dialogues through the decoder's own steps, to see each choice as it will meet it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from aforesaid.joint.people.addressing import Address, Addressing
from aforesaid.joint.people.chooser import Chooser
from aforesaid.joint.people.directory import Directory
from aforesaid.joint.people.features import Option, options_of
from aforesaid.training.addressees.labelled import EVERYBODY, Labelled

View = Literal["whole", "live", "live with a roster"]


class Example(NamedTuple):
    shared: list[str]
    options: list[list[str]]
    right: list[bool]


def played(labelled: Labelled, view: View, chooser: Chooser | None = None) -> Iterator[tuple[int, Addressing]]:
    """Each turn's number, once it has begun."""
    turns = labelled.dialogue.turns
    directory = Directory.of(None, () if view == "live" else labelled.dialogue.speakers)
    addressing = Addressing(directory, turns=turns if view == "whole" else None, chooser=chooser)
    for index, turn in enumerate(turns):
        if turn.speaker is not None:
            addressing.enrol(turn.speaker)
        addressing.begin(index, turn)
        yield index, addressing


def examples_of(labelled: Labelled, view: View, chooser: Chooser, *, told: bool) -> Iterator[Example]:
    """If `told`, the history holds the labels where there are any, and otherwise what `chooser` makes of each turn."""
    for index, addressing in played(labelled, view, chooser):
        wanted: dict[int | None, tuple[str, ...]] = {
            addressing.focus_at(span.start): (label,) for span, label in labelled.you.items() if span.turn == index
        }
        if index in labelled.to:
            wanted[None] = labelled.to[index]
        for focus, to in wanted.items():
            address = addressing.address
            if len(address.options) > 1:
                shared, options = options_of(addressing.situation, focus)
                right = [_is_right(option, to, addressing.directory) for option in options]
                if any(right):
                    yield Example(shared, [option.features for option in options], right)
                if told and focus is None and any(right):
                    addressing.note(Address(options, [each / sum(right) for each in right]))


def _is_right(option: Option, to: tuple[str, ...], directory: Directory) -> bool:
    if to == EVERYBODY:
        return option.kind == "everybody"
    known = {label for label in to if label in directory.names}
    return set(option.labels) == known if known else option.kind == "outside"
