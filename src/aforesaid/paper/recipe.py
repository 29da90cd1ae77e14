"""What the recipes of all three systems share."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from aforesaid.core.errors import InputError

BERT = "google-bert/bert-base-cased"
PARSER = "en_core_web_trf"


@dataclass(frozen=True, kw_only=True)
class Data:
    """Splits under the data folder, or paths of corpus files. `dev` chooses the epoch to keep."""

    train: tuple[str, ...]
    dev: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """`name` is the weights' name and version. Each system adds its own tables."""

    system: str
    name: str
    data: Data
    seed: int = 1


def system_of(path: Path) -> str:
    """The system that a recipe names, which decides what else it may hold."""
    try:
        return str(tomllib.loads(path.read_text(encoding="utf-8-sig")).get("system"))
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot read it as TOML ({error}); start from one in recipes/paper") from error


def check_positive(settings: object, *names: str) -> None:
    for name in names:
        if not getattr(settings, name) > 0:
            raise ValueError(f"{name} is {getattr(settings, name)} but must be above 0")


def check_share(settings: object, *names: str) -> None:
    for name in names:
        if not 0 <= getattr(settings, name) <= 1:
            raise ValueError(f"{name} is {getattr(settings, name)} but must be from 0 to 1")
