"""The manifest.json of a model folder, which every system shares."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from aforesaid.core.errors import ModelError, UsageError
from aforesaid.core.revisions import pinned

FORMAT = 3  # the newest that is read. Only a folder with a `base` needs it, and the others are written as 2
MANIFEST = "manifest.json"
SHIPPED = Path(__file__).parent.parent / "weights"


@dataclass(frozen=True)
class Base:
    """The model that a folder was adapted from. `shared` maps the files that it leaves out to their shipped model."""

    name: str
    fingerprint: str
    shared: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Manifest:
    """`name` is the weights' name and version, `files` maps each to its SHA-256, and `settings` is the system's own."""

    system: str
    name: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    files: Mapping[str, str] = field(default_factory=dict)
    format: int = FORMAT
    base: Base | None = None

    def path_of(self, folder: Path, file: str) -> Path:
        """A shared file is the installed one, unless the folder has been given a copy."""
        if self.base is None or file not in self.base.shared or (folder / file).exists():
            return folder / file
        return SHIPPED / self.base.shared[file] / file

    def fingerprint(self, pretrained: Iterable[str] = ()) -> str:
        """A digest of the files, the settings, and the revisions of the `pretrained` models that load beside them."""
        revisions = {model: revision for model, revision in map(pinned, pretrained) if revision}
        return _short_digest({"files": self.files, "settings": self.settings, "revisions": revisions})

    def earlier_fingerprints(self) -> frozenset[str]:
        """What earlier releases stored for this model. Version 0.1.0 took a digest of the files alone."""
        return frozenset([_short_digest(self.files)] if self.format == 1 else [])


def write_manifest(
    folder: Path, *, system: str, name: str, settings: Mapping[str, Any], base: Base | None = None
) -> None:
    """Describe the files that are in `folder` now, and those that it shares with a shipped model."""
    paths = [path for path in folder.iterdir() if path.is_file() and path.name != MANIFEST]
    paths += [SHIPPED / model / file for file, model in base.shared.items()] if base else []
    files = dict(sorted((path.name, _digest(path)) for path in paths))
    content = {"format": 2, "system": system, "name": name, "settings": settings, "files": files}
    if base is not None:
        content |= {"format": FORMAT, "base": asdict(base)}
    (folder / MANIFEST).write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")


def read_manifest(folder: Path, *, check: bool = True) -> Manifest:
    """Read a folder's manifest, and `check` that the files it lists are whole."""
    if not (folder / MANIFEST).is_file():
        raise ModelError(f"{folder}: no {MANIFEST} there; name a folder that 'aforesaid train' or 'adapt' wrote")
    remedy = "copy the folder again or retrain"
    try:
        content = json.loads((folder / MANIFEST).read_bytes())
        if content["format"] > FORMAT:
            raise ModelError(
                f"{folder}: model format {content['format']} is newer than this version's {FORMAT}; upgrade aforesaid"
            )
        settings, files = dict(content["settings"]), dict(content["files"])
        base = _base_of(content["base"]) if "base" in content else None
        manifest = Manifest(content["system"], content["name"], settings, files, content["format"], base)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(f"{folder}: {MANIFEST} is damaged ({error}); {remedy}") from error
    for name, digest in manifest.files.items() if check else ():
        path = manifest.path_of(folder, name)
        if path.is_file() and _digest(path) == digest:
            continue
        if base is None or path == folder / name:
            raise ModelError(f"{folder}: {name} is missing or damaged; {remedy}")
        raise ModelError(
            f"{folder}: it needs {name} of its base, {base.name} ({base.fingerprint}), and this installation "
            f"{'has a different one' if path.is_file() else 'lacks it'}; copy that model's file into the folder, "
            "or run 'aforesaid adapt' again"
        )
    return manifest


def check_output(folder: Path) -> None:
    """Refuse to train into a path that holds anything but a model."""
    if folder.exists() and not (folder / MANIFEST).is_file() and (folder.is_file() or any(folder.iterdir())):
        raise UsageError(f"{folder}: it is not a model folder, and would be replaced; choose a new folder")


def _base_of(stored: Mapping[str, Any]) -> Base:
    shared = {file: str(model) for file, model in dict(stored["shared"]).items()}
    return Base(stored["name"], stored["fingerprint"], shared)


def _short_digest(content: Mapping[str, Any]) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
