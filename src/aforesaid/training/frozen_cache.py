"""A frozen encoder's output for the training windows, computed once and kept on disk."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from aforesaid.core.files import replacing
from aforesaid.joint.features import MentionFacts
from aforesaid.joint.network.frozen import FrozenEncoder, attention_between
from aforesaid.joint.workspace import RECENT
from aforesaid.training.lessons import Lesson
from aforesaid.training.progress import Progress

_BATCH_SUBWORDS = 400


class FrozenCache:
    def __init__(self, encoder: FrozenEncoder, folder: Path) -> None:
        self.encoder = encoder
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def fill(self, documents: Sequence[list[Lesson]]) -> None:
        """Compute what is missing for these documents' lessons, with windows of like length in one batch."""
        missing = [
            (lesson, lessons[index - 1].mentions[-RECENT:] if index else [])
            for lessons in documents
            for index, lesson in enumerate(lessons)
            if not self._path(lesson).exists()
        ]
        missing.sort(key=lambda pair: -len(pair[0].window.ids))
        with Progress("encoding", len(missing)) as progress:
            while missing:
                count = max(1, _BATCH_SUBWORDS // len(missing[0][0].window.ids))
                batch, missing = missing[:count], missing[count:]
                outputs = self.encoder.read_many([lesson.window for lesson, _ in batch])
                for (lesson, before), (features, attention) in zip(batch, outputs, strict=True):
                    self._store(lesson, before, features, attention)
                progress.advance(len(batch))

    def _store(self, lesson: Lesson, before: list[MentionFacts], features: Tensor, attention: Tensor) -> None:
        tensors = {"features": features.cpu().half()}
        if mentions := lesson.mentions:
            pooled = attention_between(attention, lesson.window.origin, before + mentions, len(mentions))
            tensors["attention"] = pooled.cpu().contiguous()
        with replacing(self._path(lesson)) as draft:
            save_file(tensors, draft)

    def get(self, lesson: Lesson) -> tuple[Tensor, Tensor | None]:
        """The words' features, and the attention between the lesson's mentions if it has any."""
        tensors = load_file(self._path(lesson))
        return tensors["features"].to(self.encoder.device, self.encoder.model.dtype), tensors.get("attention")

    def statistics(self, lessons: list[Lesson]) -> tuple[Tensor, Tensor]:
        """Each feature's mean and deviation."""
        features = torch.cat([self.get(lesson)[0] for lesson in lessons]).float()
        return features.mean(dim=0), features.std(dim=0, correction=0) + 1e-3

    def _path(self, lesson: Lesson) -> Path:
        window = lesson.window
        key = hashlib.sha256(f"{self.encoder.name} {self.encoder.layers}".encode())
        for part in (window.ids, window.firsts, lesson.spans):
            key.update(part.tobytes())
        key.update(str(lesson.mentions[:1]).encode())
        return self.folder / f"{key.hexdigest()[:24]}.safetensors"
