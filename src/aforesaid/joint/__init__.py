"""The default resolver: one pass of an encoder feeds mention detection and every relation."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aforesaid.joint.folders import Model
    from aforesaid.joint.resolver import JointResolver


def load(folder: Path, *, threads: int | None = None) -> "JointResolver":
    """The model in `folder`."""
    from aforesaid.joint.folders import open_model

    return resolver_of(open_model(folder), threads=threads)


def resolver_of(model: "Model", *, threads: int | None = None) -> "JointResolver":
    from aforesaid.joint.architectures import architecture
    from aforesaid.joint.resolver import JointResolver

    manifest, settings, kind = model.manifest, model.settings, architecture(model.settings.architecture)
    return JointResolver(
        kind.open_backend(model, threads),
        model.subwords,
        settings,
        name=f"joint/{manifest.name}",
        fingerprint=manifest.fingerprint(kind.pretrained(settings.encoder)),
        earlier_fingerprints=manifest.earlier_fingerprints() | set(settings.succeeds),
    )
