"""Writing outputs whole or not at all."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from aforesaid.core.errors import UsageError


@contextmanager
def writing(place: Path | str) -> Iterator[None]:
    """Name `place` if the block fails to write, as the system's own error does not. A closed pipe is no failure."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UsageError(f"{place}: cannot write it ({error.strerror or error}); choose another path") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a free path beside `path`. The file or folder made there takes its place if the block succeeds."""
    path = path.resolve()
    draft = path.with_name(f".{path.name[:50]}.{uuid.uuid4().hex[:8]}.part")  # a name has 255 bytes, a letter 4
    old = draft.with_suffix(".old")
    try:
        with writing(path):
            yield draft
            if draft.is_dir() and path.is_dir():
                path.rename(old)
            draft.replace(path)
        shutil.rmtree(old, ignore_errors=True)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        with suppress(OSError):
            draft.unlink()


def write_text(path: Path, text: str) -> None:
    """Write UTF-8 text with its line ends unchanged."""
    with replacing(path) as draft:
        draft.write_bytes(text.encode("utf-8", errors="replace"))
