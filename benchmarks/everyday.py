"""How many short, everyday dialogues does a model get wholly right?

    python benchmarks/everyday.py [FILE] [--model accurate] [--incremental] [--errors]

The file's header explains its marks. A marked phrase must be found with exactly its span, give or take a closing
possessive 's. Phrases without a mark are not judged.
"""

import argparse
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import aforesaid
from aforesaid.core.dialogue import Dialogue, Span, Turn
from aforesaid.core.resolution import Mention, Resolution

SUITE = Path(__file__).with_name("everyday.txt")

_MARKUP = re.compile(r"[\[{}]|\](?P<label>0|>|<[a-z]|[a-z](?:\+[a-z])*)")
_POSSESSIVE = re.compile(r"(?:['’]s|(?<=s)['’])$")


@dataclass(frozen=True)
class Mark:
    """A bracketed phrase, and the label after it."""

    span: Span
    text: str
    label: str

    def __str__(self) -> str:
        return f"[{self.text}]{self.label} in turn {self.span.turn}"


@dataclass(frozen=True)
class Case:
    """A dialogue and its answers. `source` is how the file has it."""

    source: str
    dialogue: Dialogue
    marks: tuple[Mark, ...]
    clauses: tuple[Span, ...]

    @property
    def identity_only(self) -> bool:
        return all(mark.label.isalpha() for mark in self.marks)


def read_cases(text: str) -> list[Case]:
    """Blank lines part the dialogues, and a line that starts with # is a comment."""
    blocks = re.split(r"\n\s*\n", re.sub(r"(?m)^#.*\n?", "", text))
    return [_case(str(number), block.strip()) for number, block in enumerate(filter(str.strip, blocks))]


def _case(name: str, source: str) -> Case:
    turns: list[Turn] = []
    marks: list[Mark] = []
    clauses: list[Span] = []
    for number, line in enumerate(source.splitlines()):
        speaker, marked = line.split(": ", 1)
        text, done = "", 0
        opened: list[int] = []
        for match in _MARKUP.finditer(marked):
            text += marked[done : match.start()]
            done = match.end()
            if match.group() in "[{":
                opened.append(len(text))
                continue
            span = Span(number, opened.pop(), len(text))
            if match["label"]:
                marks.append(Mark(span, text[span.start :], match["label"]))
            else:
                clauses.append(span)
        turns.append(Turn(speaker, text + marked[done:]))
    return Case(source, Dialogue(name, tuple(turns)), tuple(marks), tuple(clauses))


def mistakes(case: Case, result: Resolution) -> Iterator[str]:
    """Each way in which `result` differs from the case's answers."""
    found: dict[Mark, Mention] = {}
    for mark in case.marks:
        mention = _mention_at(mark, result)
        if mention is None:
            yield f"{mark} was not found"
        elif mark.label == "0":
            if mention.entity is not None:
                yield f"{mark} refers to {result.entities[mention.entity].name!r}"
        elif mention.entity is None:
            yield f"{mark} is taken as {mention.kind}"
        else:
            found[mark] = mention

    for first, second in combinations(found, 2):
        together = found[first].entity == found[second].entity
        if first.label == second.label and first.label[0].isalpha():
            if not together:
                yield f"{first} and {second} are apart"
        elif together and first.label + second.label != ">>":
            yield f"{first} and {second} are joined"

    letters = {mark.label: mention.entity for mark, mention in reversed(found.items())}
    for mark, mention in found.items():
        entity = result.entities[mention.entity]
        if "+" in mark.label:
            if set(entity.members) != {letters.get(letter) for letter in mark.label.split("+")}:
                yield f"{mark} has the members {[result.entities[member].name for member in entity.members]}"
        elif mark.label == ">":
            segments = [part for link in result.deixis if link.mention == mention.id for part in link.antecedent]
            if tuple(segment.span for segment in segments) != case.clauses:
                yield f"{mark} points at {[segment.text for segment in segments]}"
        elif mark.label.startswith("<"):
            anchors = [result.mentions[link.anchor] for link in result.bridging if link.mention == mention.id]
            if entity.mentions[0] != mention.id:
                yield f"{mark} is not new, but {entity.name!r}"
            elif [anchor.entity for anchor in anchors] != [letters.get(mark.label[1:], -1)]:
                yield f"{mark} is bridged to {[anchor.text for anchor in anchors]}"


def _mention_at(mark: Mark, result: Resolution) -> Mention | None:
    matches = [
        mention
        for mention in result.mentions
        if (mention.turn, mention.start) == (mark.span.turn, mark.span.start)
        and _POSSESSIVE.sub("", mention.text) == _POSSESSIVE.sub("", mark.text)
    ]
    return min(matches, key=lambda mention: mention.span != mark.span, default=None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", nargs="?", type=Path, default=SUITE)
    parser.add_argument("--model", help="accurate, fast or a model folder")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--incremental", action="store_true", help="resolve a turn at a time")
    parser.add_argument("--errors", action="store_true", help="print each dialogue that has a mistake")
    options = parser.parse_args()

    resolver = aforesaid.load(model=options.model, threads=options.threads)
    outcomes: dict[str, list[bool]] = {"identity only": [], "other relations": [], "all": []}
    for case in read_cases(options.file.read_text(encoding="utf-8")):
        wrong = list(mistakes(case, resolver.resolve(case.dialogue, incremental=options.incremental)))
        outcomes["identity only" if case.identity_only else "other relations"].append(not wrong)
        outcomes["all"].append(not wrong)
        if wrong and options.errors:
            print(case.source, *(f"  ! {mistake}" for mistake in wrong), "", sep="\n")
    for group, right in outcomes.items():
        if right:
            print(f"{group:16}{sum(right):4} of {len(right):3} wholly right  {sum(right) / len(right):6.1%}")


if __name__ == "__main__":
    main()
