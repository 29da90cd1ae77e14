"""`aforesaid stream`: a turn a line in, an update a line out."""

import json
import sys
from itertools import count
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import typer

from aforesaid import api
from aforesaid.cli import console, inputs, options, signals
from aforesaid.cli.autosave import Autosave
from aforesaid.core.errors import AforesaidError, InputError
from aforesaid.core.resolution import SCHEMA
from aforesaid.core.update import skipped
from aforesaid.live import Conversation
from aforesaid.render.escaping import json_line
from aforesaid.transcripts import MessageReader

MAX_LINE_BYTES = 2_000_000  # room for the longest turn with every character escaped
_FORM = 'send one object a line, like {"speaker": "Ana", "text": "Hello."}'


@options.with_rewriting_switches
def command(
    state: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on from this file if it exists, and keep it up to date.")
    ] = None,
    min_confidence: options.MinConfidence = 0.0,
    roster: options.Roster = None,
    system: options.System = None,
    model: options.Model = None,
    threads: options.Threads = None,
    **switches: bool,
) -> None:
    """Follow a live conversation: read {"speaker", "text"} lines, and answer each at once."""
    console.check_output(state)
    conversation = api.load(system, model, threads).conversation(
        state if state and state.exists() else None,
        min_confidence=min_confidence,
        roster=inputs.roster(roster),
        **{name: True for name, given in switches.items() if given},
    )
    messages = MessageReader()
    with signals.deferred() as stop, Autosave(conversation, state) as autosave:
        for number in count(1):
            with stop.interruptible():
                if stop.received or not (line := _next_line(sys.stdin.buffer)):
                    break
            if line.strip():
                with autosave.turn():
                    answer = _answer(conversation, messages, line, f"line {number}")
                with stop.interruptible():
                    console.emit(json_line(answer))


def _next_line(stream: BinaryIO) -> bytes:
    """Only the start of an overlong line is kept."""
    line = rest = stream.readline(MAX_LINE_BYTES + 1)
    while len(rest) > MAX_LINE_BYTES and not rest.endswith(b"\n"):
        rest = stream.readline(MAX_LINE_BYTES + 1)
    return line


def _answer(conversation: Conversation, messages: MessageReader, line: bytes, place: str) -> dict[str, Any]:
    try:
        if (turn := messages.read(_parsed(line))) is None:
            return skipped()
        update = conversation.add(turn.speaker, turn.text, start_time=turn.start_time, end_time=turn.end_time)
    except AforesaidError as error:
        return {"schema": SCHEMA, "error": f"{place}: {error}"}
    return update.to_dict()


def _parsed(line: bytes) -> object:
    if len(line) > MAX_LINE_BYTES:
        raise InputError(f"it is over {MAX_LINE_BYTES:,} bytes; send the turn in parts")
    try:
        return json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise InputError("it is not UTF-8; send it in that encoding") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not JSON; {_FORM}") from error
