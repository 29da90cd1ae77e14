"""The corpus formats by name, and telling them apart."""

import re
import warnings
from collections.abc import Sequence
from pathlib import Path, PurePath

from aforesaid.core.errors import InputError, UsageError
from aforesaid.core.resolution import Resolution
from aforesaid.corpora.reading.conll2012 import parse_conll2012
from aforesaid.corpora.reading.conllua import parse_conllua
from aforesaid.corpora.reading.corefud import parse_corefud
from aforesaid.corpora.writing.conll2012 import write_conll2012
from aforesaid.corpora.writing.conllua import write_conllua
from aforesaid.corpora.writing.corefud import write_corefud
from aforesaid.corpora.writing.sheet import sheets_of

_READERS = {"conllua": parse_conllua, "corefud": parse_corefud, "conll2012": parse_conll2012}
_WRITERS = {"conllua": write_conllua, "corefud": write_corefud, "conll2012": write_conll2012}
FORMATS = tuple(_READERS)
_SAMPLE = 100_000  # characters that detection reads


def detect_format(text: str) -> str | None:
    """Which corpus format `text` has, judged by its opening comments and first row. None if it has none of them."""
    is_document = False
    for line in text[:_SAMPLE].removeprefix("\ufeff").splitlines():
        if re.match(r"#\s*begin document\b", line):
            return "conll2012"
        if re.match(r"#\s*global\.columns\s*=.*\bIDENTITY\b", line):
            return "conllua"
        is_document |= bool(re.match(r"#\s*(newdoc|sent_id|global\.Entity)\b", line))
        if line.strip() and not line.startswith("#"):
            cells = line.split()
            if not re.fullmatch(r"\d+([-.]\d+)?", cells[0]):
                return None
            if line.rstrip().count("\t") == 9 and re.fullmatch(r"_|\d+", line.split("\t")[6]):
                return "corefud"
            if 13 < len(cells) < 16 and (cells[10] == "_" or cells[10].startswith("(EntityID=")):
                return "conllua"
            return None if not is_document else "conllua" if len(cells) > 10 else "corefud"
    return "corefud" if is_document else None


def parse_corpus(text: str, *, name: str, format: str | None = None) -> list[Resolution]:
    """The documents in `text`, with their gold annotation. `name` stands for it in errors and missing ids."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    format = format or detect_format(text)
    if format is None:
        raise InputError(f"{name}: not an annotated corpus; give a CONLLUA, CorefUD or CoNLL-2012 file")
    documents = _READERS[_known(format)](text, name, PurePath(name).stem)
    if not documents:
        raise InputError(f"{name}: no documents there; give a {format} file with at least one")
    return documents


def read_corpus(path: str | Path, *, format: str | None = None) -> list[Resolution]:
    """The documents in one file, with their gold annotation."""
    return parse_corpus(read_text(Path(path)), name=str(path), format=format)


def format_corpus(results: Sequence[Resolution], format: str) -> str:
    """`results` as one corpus file. Turns that have no words of their own are split by our tokeniser."""
    text = "".join(f"{line}\n" for line in _WRITERS[_known(format)](sheets_of(results)))
    if "\0" in text:
        warnings.warn("wrote U+FFFD for each NUL character, which this format cannot hold", stacklevel=2)
    return text.replace("\0", "\ufffd")


def _known(format: str) -> str:
    if format not in FORMATS:
        raise UsageError(f"{format!r} is not a corpus format; choose from {', '.join(FORMATS)}")
    return format


def read_text(path: Path) -> str:
    """The text of a corpus file, which all the formats require to be UTF-8."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: cannot read it ({error.strerror or error}); check the path") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}, byte {error.start}: not UTF-8 text; give a corpus file in that encoding") from error
