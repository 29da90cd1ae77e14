"""The shapes of requests, which are checked, and of answers, which only feed the OpenAPI document."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag, create_model, model_validator

from aforesaid.core.errors import UsageError
from aforesaid.core.roster import parse_roster
from aforesaid.rewriting import RewrittenTurn
from aforesaid.rewriting.options import SWITCHES


class _Query(BaseModel):
    model_config = ConfigDict(extra="forbid")  # a misspelt option is refused, never ignored


class _RosterQuery(_Query):
    roster: str | None = Field(None, description='Participants and their other names, as JSON: {"Team 2": ["T2"]}.')

    def options(self, roster: object = None) -> dict[str, Any]:
        """As keywords of the Python API. `roster` is the one in the body, if there is any."""
        if self.roster is not None and roster is not None:
            raise UsageError("there is a roster in the address and another in the body; give one")
        given = roster if self.roster is None else parse_roster(self.roster)
        return self.model_dump(exclude_none=True) | {"roster": given}


class ResolveQuery(_RosterQuery):
    min_confidence: float = Field(0.0, ge=0, le=1, description="Leave out links that are less likely than this.")
    incremental: bool = Field(False, description="Take one turn at a time, and never look ahead.")


_SWITCHES: dict[str, Any] = {name: (bool, Field(False, description=purpose)) for name, purpose in SWITCHES.items()}


class RewriteQuery(create_model("Switches", __base__=_RosterQuery, **_SWITCHES)):  # type: ignore[misc]
    min_confidence: float | None = Field(None, ge=0, le=1, description="Leave less likely links as they were typed.")


class PageQuery(_Query):
    name: str = Field("transcript", min_length=1, max_length=255, description="The file's name.")
    format: str | None = Field(None, description="The transcript's format, if detection fails.")
    encoding: str | None = Field(None, description="Its encoding, if it is not Unicode or Windows-1252.")
    speaker_column: str | None = Field(None, description="A table's column of speakers.")
    text_column: str | None = Field(None, description="A table's column of speech.")
    id_column: str | None = Field(None, description="The column that groups rows into dialogues.")
    as_annotated: bool = Field(False, description="Show a saved result's or a corpus's own links, where it has any.")


class Turn(BaseModel):
    model_config = ConfigDict(extra="allow", allow_inf_nan=False)

    speaker: str | int | None = None
    text: str
    start_time: float | None = None
    end_time: float | None = None
    meta: dict[str, Any] = {}


def _shape(turn: object) -> str:
    return "message" if isinstance(turn, dict) and "text" not in turn and turn.keys() & {"role", "type"} else "turn"


Message = dict[str, Any]  # of OpenAI, Anthropic, Gemini or LangChain, which the reader of files checks
TurnOrMessage = Annotated[Annotated[Turn, Tag("turn")] | Annotated[Message, Tag("message")], Discriminator(_shape)]

_EXAMPLE: Any = {
    "turns": [{"speaker": "Ana", "text": "I sent the drone in."}, {"speaker": "Ben", "text": "Is it back?"}]
}


class Dialogue(BaseModel):
    """It has `turns` or chat `messages`. Further keys are read as the command reads them in a JSON file."""

    model_config = ConfigDict(extra="allow", json_schema_extra={"examples": [_EXAMPLE]})

    id: str | int | None = None
    turns: list[TurnOrMessage] = []
    messages: list[Message] = []
    roster: dict[str, list[str]] | None = Field(None, exclude=True, description="Participants and their other names.")
    meta: dict[str, Any] = {}

    @model_validator(mode="after")
    def _holds_speech(self) -> Self:
        if not self.model_fields_set & {"turns", "messages"}:
            raise ValueError("it has neither turns nor messages")
        return self

    @model_validator(mode="after")
    def _holds_no_options(self) -> Self:
        for key in self.model_extra or ():
            if key in ResolveQuery.model_fields or key in RewriteQuery.model_fields:
                raise ValueError(f"{key} is an option, so it goes in the address as ?{key}=VALUE")
        return self


class _Answer(BaseModel):
    version: int = Field(alias="schema")


class Rewrites(_Answer):
    id: str
    turns: list[RewrittenTurn]


class Health(BaseModel):
    status: str
    model: str
    version: str


class Problem(_Answer):
    error: str
