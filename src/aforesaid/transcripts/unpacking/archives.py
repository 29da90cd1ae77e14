"""The files inside a zip archive or a folder, as apps export them."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from aforesaid.core.errors import InputError, TooLargeError

SLACK_DAY = re.compile(r"\d{4}-\d\d-\d\d\.json")
MESSENGER_PART = re.compile(r"message_(\d{1,6})\.json")

# From a thread's own folder, its inbox, the folder of inboxes, and the two above that in Meta's export.
_THREADS = ("", "*/", "*/*/", "messages/*/*/", "*/messages/*/*/")


@dataclass(frozen=True)
class Archive:
    """`sizes` has the unpacked size of each file, by its path inside. Nothing is unpacked until it is read."""

    name: str
    sizes: dict[str, int]
    unpack: Callable[[str], bytes]
    max_bytes: int

    def within_limit(self, members: Iterable[str]) -> list[str]:
        """The members in order, unless they are too large together."""
        chosen = sorted(members)
        if sum(self.sizes[member] for member in chosen) > self.max_bytes:
            raise TooLargeError(
                f"{self.name}: it unpacks to more than the limit of {self.max_bytes / 1e6:g} MB; split it into parts"
            )
        return chosen

    def read(self, member: str) -> bytes:
        try:
            return self.unpack(member)
        except Exception as error:  # zipfile and each of its compressors have their own ways to fail
            raise InputError(
                f"{self.name}/{member}: it is damaged, locked or unreadable; export it again, with no password"
            ) from error


def open_zip(data: bytes, name: str, max_bytes: int) -> Archive:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
        raise InputError(f"{name}: it is a zip archive that is cut off or damaged; export it again") from error
    files = (file for file in archive.infolist() if file.filename and not file.is_dir())
    sizes = {file.filename: file.file_size for file in files if not re.search(r"(?:^|/)\.[^/]*$", file.filename)}
    return Archive(name, sizes, archive.read, max_bytes)


def open_folder(folder: Path, max_bytes: int) -> Archive:
    """The JSON files of a folder and of those just below it, and the parts of Messenger threads further down."""
    files = filter(Path.is_file, [*folder.glob("*.json"), *folder.glob("*/*.json"), *_messenger_parts(folder)])
    sizes = {file.relative_to(folder).as_posix(): file.stat().st_size for file in files}
    return Archive(str(folder), sizes, lambda member: (folder / member).read_bytes(), max_bytes)


def is_export_folder(path: Path) -> bool:
    """Whether it holds Messenger's threads, Slack's file for each day, or a folder of those for each channel."""
    days = (file for pattern in ("*.json", "*/*.json") for file in path.glob(pattern) if SLACK_DAY.fullmatch(file.name))
    return path.is_dir() and (any(days) or any(_messenger_parts(path)))


def _messenger_parts(folder: Path) -> Iterator[Path]:
    files = (file for thread in _THREADS for file in folder.glob(f"{thread}message_*.json"))
    return (file for file in files if MESSENGER_PART.fullmatch(file.name))
