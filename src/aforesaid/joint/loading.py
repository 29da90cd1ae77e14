"""Opening a model folder."""

from pathlib import Path

from tokenizers import Tokenizer

from aforesaid.core.errors import ModelError, require
from aforesaid.core.manifest import Manifest, read_manifest
from aforesaid.joint.backends import Backend
from aforesaid.joint.resolver import JointResolver
from aforesaid.joint.settings import Settings
from aforesaid.joint.windows import Subwords

TOKENIZER = "tokenizer.json"
FROZEN_WEIGHTS = "heads.safetensors"


def load_resolver(folder: Path, *, threads: int | None = None) -> JointResolver:
    manifest, settings, subwords = open_folder(folder)
    backend: Backend
    if settings.network.frozen_layers:
        require("torch", f"the model {manifest.name}", "torch", "transformers", "safetensors")
        from aforesaid.joint.network.loading import load_frozen

        backend = load_frozen(folder / FROZEN_WEIGHTS, settings.network, threads=threads)
    else:
        from aforesaid.joint.backends.onnx import OnnxBackend

        backend = OnnxBackend(folder, threads)
    return JointResolver(
        backend,
        subwords,
        settings,
        name=f"joint/{manifest.name}",
        fingerprint=manifest.fingerprint([settings.network.encoder] if settings.network.frozen_layers else []),
        earlier_fingerprints=manifest.earlier_fingerprints(),
    )


def open_folder(folder: Path) -> tuple[Manifest, Settings, Subwords]:
    """All of a model but its weights."""
    manifest = read_manifest(folder)
    try:
        if manifest.system != "joint" or TOKENIZER not in manifest.files:
            raise ValueError(f"its system is {manifest.system} and it lists {len(manifest.files)} files")
        settings = Settings.from_dict(manifest.settings)
    except (KeyError, TypeError, ValueError) as error:
        raise ModelError(f"{folder}: not a whole joint model ({error}); copy the folder again or retrain") from error
    return manifest, settings, Subwords(Tokenizer.from_file(str(folder / TOKENIZER)))
