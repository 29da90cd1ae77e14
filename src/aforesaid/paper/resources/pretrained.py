"""Loading pretrained models by name, with an error that says how to get a missing one."""

from pathlib import Path
from typing import Any

import spacy

from aforesaid.core.errors import MissingDependencyError
from aforesaid.core.revisions import pinned


def spacy_version(name: str) -> str:
    """The version of an installed spaCy model, or of one in a folder."""
    if spacy.util.is_package(name):
        return str(spacy.util.get_package_version(name))
    if (Path(name) / "meta.json").is_file():
        return str(spacy.util.get_model_meta(name)["version"])
    raise MissingDependencyError(f"the spaCy model {name} is not installed: run python -m spacy download {name}")


def from_hub(kind: str, name: str, **options: Any) -> Any:
    """Load `name` with the transformers class `kind`. The import takes seconds, so it waits until now."""
    import transformers
    from transformers.utils import logging

    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()  # we load parts of checkpoints on purpose
    logging.disable_progress_bar()
    if kind.startswith("AutoModel"):
        options["use_safetensors"] = True
    model, revision = pinned(name)
    try:
        return getattr(transformers, kind).from_pretrained(model, revision=revision, **options)
    except (OSError, ValueError) as error:
        command = f"hf download {model}" + (f" --revision {revision}" if revision else "")
        raise MissingDependencyError(
            f"the pretrained model {name} cannot be loaded: go online and run {command}"
        ) from error
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()
