"""Static word vectors: GloVe, Numberbatch and fastText files, and what can stand in for them."""

import gzip
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import spacy

from aforesaid.core.errors import InputError, MissingDependencyError
from aforesaid.paper.resources.cache import Array, Cache
from aforesaid.paper.resources.pretrained import from_hub, spacy_version

_CONCEPT, _ENGLISH_CONCEPT = "/c/", "/c/en/"


class WordVectors:
    """A vector for each word, of zeros for an unknown one."""

    def __init__(self, source: str, cache: Cache) -> None:
        self._source = f"vectors {source}"
        self._cache = cache

    def lookup(self, words: Sequence[str]) -> Array:
        """[words, width], for one word or more."""
        return np.stack(self._cache.through(self._source, words, lambda new: [self._vector(word) for word in new]))

    def _vector(self, word: str) -> Array:
        raise NotImplementedError


def open_vectors(name: str, cache: Cache) -> WordVectors:
    """`name` is "file:PATH", "spacy:MODEL" or "table:ENCODER"."""
    kind, _, location = name.partition(":")
    match kind:
        case "file" if location:
            return FileVectors(Path(location).expanduser(), cache)
        case "spacy" if location:
            return SpacyVectors(location, cache)
        case "table" if location:
            return TableVectors(location, cache)
    raise InputError(f"{name!r} names no word vectors; write file:PATH, spacy:MODEL or table:ENCODER in the recipe")


class SpacyVectors(WordVectors):
    """The vectors of a spaCy model."""

    def __init__(self, name: str, cache: Cache) -> None:
        super().__init__(f"spacy {name} {spacy_version(name)}", cache)
        self._name = name

    @cached_property
    def _vocabulary(self) -> spacy.vocab.Vocab:
        components = ["tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer", "ner"]
        vocabulary = spacy.load(self._name, exclude=components).vocab
        if not vocabulary.vectors_length:
            raise InputError(f"the spaCy model {self._name} has no word vectors; name one that has: en_core_web_lg")
        return vocabulary

    def _vector(self, word: str) -> Array:
        return np.array(self._vocabulary.get_vector(word if self._vocabulary.has_vector(word) else word.lower()))


class TableVectors(WordVectors):
    """The mean of a word's rows in the input table of a transformer."""

    def __init__(self, name: str, cache: Cache) -> None:
        super().__init__(f"table {name}", cache)
        self._name = name

    @cached_property
    def _parts(self) -> tuple[Any, Array]:
        table = from_hub("AutoModel", self._name).get_input_embeddings().weight.detach().float().numpy()
        return from_hub("AutoTokenizer", self._name), table

    def _vector(self, word: str) -> Array:
        tokenizer, table = self._parts
        rows = table[tokenizer.encode(word, add_special_tokens=False)]
        return np.asarray(rows.sum(axis=0) / max(1, len(rows)))


class FileVectors(WordVectors):
    """A text file, perhaps gzipped: GloVe's, fastText's .vec or Numberbatch's."""

    def __init__(self, path: Path, cache: Cache) -> None:
        if not path.is_file():
            raise MissingDependencyError(f"{path}: the word vectors are not there; download the file to that path")
        status = path.stat()
        super().__init__(f"file {path.resolve()} {status.st_size} {status.st_mtime_ns}", cache)
        self._path = path

    @cached_property
    def _table(self) -> dict[str, Array]:
        return read_vectors(self._path)

    def _vector(self, word: str) -> Array:
        for spelling in (word, word.lower()):
            if spelling in self._table:
                return self._table[spelling]
        return np.zeros_like(next(iter(self._table.values())))


def read_vectors(path: Path) -> dict[str, Array]:
    """A word and its numbers on each line, after an optional line of two counts. Other languages are left out."""
    table: dict[str, Array] = {}
    width = number = 0
    remedy = "name a GloVe, fastText (.vec) or Numberbatch text file"
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            for number, line in enumerate(file, start=1):
                fields = line.decode(errors="replace").rstrip("\r\n ").split(" ")
                if fields == [""] or (number == 1 and len(fields) == 2 and "".join(fields).isdigit()):
                    continue
                width = width or len(fields) - 1
                if not 0 < width < len(fields):
                    raise ValueError("too few numbers")
                word = " ".join(fields[:-width])  # some of GloVe's words hold spaces
                if word.startswith(_ENGLISH_CONCEPT) or not word.startswith(_CONCEPT):
                    vector = np.asarray_chkfinite(fields[-width:], dtype=np.float32)
                    table.setdefault(word.removeprefix(_ENGLISH_CONCEPT), vector)
    except (OSError, EOFError, ValueError) as error:
        raise InputError(f"{path}: line {number}: not word vectors ({str(error)[:60]}); {remedy}") from error
    if not table:
        raise InputError(f"{path}: it holds no English word vectors; {remedy}")
    return table
