"""Corpora by name, in a folder laid out as `aforesaid data fetch` leaves it."""

from pathlib import Path

from aforesaid.core.errors import InputError
from aforesaid.core.resolution import Resolution
from aforesaid.corpora.formats import read_corpus, read_text
from aforesaid.corpora.reading.clusters import parse_clusters
from aforesaid.corpora.reading.gumbridge import with_gumbridge

SPOKEN_GENRES = ("conversation", "court", "interview", "speech", "vlog")
_GUMBRIDGE_NAMES = {"GUM_speech_school": "GUM_speech_open"}  # one document, under two names
_SUFFIXES = (".conllua", ".conllu", ".conll", ".gold_conll", ".v4_gold_conll", ".jsonl")


def read_split(data_dir: str | Path | None, name: str | Path) -> list[Resolution]:
    """The gold documents of a split such as "codicrac/dev" or "gum/dev/spoken", or of any corpus file or folder.

    A split is looked for under `data_dir` first. "gumbridge/..." is GUM with GUMBridge's links in place of its own.
    """
    parts = Path(name).parts
    if data_dir is not None and parts[:1] == ("gumbridge",) and (Path(data_dir) / "gumbridge").is_dir():
        files = _files(Path(data_dir), Path("gum", *parts[1:]))
        return [document for file in files for document in _bridged(file, Path(data_dir))]
    return [document for file in _files(data_dir, Path(name)) for document in _read(file)]


def _files(data_dir: str | Path | None, name: Path) -> list[Path]:
    for path in [name] if data_dir is None else [Path(data_dir) / name, name]:
        if files := _files_at(path):
            return files
    if data_dir is None:
        raise InputError(f"{name}: no corpus there; name a corpus file or folder, or a split with --data DIR")
    raise InputError(f"{name}: no such corpus, here or in {data_dir}; check the name, or run 'aforesaid data fetch'")


def _files_at(path: Path) -> list[Path]:
    if path.is_dir():
        return sorted(file for file in path.rglob("*") if file.suffix.lower() in _SUFFIXES and file.is_file())
    if path.exists():
        return [path]
    named = [file for suffix in _SUFFIXES if (file := path.with_name(path.name + suffix)).is_file()]
    genres = SPOKEN_GENRES if path.name == "spoken" else (path.name,)
    prefixes = tuple(f"GUM_{genre}_" for genre in genres)
    return named or sorted(file for file in path.parent.glob("GUM_*.conllu") if file.name.startswith(prefixes))


def _read(file: Path) -> list[Resolution]:
    return parse_clusters(read_text(file), str(file)) if file.suffix == ".jsonl" else read_corpus(file)


def _bridged(file: Path, data_dir: Path) -> list[Resolution]:
    """A document that GUMBridge lacks keeps GUM's own links."""
    links = data_dir / "gumbridge" / file.parent.name / f"{_GUMBRIDGE_NAMES.get(file.stem, file.stem)}.tsv"
    documents = read_corpus(file)
    return [with_gumbridge(each, read_text(links), str(links)) for each in documents] if links.exists() else documents
