"""The shapes of requests, which are checked, and of answers, which only feed the OpenAPI document."""

from typing import Any, Self

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, model_validator

from aforesaid.core.resolution import Bridge, Deixis, Entity, Kind
from aforesaid.rewriting import RewrittenTurn


class _Query(BaseModel):
    model_config = ConfigDict(extra="forbid")  # a misspelt option is refused, never ignored


class ResolveQuery(_Query):
    min_confidence: float = Field(0.0, ge=0, le=1, description="Leave out links that are less likely than this.")
    incremental: bool = Field(False, description="Take one turn at a time, and never look ahead.")


class RewriteQuery(_Query):
    min_confidence: float | None = Field(None, ge=0, le=1, description="Leave less likely links as they were typed.")
    name_speakers: bool = Field(False, description='Replace "I" and "you" too.')
    gloss_deixis: bool = Field(False, description='Add what a "that" stands for, in brackets.')
    gloss_bridging: bool = Field(False, description="Add a bridge's anchor, in brackets.")


class PageQuery(_Query):
    name: str = Field("transcript", min_length=1, max_length=255, description="The file's name.")


class Turn(BaseModel):
    model_config = ConfigDict(extra="allow", allow_inf_nan=False)

    speaker: str | int | None = None
    text: str
    start_time: float | None = None
    end_time: float | None = None
    meta: dict[str, Any] = {}


class LiveTurn(BaseModel):
    speaker: str | None = Field(None, validation_alias=AliasChoices("speaker", "role"))
    text: str = Field(validation_alias=AliasChoices("text", "content"))
    start_time: float | None = None
    end_time: float | None = None


_EXAMPLE: Any = {
    "turns": [{"speaker": "Ana", "text": "I sent the drone in."}, {"speaker": "Ben", "text": "Is it back?"}]
}


class Dialogue(BaseModel):
    """Further keys are read as the command reads them in a JSON file."""

    model_config = ConfigDict(extra="allow", json_schema_extra={"examples": [_EXAMPLE]})

    id: str | int | None = None
    turns: list[Turn]
    meta: dict[str, Any] = {}

    @model_validator(mode="after")
    def _holds_no_options(self) -> Self:
        for key in self.model_extra or ():
            if key in ResolveQuery.model_fields or key in RewriteQuery.model_fields:
                raise ValueError(f"{key} is an option, so it goes in the address as ?{key}=VALUE")
        return self


class _Answer(BaseModel):
    version: int = Field(alias="schema")


class Mention(BaseModel):
    """`start` and `end` count Unicode code points in the turn's text, end exclusive."""

    id: int
    turn: int
    start: int
    end: int
    text: str
    kind: Kind
    entity: int | None
    confidence: float


class Resolution(_Answer):
    id: str
    model: str
    meta: dict[str, Any]
    turns: list[Turn]
    mentions: list[Mention]
    entities: list[Entity]
    deixis: list[Deixis]
    bridging: list[Bridge]


class Rewrites(_Answer):
    id: str
    turns: list[RewrittenTurn]


class Health(BaseModel):
    status: str
    model: str
    version: str


class Problem(_Answer):
    error: str
