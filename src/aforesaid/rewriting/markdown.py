"""Seeing past the marks in a chatbot's answers."""

import re

BLANK = "\0"

# What opens an item of a list, a heading or a table's row, after its indent. The completion model's weights fix it.
ITEM_MARK = re.compile(
    r"([ \t]*)(?:\#+ +|\*\*)?(?:\d+[.)]|[-*•+] |(?:option|step|day) \d+|\#+ |\|(?![- :|]*$))", re.I | re.M
)

_MARKS = re.compile(
    r"""
    \]\([^)\s]{0,2000}\)?              # a link's address
    | [*`\[\]“”] | ~~
    | (?<!\w)_+ | _+(?!\w)             # emphasis, but not snake_case
    | (?<!\d)" | "(?=[.,;:!?]|$)       # quotation marks, but not inches
    | ^[ \t]*(?:\#+|>|[-+•])[ \t]      # a heading, quotation or bullet
    """,
    re.VERBOSE | re.MULTILINE,
)
_CODE = re.compile(r"```.*?(?:```|\Z)|~~~.*?(?:~~~|\Z)|`[^`\n]+`", re.DOTALL)


def blank_marks(text: str) -> str:
    """The text with BLANK for each character of markup, so that offsets still hold."""
    return _MARKS.sub(lambda mark: BLANK * len(mark.group()), text)


def plain(text: str) -> str:
    """The text on one line, without markup."""
    return " ".join(blank_marks(text).replace(BLANK, "").split())


def code_blocks(text: str) -> list[range]:
    return [code for code in code_ranges(text) if text.startswith(("```", "~~~"), code.start)]


def code_ranges(text: str) -> list[range]:
    """Where the text is code, in which `this` and `it` are no pronouns."""
    return [range(*code.span()) for code in _CODE.finditer(text)]
