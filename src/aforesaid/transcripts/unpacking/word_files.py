"""The text of a Word (.docx) file, which the text formats then read like any other."""

import io
import zipfile
from collections.abc import Iterator

from aforesaid.core.errors import InputError, TooLargeError

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def text_of(data: bytes, name: str, max_bytes: int) -> str:
    """Paragraphs with a blank line between them, and a table's rows as tab-separated lines."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked <= max_bytes:
            return "\n\n".join(_blocks(data))
    except Exception as error:  # zipfile, zlib, lxml and python-docx each have their own ways to fail
        raise InputError(
            f"{name}: it is not a Word (.docx) file, or is damaged; save it again as .docx or plain text"
        ) from error
    raise TooLargeError(f"{name}: it unpacks to more than the limit of {max_bytes / 1e6:g} MB; split it into parts")


def _blocks(data: bytes) -> Iterator[str]:
    import docx

    # Runs are sought at any depth, since tracked insertions and content controls hide them from `Paragraph.text`.
    body = docx.Document(io.BytesIO(data)).element.body
    for block in body.iter(f"{_WORD}p", f"{_WORD}tr"):
        if next(block.iterancestors(f"{_WORD}p", f"{_WORD}tr"), None) is not None:
            continue
        cells = [
            " ".join("".join(run.text for run in part.iter(f"{_WORD}r")) for part in cell.iter(f"{_WORD}p"))
            for cell in block.findall(f"{_WORD}tc") or [block]
        ]
        yield cells[0] if len(cells) == 1 else "\t".join(" ".join(cell.split()) for cell in cells)
