"""Following a conversation a turn at a time, and saving it to go on in another process."""

import hashlib
import json
import math
import threading
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from aforesaid.core.confidence import confident_update
from aforesaid.core.dialogue import Turn
from aforesaid.core.errors import InputError
from aforesaid.core.files import write_text
from aforesaid.core.resolver import LiveResolver, succeeds
from aforesaid.core.update import Update
from aforesaid.rewriting import Options, Rewriter
from aforesaid.rewriting.scene import Completer

FORMAT = 1
KIND = "aforesaid conversation"
MAX_TURN_CHARACTERS = 100_000
MAX_SPEAKER_CHARACTERS = 200


class Conversation:
    """A conversation in progress, made by `Pipeline.conversation`. Many can share one resolver across threads.

    `state` is a saved conversation's file or dict. Its options hold unless they are given again. Mentions and links
    below `min_confidence` are left out of updates and rewrites; `options` are the other options of `rewrite`.
    """

    def __init__(
        self,
        resolver: LiveResolver,
        completer: Callable[[], Completer] | None = None,
        *,
        state: str | Path | Mapping[str, Any] | None = None,
        min_confidence: float = 0.0,
        **options: Any,
    ) -> None:
        saved = {} if state is None else _restored(state, resolver)
        settings = {"min_confidence": 0.0, **saved.get("options", {}), **options}
        if min_confidence:
            settings["min_confidence"] = min_confidence
        self._options = Options.checked(**settings)
        self._resolver = resolver
        self._follower = resolver.follow(saved.get("follower"), saved.get("fingerprint"))
        stricter = max(self._options.min_confidence, Options.checked(complete=self._options.complete).min_confidence)
        self._rewriter = Rewriter(
            replace(self._options, min_confidence=stricter),
            saved.get("rewriter"),
            completer=completer() if completer and self._options.complete else None,
        )
        self._lock = threading.Lock()

    def add(
        self, speaker: str | None, text: str, *, start_time: float | None = None, end_time: float | None = None
    ) -> Update:
        """Resolve and rewrite the next turn. One that is refused leaves the conversation as it was."""
        turn = _checked_turn(speaker, text, start_time, end_time)
        with self._lock:
            update = self._follower.add(turn)
            new = self._rewriter.add(turn, update)
        update = confident_update(update, self._options.min_confidence)
        return replace(update, rewritten=new.rewritten, needs_context=new.needs_context)

    def to_dict(self) -> dict[str, Any]:
        """All that is needed to go on elsewhere, as JSON values. It holds words of the conversation."""
        with self._lock:
            content = {
                "kind": KIND,
                "format": FORMAT,
                "model": self._resolver.name,
                "fingerprint": self._resolver.fingerprint,
                "options": asdict(self._options),
                "follower": self._follower.state(),
                "rewriter": self._rewriter.state(),
            }
            snapshot: dict[str, Any] = json.loads(json.dumps(content))  # shares nothing that a later turn changes
        return {**snapshot, "checksum": _checksum(snapshot)}

    def save(self, path: str | Path) -> None:
        """Write `to_dict()` as JSON, whole or not at all."""
        write_text(Path(path), json.dumps(self.to_dict(), separators=(",", ":")) + "\n")


def _checked_turn(speaker: object, text: object, start_time: float | None, end_time: float | None) -> Turn:
    if not isinstance(text, str):
        raise InputError(f"the turn's text is {text!r:.40}; give a string")
    if not (speaker is None or isinstance(speaker, str)):
        raise InputError(f"the speaker is {speaker!r:.40}; give a string, or none if it is unknown")
    if len(text) > MAX_TURN_CHARACTERS:
        raise InputError(f"the turn has {len(text):,} characters; send it in parts of at most {MAX_TURN_CHARACTERS:,}")
    if len(speaker or "") > MAX_SPEAKER_CHARACTERS:
        raise InputError(f"the speaker's label is over {MAX_SPEAKER_CHARACTERS} characters; give the speaker first")
    try:
        f"{speaker}{text}".encode()
    except UnicodeEncodeError as error:
        raise InputError("the turn holds half of a surrogate pair; cut text between whole characters") from error
    for name, time in (("start_time", start_time), ("end_time", end_time)):
        is_number = isinstance(time, int | float) and not isinstance(time, bool) and -math.inf < time < math.inf
        if time is not None and not is_number:
            raise InputError(f"{name} is {time!r:.40}; give a number of seconds")
    return Turn(speaker if speaker and speaker.strip() else None, text, start_time, end_time)


def _restored(state: str | Path | Mapping[str, Any], resolver: LiveResolver) -> dict[str, Any]:
    """A private copy of a saved conversation, once it is known to be whole and of this model."""
    place = str(state) if isinstance(state, str | Path) else "the saved conversation"
    damaged = "restore it from a copy, or start a new conversation"
    try:
        saved = json.loads(Path(state).read_bytes() if isinstance(state, str | Path) else json.dumps(dict(state)))
    except OSError as error:
        raise InputError(f"{place:.200}: cannot read it ({error.strerror}); name a file that 'save' wrote") from error
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError(f"{place:.200}: it is damaged, or no saved conversation ({error}); {damaged}") from error
    if not isinstance(saved, dict) or saved.get("kind") != KIND or not isinstance(saved.get("format"), int):
        raise InputError(f"{place}: it is not a saved conversation; give what 'save' or 'to_dict' made")
    if saved["format"] > FORMAT:
        raise InputError(f"{place}: format {saved['format']} is newer than this version's {FORMAT}; upgrade aforesaid")
    if saved.get("fingerprint") != resolver.fingerprint and not succeeds(resolver, saved.get("fingerprint")):
        raise InputError(
            f"{place}: it was saved by another model ({saved.get('model')}), whose weights or settings differ from "
            f"those of {resolver.name}; load that model, or start a new conversation"
        )
    if saved.pop("checksum", None) != _checksum(saved):
        raise InputError(f"{place}: it is damaged (its checksum does not match); {damaged}")
    return saved


def _checksum(content: Mapping[str, Any]) -> str:
    """The same after a trip through a JSON store that sorts keys, or writes 1.0 as 1."""
    canonical = json.dumps(json.loads(json.dumps(content), parse_int=float), sort_keys=True)
    return hashlib.sha256(canonical.encode()).hexdigest()
