"""What a student takes from a teacher: labels for unlabelled talk, and a vector for every word to steer by."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor

from aforesaid.core.errors import UsageError
from aforesaid.core.files import replacing
from aforesaid.core.resolution import Resolution
from aforesaid.joint.backends import Reading
from aforesaid.joint.backends.torch import TorchBackend
from aforesaid.joint.loading import load_resolver
from aforesaid.joint.windows import Window
from aforesaid.training.documents import Document, to_document
from aforesaid.training.frozen_cache import FrozenCache
from aforesaid.training.lessons import lessons_of
from aforesaid.training.progress import Progress
from aforesaid.training.recipe import Source
from aforesaid.transcripts import parse_result


class _Recording(TorchBackend):
    """Keeps the words' vectors of all that it reads."""

    words: list[Tensor]

    def read(self, window: Window) -> Reading:
        reading = super().read(window)
        self.words.append(torch.from_numpy(reading.words).half())
        return reading


class Teacher:
    """Its work is kept under `cache`, so that it is done once for any number of students."""

    def __init__(self, folder: Path, cache: Path) -> None:
        resolver = load_resolver(folder)
        if not isinstance(resolver.backend, TorchBackend) or resolver.backend.encoder is None:
            raise UsageError(f"{folder}: a teacher must have a frozen encoder; name a model such as 'accurate'")
        self.backend = _Recording(resolver.backend.network, resolver.backend.encoder)
        self.resolver = replace(resolver, backend=self.backend)
        self.frozen = FrozenCache(resolver.backend.encoder, cache / "frozen")
        self.folder = cache / f"teacher-{resolver.fingerprint}"
        self.folder.mkdir(parents=True, exist_ok=True)

    def teach(self, golds: Sequence[Resolution], source: Source) -> list[Document]:
        """The documents with their hints, and if they are unlabelled with the teacher's labels."""
        documents = []
        with Progress(f"teacher on {source.corpus}", len(golds)) as progress:
            for gold in golds:
                documents.append(self._taught(gold, source))
                progress.advance()
        return documents

    def _taught(self, gold: Resolution, source: Source) -> Document:
        said = repr([(turn.speaker, turn.text, turn.sentences is None) for turn in gold.turns])
        key = f"{source.scheme} {self.resolver.settings.decoding if source.scheme == 'unlabelled' else ''} {said}"
        path = self.folder / f"{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:24]}.safetensors"
        if not path.exists():
            labels, hints = self._label(gold) if source.scheme == "unlabelled" else ("", self._hints(gold, source))
            with replacing(path) as draft:
                save_file({"hints": hints}, draft, metadata={"labels": labels})
        with safe_open(path, "pt") as file:
            labels, hints = file.metadata()["labels"], file.get_tensor("hints").clone()
        return replace(to_document(parse_result(json.loads(labels)) if labels else gold, source), hints=hints)

    def _label(self, gold: Resolution) -> tuple[str, Tensor]:
        self.backend.words = [torch.zeros(0, self.resolver.settings.network.width).half()]
        result = self.resolver.resolve(gold.dialogue)
        return json.dumps(result.to_dict()), torch.cat(self.backend.words)

    @torch.no_grad()
    def _hints(self, gold: Resolution, source: Source) -> Tensor:
        """From the features that were cached when the teacher was trained, where they still are."""
        settings = self.resolver.settings.network
        document = to_document(gold, source)
        lessons = lessons_of(document, self.resolver.subwords, size=settings.window, context=settings.context)
        self.frozen.fill([lessons])
        hints: Tensor = self.backend.network.reader([self.frozen.get(lesson)[0] for lesson in lessons])
        return hints.half().cpu()
