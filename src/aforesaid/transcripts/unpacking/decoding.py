"""Bytes as text."""

import re

from aforesaid.core.errors import InputError, UsageError
from aforesaid.transcripts.options import Options

# Given every encoding to choose from, the library takes short Windows-1252 files for something else.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252"]
_CONTROL = re.compile(r"[\x01-\x06\x0e-\x14\x16-\x1a\x1c-\x1f]")


def decoded(data: bytes, name: str, options: Options) -> str:
    """The text in the encoding that the user named, or else in the Unicode or Western one that it has."""
    text = _named(data, name, options.encoding) if options.encoding else _detected(data, name, options)
    head = text[:4096]
    if head.startswith("%PDF") or len(_CONTROL.findall(head)) > 2 + len(head) // 50:
        raise InputError(f"{name}: it is binary or damaged, not text; export the transcript as text, CSV or JSON")
    if "\0" in text:
        line = len(re.findall(r"\r\r\n|\r\n?|\n", text[: text.index("\0")])) + 1
        raise InputError(
            f"{name}, line {line}: it has a NUL character, as binary or damaged files do; "
            "remove it, or export the transcript again as text, CSV or JSON"
        )
    return text


def check_encoding(encoding: str) -> None:
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        raise UsageError(f"there is no text encoding {encoding!r}; give a name such as cp1251 or shift_jis") from None


def _detected(data: bytes, name: str, options: Options) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    if not matches:
        raise InputError(
            f"{name}: it is binary, or does not seem to be UTF-8, UTF-16, UTF-32 or Windows-1252; "
            f"save it as UTF-8, or name its encoding, as in {options.spelled('encoding', 'cp1251')}"
        )
    # The library's own ranking may put garbled Windows-1252 above sound UTF-8.
    return str(min(matches, key=lambda match: match.encoding != "utf_8"))


def _named(data: bytes, name: str, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        place = f"{name}, byte {error.start}" if isinstance(error, UnicodeDecodeError) else name
        raise InputError(f"{place}: it is not {encoding} text; name the encoding that it was saved in") from None
