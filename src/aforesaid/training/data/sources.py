"""Reading the corpora that a recipe names."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from aforesaid.core.errors import InputError
from aforesaid.core.manifest import SHIPPED
from aforesaid.core.resolution import Resolution
from aforesaid.corpora import read_split
from aforesaid.english.pronouns import NEUTER, THIRD
from aforesaid.training.data.bracketed import read_bracketed
from aforesaid.training.data.gum import convert_gum
from aforesaid.training.data.partial import LabelledExcerpt, read_partial
from aforesaid.training.recipe import Source
from aforesaid.transcripts import read_dialogues

D = TypeVar("D", Resolution, LabelledExcerpt)

_EXCERPT_WORDS = 500  # of a long unlabelled dialogue, so that a budget of words reaches many dialogues


def read_gold(name: str, data: Path | None, beside: Path) -> list[Resolution]:
    """A corpus beside the recipe, or else a split of the data folder."""
    return read_split(data, beside / name if (beside / name).exists() else name)


def read_source(source: Source, data: Path | None, beside: Path) -> list[Resolution]:
    """Its documents in CODI-CRAC's terms. Those of an unlabelled source have no annotation yet."""
    if source.scheme == "bracketed":
        documents = [each for file in _files(source, data, beside, "*.txt") for each in read_bracketed(file)]
    elif source.scheme == "unlabelled":
        documents = [each for file in _files(source, data, beside, "*") for each in _excerpts(file)]
    else:
        documents = read_gold(source.corpus, data, beside)
    documents = _limited([each for each in documents if each.id not in source.skip], source)
    if source.scheme != "unlabelled" and not any(document.mentions for document in documents):
        raise InputError(f"{source.corpus}: no annotated mentions to learn from; check the corpus and its scheme")
    return [convert_gum(document) for document in documents] if source.scheme == "gum" else documents


def read_excerpts(source: Source, data: Path | None, beside: Path) -> list[LabelledExcerpt]:
    """Those of a partly labelled source."""
    excerpts = [each for file in _files(source, data, beside, "*.jsonl") for each in read_partial(file, data)]
    kept = _limited([each for each in excerpts if each.labels and each.dialogue.id not in source.skip], source)
    if not kept:
        raise InputError(f"{source.corpus}: no labelled pronouns to learn from; check the corpus and its scheme")
    return kept


def located(corpus: str, data: Path | None, beside: Path) -> Path:
    for path in (beside / corpus, (data or beside) / corpus):
        if path.exists():
            return path
    raise InputError(f"{corpus}: not beside the recipe or in the data folder; check the name and --data")


def model_folder(name: str, beside: Path) -> Path:
    return SHIPPED / name if name in ("fast", "accurate") else beside / name


def _files(source: Source, data: Path | None, beside: Path, pattern: str) -> list[Path]:
    path = located(source.corpus, data, beside)
    return sorted(path.glob(pattern)) if path.is_dir() else [path]


def _excerpts(file: Path) -> Iterator[Resolution]:
    for dialogue in read_dialogues(file):
        start, words = 0, 0
        for end, turn in enumerate(dialogue.turns, start=1):
            words += len(turn.text.split())
            if words >= _EXCERPT_WORDS or end == len(dialogue.turns):
                yield Resolution(replace(dialogue, turns=dialogue.turns[start:end]))
                start, words = end, 0


def _limited(documents: list[D], source: Source) -> list[D]:
    """A fixed draw, so that a larger budget holds a smaller one and caches stay good.

    Of unlabelled talk it takes what is richest in pronouns, since those are what a student is slowest to learn.
    """
    if (words := source.words) is None:
        return documents
    ordered = random.Random(0).sample(documents, len(documents))
    if source.scheme == "unlabelled":
        ordered.sort(key=_richness, reverse=True)
    drawn = []
    for document in ordered:
        if words <= 0:
            break
        drawn.append(document)
        words -= sum(len(turn.text.split()) for turn in document.dialogue.turns)
    return drawn


def _richness(document: Resolution | LabelledExcerpt) -> float:
    """The share of third-person pronouns, with "it", by far the commonest, counted less."""
    words = [word for turn in document.dialogue.turns for word in re.findall(r"\w+", turn.text.lower())]
    return sum(0.4 if word in NEUTER else 1.0 for word in words if word in THIRD) / (len(words) + 50)
