"""The earlier turns that a completion may copy from. They are few and short, so that its cost does not grow."""

from collections.abc import Sequence

from aforesaid.core.dialogue import Turn

TURNS = 16  # the first, which sets the topic, and the latest
_CHARACTERS = 4000  # of each
_REACH = 1000  # characters, and then back to the start of that exchange


def with_turn(history: Sequence[Turn], turn: Turn) -> list[Turn]:
    turns = [*history, Turn(turn.speaker, turn.text[:_CHARACTERS])]
    return turns if len(turns) <= TURNS else [turns[0], *turns[1 - TURNS :]]


def latest(turns: Sequence[Turn]) -> tuple[Turn, ...]:
    """The last turn and as many before it as a pronoun is likely to reach."""
    kept, room = [turns[-1]], _REACH
    for turn in reversed(turns[-TURNS:-1]):
        if room <= 0 and turn.speaker != turns[-1].speaker and kept[-1].speaker == turns[-1].speaker:
            break
        kept.append(turn if len(turn.text) <= _CHARACTERS else Turn(turn.speaker, turn.text[:_CHARACTERS]))
        room -= len(kept[-1].text) + 1
    return tuple(reversed(kept))
