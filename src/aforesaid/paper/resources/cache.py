"""Keeps what the pretrained models said about a text, so that it is worked out once."""

import hashlib
import io
import json
import os
import sqlite3
from collections.abc import Callable, Hashable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import platformdirs
from numpy.typing import NDArray

from aforesaid.core.errors import UsageError

VERSION = 1  # in the file's name; raise it when the meaning of any stored array changes
_BETWEEN_WRITES = 1024

Array = NDArray[Any]
Item = TypeVar("Item", bound=Hashable)


class Cache:
    """Arrays in one SQLite file, keyed by a digest of the model and its input.

    Only training and experiments write. Resolving reads, so that users' transcripts never reach the disk.
    """

    def __init__(self, *, writable: bool = False) -> None:
        folder = os.environ.get("AFORESAID_CACHE") or platformdirs.user_cache_dir("aforesaid")
        self.path = Path(folder).resolve() / f"paper-{VERSION}.sqlite"
        self.writable = writable

    def through(
        self, source: str, items: Sequence[Item], compute: Callable[[list[Item]], Sequence[Array]]
    ) -> list[Array]:
        """An array for each item. `compute` sees only those that `source` has not answered before, each once."""
        keys = {item: hashlib.sha256(json.dumps([source, item]).encode()).digest() for item in items}
        found = self._read(keys)
        missing = [item for item in keys if item not in found]
        for start in range(0, len(missing), _BETWEEN_WRITES):
            batch = missing[start : start + _BETWEEN_WRITES]
            found.update(zip(batch, compute(batch), strict=True))
            if self.writable:
                self._write({keys[item]: found[item] for item in batch})
        return [found[item] for item in items]

    def _read(self, keys: dict[Item, bytes]) -> dict[Item, Array]:
        found = {}
        try:
            with closing(sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True, timeout=60)) as database:
                for item, key in keys.items():
                    if row := database.execute("SELECT value FROM arrays WHERE key = ?", (key,)).fetchone():
                        found[item] = np.load(io.BytesIO(row[0]), allow_pickle=False)
        except (sqlite3.Error, ValueError, EOFError):
            pass  # an absent or damaged cache only costs time
        return found

    def _write(self, arrays: dict[bytes, Array]) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=60)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS arrays (key BLOB PRIMARY KEY, value BLOB)")
                for key, array in arrays.items():
                    np.save(buffer := io.BytesIO(), array, allow_pickle=False)
                    database.execute("REPLACE INTO arrays VALUES (?, ?)", (key, buffer.getvalue()))
        except (sqlite3.Error, OSError) as error:
            raise UsageError(
                f"{self.path}: cannot write the cache ({error}); delete it, or set AFORESAID_CACHE to another folder"
            ) from error
