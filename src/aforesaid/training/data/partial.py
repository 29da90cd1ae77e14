"""Files in which only some pronouns are labelled; recipes/README.md describes their two layouts."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from aforesaid.core.dialogue import Dialogue, Span, Turn
from aforesaid.core.errors import InputError

Answer = Literal["phrase", "clause", "nothing", "unnamed", "no phrase"]  # the last is any of the three before it


class Label(NamedTuple):
    """What a pronoun stands for. A plural has a phrase for each member, and their boundaries are loose."""

    pronoun: Span
    answer: Answer
    antecedents: tuple[Span, ...] = ()


@dataclass(frozen=True)
class LabelledExcerpt:
    dialogue: Dialogue
    labels: tuple[Label, ...]


def read_partial(path: Path, data: Path | None) -> list[LabelledExcerpt]:
    """A line that only points at its dialogue finds it in the `unlabelled` folder of `data`."""

    @cache
    def dialogues(source: str) -> dict[str, Any]:
        file = (data or path.parent) / "unlabelled" / f"{source}.jsonl"
        if not file.is_file():
            raise InputError(f"{path}: its text is in {file}, which is missing; check --data")
        return {record["id"]: record["turns"] for record in map(json.loads, file.read_bytes().splitlines())}

    excerpts = []
    for number, line in enumerate(path.read_bytes().splitlines(), start=1):
        try:
            record = json.loads(line)
            excerpts.append(_pointed(record, dialogues(record["source"])) if "source" in record else _chat(record))
        except InputError:
            raise
        except (ValueError, LookupError, TypeError) as error:
            raise InputError(f"{path}, line {number}: not an excerpt with labels ({error!r}); mend it") from error
    return excerpts


def _pointed(record: Mapping[str, Any], dialogues: Mapping[str, Any]) -> LabelledExcerpt:
    first, end = record["turns"]
    turns = tuple(Turn(turn.get("speaker"), turn["text"]) for turn in dialogues[record["id"]][first:end])

    def span(turn: int, start: int, stop: int) -> Span:
        return Span(turn - first, start, stop)

    labels = tuple(
        Label(span(*pronoun), answer, tuple(span(*each) for each in antecedents))
        for pronoun, answer, *antecedents in record["pronouns"]
        if answer != "unsure"
    )
    return LabelledExcerpt(Dialogue(f"{record['source']}/{record['id']}/{first}", turns), labels)


def _chat(record: Mapping[str, Any]) -> LabelledExcerpt:
    def labels() -> Iterator[Label]:
        for index, turn in enumerate(record["turns"]):
            for pronoun, antecedents in turn.get("links", ()):
                spans = tuple(Span(*each) for each in antecedents)
                yield Label(Span(index, *pronoun), "phrase" if spans else "no phrase", spans)

    turns = tuple(Turn(turn["speaker"], turn["text"]) for turn in record["turns"])
    return LabelledExcerpt(Dialogue(record["id"], turns), tuple(labels()))
