"""Keeping a live conversation's file up to date, on a thread, so that the last turns before a pause are saved too."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from aforesaid.cli import console
from aforesaid.core.errors import UsageError
from aforesaid.live import Conversation

SECONDS = 1.0


class Autosave:
    """Saves new turns every second, and once more as its block ends. Without a path it does nothing."""

    def __init__(self, conversation: Conversation, path: Path | None) -> None:
        self._conversation = conversation
        self._path = path
        self._lock = threading.Lock()
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._keep_saving, daemon=True)
        self._whole = True
        self._unsaved = False

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self._thread.join()
        self._save()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """A turn that fails is half taken in. The older file is then worth more, and is kept."""
        with self._lock:
            self._whole = False
            yield
            self._whole = self._unsaved = True

    def _keep_saving(self) -> None:
        """A failure is told once, and the conversation goes on: the disk may have room again later."""
        failing = False
        while not self._ended.wait(SECONDS):
            try:
                if self._unsaved:
                    self._save()
                failing = False
            except UsageError as error:
                if not failing:
                    console.warn(str(error))
                failing = True

    def _save(self) -> None:
        with self._lock:
            if self._path and self._whole:
                self._conversation.save(self._path)
            self._unsaved = False
