"""Downloading the corpora that catalogue.toml pins, and laying them out as `read_split` expects."""

import logging
import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from aforesaid.core.errors import InputError, UsageError, require
from aforesaid.core.files import write_text
from aforesaid.corpora.formats import read_text

GITHUB = "https://raw.githubusercontent.com"
CATALOGUE = Path(__file__).with_name("catalogue.toml")
_TIMEOUT = 60  # seconds without an answer


def fetch(data_dir: Path, names: Sequence[str], *, mirror: str, say: Callable[[str], None]) -> None:
    """Fetch the corpora in `names`, or all. A file that is already there with the right sum is not fetched again."""
    corpora = tomllib.loads(CATALOGUE.read_text(encoding="utf-8"))["corpora"]
    if unknown := [name for name in names if name not in corpora]:
        raise UsageError(f"there is no corpus {unknown[0]!r} to fetch; choose from {', '.join(corpora)}")
    if not re.match(r"https?://[^/]", mirror):
        raise UsageError(f"the mirror {mirror!r} is not a web address; start it with https:// or http://")
    require("data", "fetching corpora", "pooch")
    try:
        data_dir.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"{data_dir}: cannot make that folder ({error.strerror}); choose another path") from error
    wanted = {*names, *(need for name in names for need in corpora[name].get("needs", ()))}
    for name, corpus in corpora.items():
        if name in wanted or not names:
            _fetch_corpus(corpus, data_dir, mirror.rstrip("/"))
            say(f"{name} is in {data_dir / name}. Terms: {corpus['terms']}")


def _fetch_corpus(corpus: Mapping[str, Any], data_dir: Path, mirror: str) -> None:
    targets = []
    for source in corpus["sources"]:
        for path, target, digest in source["files"]:
            _download(f"{mirror}/{source['repository']}/{source['commit']}/{path}", data_dir / target, digest)
            targets.append(data_dir / target)
    if "regrouped" in corpus:
        _regroup([path for path in targets if path.parent.name == "downloads"], corpus["regrouped"], data_dir)


def _download(url: str, target: Path, digest: str) -> None:
    import pooch

    pooch.get_logger().setLevel(logging.WARNING)
    try:
        downloader = pooch.HTTPDownloader(timeout=_TIMEOUT)
        pooch.retrieve(url, f"sha256:{digest}", fname=target.name, path=target.parent, downloader=downloader)
    except OSError as error:
        status = getattr(getattr(error, "response", None), "status_code", None)
        if error.filename:
            raise UsageError(f"{target}: cannot write it ({error.strerror}); choose another folder") from error
        cause = f"HTTP {status}" if status else type(error).__name__
        raise InputError(f"{url}: the download failed ({cause}); run the command again, or give --mirror") from error
    except ValueError as error:
        raise InputError(
            f"{url}: its SHA-256 is not the pinned one, so it was not kept; try another --mirror"
        ) from error


def _regroup(files: Sequence[Path], splits: Mapping[str, Sequence[str]], data_dir: Path) -> None:
    """Deal the documents of CONLLUA files out to new files by id, without changing their lines."""
    header = ""
    documents = {}
    for file in files:
        header, *parts = re.split(r"(?m)^(?=# newdoc id = )", read_text(file))
        for part in parts:
            documents[part.partition("\n")[0].partition("=")[2].strip()] = part.rstrip("\n") + "\n\n"
    for target, ids in splits.items():
        if missing := [id for id in ids if id not in documents]:
            raise InputError(f"{target}: no download holds its document {missing[0]}; upgrade aforesaid")
        (data_dir / target).parent.mkdir(parents=True, exist_ok=True)
        write_text(data_dir / target, header + "".join(documents[id] for id in ids))
