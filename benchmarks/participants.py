"""Who speaks to whom, and does one thing stay one entity?

    python benchmarks/participants.py --data DIR [--model accurate] [--incremental] [--transcript FILE --name NAME]

A turn's addressees are right if they are exactly those of its label. A pair of phrases is joined if the mentions that
fit them best are in one entity. A "you" counts if its label is one of three or more speakers. A name's mentions are
those that are only the name, after any article or possessive.

Nothing was chosen on the logs in radio-unseen.jsonl. Keep it so: measure on them, and do not study their mistakes.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations, pairwise
from pathlib import Path
from typing import NamedTuple

import aforesaid
from aforesaid import Dialogue, Resolution, Span, Turn
from aforesaid.english.pronouns import FIRST_PLURAL, FIRST_SINGULAR, SECOND
from aforesaid.training.addressees.labelled import Labelled, read_labelled
from aforesaid.training.data.bracketed import read_bracketed

HERE = Path(__file__).parent
RECIPES = HERE.parent / "recipes"
HELD_OUT_RADIO = sorted(RECIPES.glob("dialogues/held-out/radio_*.txt"))
YOU = {
    "scripted scenes": [RECIPES / "addressees/held-out/scenes.txt", RECIPES / "dialogues/held-out/scenes.txt"],
    "podcasts, meetings and calls": [RECIPES / "addressees/held-out/excerpts.jsonl"],
    "made-up courts and panels": [RECIPES / "addressees/held-out/hearings.txt"],
    "GUM's dev speech": [Path("gum/dev/spoken")],
}

Resolve = Callable[[Dialogue], Resolution]
Pair = tuple[Span, Span]


class Log(NamedTuple):
    labelled: Labelled
    same: list[Pair]
    different: list[Pair]


def listed_logs(name: str) -> Iterator[Log]:
    for number, line in enumerate((HERE / name).read_bytes().splitlines()):
        record = json.loads(line)
        turns = tuple(Turn(turn["speaker"], turn["text"]) for turn in record["turns"])
        to = {index: tuple(turn["to"]) for index, turn in enumerate(record["turns"])}
        same, different = (
            [(span_of(turns, *one), span_of(turns, *other)) for one, other in record[key]]
            for key in ("same", "different")
        )
        yield Log(Labelled(Dialogue(f"radio-{number}", turns), to), same, different)


def span_of(turns: tuple[Turn, ...], turn: int, phrase: str) -> Span:
    return Span(turn, *re.search(rf"\b{re.escape(phrase)}\b", turns[turn].text).span())


def held_out_logs() -> Iterator[Log]:
    """The same: a thing's mentions, each with the next. Different: two stations' "we", and things with one head."""
    for file in HELD_OUT_RADIO:
        for labelled, key in zip(read_labelled(file, Path()), read_bracketed(file), strict=True):
            chains = [[key.mentions[id] for id in entity.mentions] for entity in key.entities if not entity.speaker]
            chains = [[each for each in chain if each.text.lower() not in FIRST_PLURAL | SECOND] for chain in chains]
            same = [(one.span, other.span) for chain in chains for one, other in pairwise(chain)]
            firsts = {}
            for mention in key.mentions:
                word = mention.text.lower().split()[-1]
                if mention.entity is not None and word not in FIRST_SINGULAR | SECOND:
                    head = next((each for each in reversed(mention.text.lower().split()) if not each.isdigit()), word)
                    firsts.setdefault((head, mention.entity), mention.span)
            different = [(a, b) for (one, a), (other, b) in combinations(firsts.items(), 2) if one[0] == other[0]]
            yield Log(labelled, same, different)


def entity_at(result: Resolution, span: Span) -> int | None:
    """That of the mention that overlaps it most."""

    def overlap(other: Span) -> float:
        shared = min(span.end, other.end) - max(span.start, other.start)
        return shared / (max(span.end, other.end) - min(span.start, other.start))

    near = [mention for mention in result.mentions if mention.turn == span.turn and overlap(mention.span) > 0]
    return max(near, key=lambda mention: overlap(mention.span)).entity if near else None


def is_joined(result: Resolution, pair: Pair) -> bool:
    one, other = (entity_at(result, span) for span in pair)
    return one is not None and one == other


def radio(name: str, logs: Iterator[Log], resolve: Resolve) -> Iterator[tuple[str, Counter[bool]]]:
    addressed, joined, apart = Counter(), Counter(), Counter()
    for labelled, same, different in logs:
        result = resolve(labelled.dialogue)
        addressed.update(set(result.addressees[turn]) == labelled.addressees(turn) for turn in labelled.to)
        joined.update(is_joined(result, pair) for pair in same)
        apart.update(not is_joined(result, pair) for pair in different)
    yield f"{name}: turns with the right addressees", addressed
    yield f"{name}: pairs of one thing that are joined", joined
    yield f"{name}: pairs of two things that are apart", apart


def you(labelled: Labelled, resolve: Resolve) -> Iterator[bool]:
    if len(labelled.dialogue.speakers) > 2 and labelled.you:
        result = resolve(labelled.dialogue)
        for span, label in labelled.you.items():
            entity = entity_at(result, span)
            yield entity is not None and result.entities[entity].speaker == label


def together(result: Resolution, name: str) -> Counter[bool]:
    wording = re.compile(rf"(?i)(?:(?:the|an?|that|this|my|our|your) )?{re.escape(name)}(?:['’]s)?")
    entities = Counter(mention.entity for mention in result.mentions if wording.fullmatch(mention.text))
    largest = max((count for entity, count in entities.items() if entity is not None), default=0)
    return Counter({True: largest, False: entities.total() - largest})


def rows(
    resolve: Resolve, data: Path, transcript: Path | None, names: list[str]
) -> Iterator[tuple[str, Counter[bool]]]:
    yield from radio("four radio logs", listed_logs("radio.jsonl"), resolve)
    yield from radio("eight unseen radio logs", listed_logs("radio-unseen.jsonl"), resolve)
    yield from radio("held-out radio logs", held_out_logs(), resolve)
    for name, paths in YOU.items():
        dialogues = [each for path in paths for each in read_labelled(path, data)]
        yield f'"you" in {name}', Counter(right for each in dialogues for right in you(each, resolve))
    if transcript is not None:
        result = resolve(aforesaid.read(transcript)[0])
        yield from ((f'mentions of "{name}" in its largest entity', together(result, name)) for name in names)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    parser.add_argument("--model", help="accurate, fast or a model folder")
    parser.add_argument("--incremental", action="store_true", help="resolve a turn at a time")
    parser.add_argument("--transcript", type=Path, metavar="FILE", help="a long conversation, for --name")
    parser.add_argument("--name", action="append", default=[], help="a name that it often has; may be repeated")
    options = parser.parse_args()

    resolver = aforesaid.load(model=options.model)

    def resolve(dialogue: Dialogue) -> Resolution:
        return resolver.resolve(dialogue, incremental=options.incremental)

    print(f"| {resolver.name} | Right |\n|---|---|")
    for name, outcomes in rows(resolve, options.data, options.transcript, options.name):
        share = 100 * outcomes[True] / max(outcomes.total(), 1)
        print(f"| {name} | {outcomes[True]:,} of {outcomes.total():,} ({share:.1f}) |", flush=True)


if __name__ == "__main__":
    main()
