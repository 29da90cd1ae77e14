"""Writing outputs whole or not at all."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from aforesaid.core.errors import UsageError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a free path beside `path`. The file or folder made there takes its place if the block succeeds."""
    path = path.resolve()
    draft = path.with_name(f".{path.name[:100]}.{uuid.uuid4().hex[:8]}.part")
    old = draft.with_suffix(".old")
    try:
        yield draft
        if draft.is_dir() and path.is_dir():
            path.rename(old)
        draft.replace(path)
        shutil.rmtree(old, ignore_errors=True)
    except OSError as error:
        raise UsageError(f"{path}: cannot write it ({error.strerror or error}); choose another path") from error
    finally:
        if draft.is_dir():
            shutil.rmtree(draft)
        elif draft.exists():
            draft.unlink()


def write_text(path: Path, text: str) -> None:
    """Write UTF-8 text with its line ends unchanged."""
    with replacing(path) as draft:
        draft.write_bytes(text.encode("utf-8", errors="replace"))
