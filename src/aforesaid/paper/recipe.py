"""What the recipes of all three systems share."""

from dataclasses import dataclass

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
