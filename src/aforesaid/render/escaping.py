"""Keeping users' text as text: what a terminal would obey is spelled out instead."""

import json
import re
from collections.abc import Mapping
from typing import Any

# Control codes but tab and line feed; line separators; marks that reverse the text's direction; lone surrogates.
_OBEYED = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def visible(text: str) -> str:
    r"""Text that is safe to print: an escape character becomes the four characters \x1b."""
    return _OBEYED.sub(lambda match: match.group().encode("unicode_escape").decode(), text)


def one_line(text: str) -> str:
    """Text that is safe to print, with its line breaks and other white space as single spaces."""
    return visible(" ".join(text.split()))


def json_line(value: Mapping[str, Any]) -> str:
    """One line of JSON Lines with its line end. Letters stay readable, and the rest are JSON's own escapes."""
    return _OBEYED.sub(lambda match: f"\\u{ord(match.group()):04x}", json.dumps(value, ensure_ascii=False)) + "\n"
