"""A frozen encoder's output for the training windows, computed once and kept on disk."""

import hashlib
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file, save_file
from torch import Tensor

from aforesaid.core.files import replacing
from aforesaid.joint.arrays import Array
from aforesaid.joint.attention import attention_between
from aforesaid.joint.network.network import FrozenEncoder
from aforesaid.joint.pairs import Attention
from aforesaid.training.lessons import Lesson
from aforesaid.training.progress import Progress


class FrozenCache:
    """The words' features depend on the window alone, and attention on its mentions too, so each has its own file."""

    def __init__(self, encoder: FrozenEncoder, folder: Path) -> None:
        self.encoder = encoder
        self.folder = folder / f"encoder-{hashlib.sha256(encoder.identity.encode()).hexdigest()[:16]}"
        self.folder.mkdir(parents=True, exist_ok=True)

    def fill(self, lessons: Iterable[Lesson], *, attention: bool = True) -> None:
        """Compute what is missing."""
        wanted = {self._attention_path(each) if attention else self._words_path(each): each for each in lessons}
        missing = [lesson for path, lesson in wanted.items() if not path.exists()]
        pool = ThreadPoolExecutor(self.encoder.workers)
        try:
            with Progress("encoding", len(missing)) as progress:
                for _ in pool.map(self._store, missing):
                    progress.advance()
        finally:
            pool.shutdown(cancel_futures=True)

    def features(self, lesson: Lesson) -> Tensor:
        return torch.from_numpy(load_file(self._words_path(lesson))["features"])

    def attention(self, lesson: Lesson) -> Attention | None:
        stored = load_file(self._attention_path(lesson))
        return Attention(stored["values"], int(stored["visible"][0])) if stored else None

    def _store(self, lesson: Lesson) -> None:
        features, layers = self.encoder.encode(lesson.window)
        _write(self._words_path(lesson), {"features": features.astype(np.float16)})
        stored = {}
        if len(lesson.asking):
            found = attention_between(layers, *lesson.subwords, lesson.asking)
            stored = {"values": found.values, "visible": np.array([found.visible])}
        _write(self._attention_path(lesson), stored)

    def _words_path(self, lesson: Lesson) -> Path:
        return self._path("words", lesson.window.ids, lesson.window.firsts)

    def _attention_path(self, lesson: Lesson) -> Path:
        window = lesson.window
        return self._path("attention", window.ids, window.firsts, lesson.spans, lesson.asking, lesson.subwords[0])

    def _path(self, kind: str, *parts: Array) -> Path:
        key = hashlib.sha256(b"/".join(part.tobytes() for part in parts)).hexdigest()[:24]
        return self.folder / f"{key}.{kind}.safetensors"


def _write(path: Path, arrays: dict[str, Array]) -> None:
    with replacing(path) as draft:
        save_file(arrays, draft)
