"""What a student takes from a teacher: labels for unlabelled talk, and a vector for every word to steer by."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional

from aforesaid.core.errors import UsageError
from aforesaid.core.files import replacing
from aforesaid.core.resolution import Resolution
from aforesaid.joint.architectures import networks
from aforesaid.joint.arrays import Floats
from aforesaid.joint.backends import Reading
from aforesaid.joint.backends.torch import TorchBackend
from aforesaid.joint.folders import open_model
from aforesaid.joint.network.network import Network
from aforesaid.joint.resolver import JointResolver
from aforesaid.joint.windows import Window
from aforesaid.results import parse_result
from aforesaid.training.data.documents import Document, to_document
from aforesaid.training.frozen_cache import FrozenCache
from aforesaid.training.labelling import key_of
from aforesaid.training.lessons import Lesson, lessons_of
from aforesaid.training.progress import Progress
from aforesaid.training.recipe import Source


class _Recording(TorchBackend):
    """Keeps the words' vectors of all that it reads, by their first utterance."""

    words: dict[int, Floats]

    def read(self, window: Window) -> Reading:
        reading = super().read(window)
        self.words[window.utterances[0].index] = reading.words
        return reading


class Teacher:
    """Its work is kept under `cache`, so that it is done once for any number of students."""

    def __init__(self, folder: Path, cache: Path, device: torch.device) -> None:
        self.model = open_model(folder)
        settings = self.model.settings
        self.network: Network = (
            networks(settings.architecture).restore(settings, self.model.checkpoint(), device).eval()
        )
        if self.network.frozen is None:
            raise UsageError(f"{folder}: a teacher must have a frozen encoder; name a model such as 'accurate'")
        self._frozen = FrozenCache(self.network.frozen, cache)
        self._folder = cache / f"teacher-{self.model.manifest.fingerprint()}"
        self._folder.mkdir(parents=True, exist_ok=True)

    def label(self, golds: Sequence[Resolution], source: Source) -> list[Document]:
        """Unlabelled dialogues, with the teacher's labels and hints."""
        documents = []
        with Progress(f"teacher on {source.corpus}", len(golds)) as progress:
            for gold in golds:
                path = self._folder / f"{key_of(gold.dialogue)}.safetensors"
                if not path.exists():
                    self._label(gold, path)
                with safe_open(path, "pt") as file:
                    labels, hints = file.metadata()["labels"], file.get_tensor("hints").clone()
                documents.append(replace(to_document(parse_result(json.loads(labels)), source), hints=hints))
                progress.advance()
        return documents

    @torch.no_grad()
    def hint(self, documents: Sequence[Document]) -> list[Document]:
        """From the features that were cached when the teacher was trained, where they still are."""
        lessons = [lessons_of(each, self.model.subwords, self.model.settings.inputs) for each in documents]
        self._frozen.fill((lesson for own in lessons for lesson in own), attention=False)
        hinted = []
        for document, own in zip(documents, lessons, strict=True):
            hints = self.network.read_many([each.window for each in own], [*map(self._frozen.features, own)])
            unread = len(document.words) - len(hints)  # a live source ends at its last label
            hinted.append(replace(document, hints=functional.pad(hints, (0, 0, 0, unread)).half().cpu()))
        return hinted

    def _label(self, gold: Resolution, path: Path) -> None:
        backend = _Recording(self.network)
        backend.words = {-1: np.zeros((0, self.model.settings.heads.width), np.float32)}
        result = JointResolver(backend, self.model.subwords, self.model.settings).resolve(gold.dialogue)
        hints = np.concatenate([words for _, words in sorted(backend.words.items())])
        with replacing(path) as draft:
            metadata = {"labels": json.dumps(result.to_dict())}
            save_file({"hints": torch.from_numpy(hints).half()}, draft, metadata=metadata)


@torch.no_grad()
def fitted_adapter(words: Tensor, lessons: Sequence[Lesson]) -> nn.Linear:
    """The linear map that best takes the `words` of a student with heads of its own to the teacher's vectors."""
    hints = torch.cat([each for lesson in lessons if (each := lesson.hints) is not None]).to(words)
    given = functional.pad(words, (0, 1), value=1.0)
    solution = torch.linalg.solve(given.T @ given + torch.eye(given.shape[1], device=words.device), given.T @ hints)
    adapter = nn.Linear(words.shape[1], hints.shape[1], device=words.device)
    adapter.load_state_dict({"weight": solution[:-1].T, "bias": solution[-1]})
    return adapter
