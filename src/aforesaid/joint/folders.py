"""Saving and opening a model folder. Its weights are safetensors, and any ONNX graphs are an export that runs them."""

import shutil
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import msgspec
from safetensors.numpy import load_file, save
from tokenizers import Tokenizer

from aforesaid.core.errors import ModelError
from aforesaid.core.files import replacing
from aforesaid.core.manifest import SHIPPED, Base, Manifest, read_manifest, write_manifest
from aforesaid.joint import format_1
from aforesaid.joint.architectures import architecture
from aforesaid.joint.arrays import Array
from aforesaid.joint.pairs import MORE_FEATURES
from aforesaid.joint.settings import Settings
from aforesaid.joint.windows import Subwords

TOKENIZER = "tokenizer.json"
# The file of each weight, by the start of its name. A packed encoder stays the same file when its heads are trained.
_FILES = {"encoder.subwords.": "subwords", "encoder.": "encoder", "": "weights"}
# An adapted folder leaves out these files of a shipped model, so every later release must ship them unchanged.
_LENDER, _LENT = "accurate", ("encoder.safetensors", "subwords.safetensors")


@dataclass(frozen=True)
class Model:
    """An opened folder. Its weights and graphs are read when they are asked for."""

    folder: Path
    manifest: Manifest
    settings: Settings[Any]
    subwords: Subwords
    changed: Mapping[str, Array] = field(default_factory=dict)  # weights that stand in for the folder's own

    def weights(self) -> dict[str, Array]:
        """As they are stored."""
        stored = {name: array for file in self._files(".safetensors") for name, array in load_file(file).items()}
        return stored | dict(self.changed)

    def checkpoint(self) -> dict[str, Array]:
        """The weights to train on from."""
        return self.weights() or format_1.weights_in(self.graphs())

    def graphs(self) -> dict[str, bytes]:
        return {file.stem: file.read_bytes() for file in self._files(".onnx")}

    def _files(self, suffix: str) -> list[Path]:
        return [self.manifest.path_of(self.folder, name) for name in self.manifest.files if name.endswith(suffix)]


def open_model(folder: Path) -> Model:
    manifest = read_manifest(folder)
    try:
        if manifest.system != "joint" or TOKENIZER not in manifest.files:
            raise ValueError(f"its system is {manifest.system} and it lists {len(manifest.files)} files")
        stored = format_1.settings_of(manifest.settings) if manifest.format == 1 else manifest.settings
        settings = msgspec.convert(stored, Settings[Any])
        encoder = msgspec.convert(settings.encoder, architecture(settings.architecture).EncoderSettings)
        if unknown := set(settings.inputs.more_features) - MORE_FEATURES.keys():
            raise ValueError(f"this version has no feature {unknown.pop()}")
    except (KeyError, TypeError, ValueError, msgspec.ValidationError) as error:
        raise ModelError(f"{folder}: not a whole joint model ({error}); copy the folder again or retrain") from error
    subwords = Subwords(Tokenizer.from_file(str(folder / TOKENIZER)), settings.inputs.unread)
    return Model(folder, manifest, replace(settings, encoder=encoder), subwords)


def save_model(
    folder: Path,
    name: str,
    settings: Settings[Any],
    subwords: Subwords,
    weights: Mapping[str, Array],
    graphs: Mapping[str, bytes],
) -> None:
    files: dict[str, dict[str, Array]] = {}
    for key, array in weights.items():
        files.setdefault(next(file for start, file in _FILES.items() if key.startswith(start)), {})[key] = array
    with replacing(folder) as draft:
        draft.mkdir(parents=True)
        subwords.tokenizer.save(str(draft / TOKENIZER), pretty=False)
        for file, arrays in files.items():
            (draft / f"{file}.safetensors").write_bytes(save(arrays))  # save_file would hide it from other users
        for file, graph in graphs.items():
            (draft / f"{file}.onnx").write_bytes(graph)
        write_manifest(draft, system="joint", name=name, settings=asdict(settings))


def save_adapted(folder: Path, name: str, model: Model) -> None:
    """A copy of `model` with its `changed` weights. It has its own heads and graphs, which a later release may not."""
    manifest, settings = model.manifest, model.settings
    lent = read_manifest(SHIPPED / _LENDER).files
    shared = {file: _LENDER for file in _LENT if file in lent and manifest.files.get(file) == lent[file]}
    fingerprint = manifest.fingerprint(architecture(settings.architecture).pretrained(settings.encoder))
    with replacing(folder) as draft:
        draft.mkdir(parents=True)
        for file in manifest.files.keys() - shared.keys():
            source = manifest.path_of(model.folder, file)
            if source.suffix == ".safetensors":
                arrays = {key: model.changed.get(key, array) for key, array in load_file(source).items()}
                (draft / source.name).write_bytes(save(arrays))
            else:
                shutil.copyfile(source, draft / source.name)
        base = Base(manifest.name, fingerprint, shared)
        write_manifest(draft, system="joint", name=name, settings=asdict(replace(settings, succeeds=())), base=base)
