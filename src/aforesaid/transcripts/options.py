"""What the user said about an input, and how a message names those options to them."""

from dataclasses import dataclass
from typing import Literal

Caller = Literal["command", "python", "http"]
Option = Literal["format", "encoding", "speaker_column", "text_column", "id_column"]


@dataclass(frozen=True, kw_only=True)
class Options:
    """None leaves a choice to detection."""

    format: str | None = None
    encoding: str | None = None
    speaker_column: str | None = None
    text_column: str | None = None
    id_column: str | None = None
    caller: Caller = "command"

    @property
    def names_columns(self) -> bool:
        return bool(self.speaker_column or self.text_column or self.id_column)

    def spelled(self, option: Option, value: str = "NAME") -> str:
        """The option as this caller writes it. A value in capitals stands for one of their choice."""
        if self.caller == "python":
            return f"read(..., {option}={value if value.isupper() else repr(value)})"
        if self.caller == "http":
            return f"/v1/page?{option}={value}"
        return f"--{'from' if option == 'format' else option.replace('_', '-')} {value}"
