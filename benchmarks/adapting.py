"""What does `aforesaid adapt` cost, keep and gain? A person's corrections are simulated from labels.

    python benchmarks/adapting.py --data DIR [--model accurate] [--only floors|gains]

floors: 40 pronouns that the model gets wrong in gum/dev/spoken are put right, and the command itself is run and timed.
Its folder resolves those transcripts again, and other speech from recipes/pronouns/dev.jsonl. Only the pronoun is
moved, so it stays wrong by the key where its new entity also holds a later, wrong phrase.

gains: the person goes through CaSiNo's negotiations, and confirms or corrects each pronoun that negotiations.jsonl
labels. The adapted model is judged on the conversations that were not reached. Nobody adds a phrase here, so the
encoder reads each text once.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import aforesaid
from aforesaid import Mention, Resolution, systems
from aforesaid.core.assembly import assemble
from aforesaid.joint.folders import open_model
from aforesaid.scoring import pronoun_accuracy
from aforesaid.scoring.evaluation import blind
from aforesaid.scoring.pronouns import overlap_by_half, pronoun_records
from aforesaid.training.adapting.corrections import Transcript, transcripts_of
from aforesaid.training.adapting.learner import Learner
from aforesaid.training.adapting.reading import read
from aforesaid.training.data.documents import Range
from aforesaid.training.data.held_out import HeldOut, read_held_out
from aforesaid.training.data.sources import read_gold
from aforesaid.training.recipe import Source

HERE = Path(__file__).parent
RECIPES = HERE.parent / "recipes"
OTHER_SPEECH = Source(corpus="pronouns/dev.jsonl", scheme="partial", words=16_000)
NEW_DOMAIN = Source(corpus="negotiations.jsonl", scheme="partial")
MISTAKES = 40
COUNTS = (50, 200, 1000)


class Verdict(NamedTuple):
    words: Range
    mention: Mention | None
    has_phrase: bool
    is_right: bool


def verdicts(labels: HeldOut, result: Resolution) -> Iterator[Verdict]:
    """A pronoun that is labelled with no phrase must get none, and must refer or not as its label says."""
    spans = [labels.wording.covered(mention.span) for mention in result.mentions]
    for words, truth in labels.truths.items():
        mention = result.mentions[spans.index(words)] if words in spans else None
        refers = mention is not None and mention.entity is not None
        chain = [spans[id] for id in result.entities[mention.entity].mentions if id < mention.id] if refers else []
        if truth.earlier:
            yield Verdict(words, mention, True, labels.is_right(truth, chain))
        else:
            yield Verdict(words, mention, False, refers == truth.refers and not any(map(labels.is_full, chain)))


def comparison(labelled: Sequence[HeldOut], before: Iterable[Resolution], after: Iterable[Resolution]) -> list[str]:
    """Two cells: the pronouns that have a phrase, and all of them."""
    pairs = [
        pair
        for labels, old, new in zip(labelled, before, after, strict=True)
        for pair in zip(verdicts(labels, old), verdicts(labels, new), strict=True)
    ]

    def cell(own: list[tuple[Verdict, Verdict]]) -> str:
        old, new = (100 * sum(pair[side].is_right for pair in own) / len(own) for side in (0, 1))
        won, lost = (sum(pair[side].is_right > pair[1 - side].is_right for pair in own) for side in (1, 0))
        return f"{old:.1f} to {new:.1f}, of {len(own):,} (+{won}, -{lost})"

    return [cell([pair for pair in pairs if pair[0].has_phrase]), cell(pairs)]


def with_mistakes_mended(key: Resolution, result: Resolution, most: int) -> tuple[Resolution, list[Mention]]:
    """And the pronouns that were moved, each to the entity of its nearest right phrase. A missed one is added."""
    mentions = {mention.span: mention for mention in result.mentions}
    mistakes = [record for record in pronoun_records(key, result) if record.outcome != "right"][:most]
    for record in mistakes:
        found = [
            each
            for each in mentions.values()
            if each.entity is not None and any(overlap_by_half(each.span, phrase.span) for phrase in record.gold)
        ]
        phrase = max(found, key=lambda each: each.span, default=None)
        if phrase is None:
            phrase = replace(record.gold[-1], entity=len(result.entities) + record.gold[-1].id, checked=True)
        mentions[phrase.span] = phrase
        mentions[record.pronoun.span] = replace(record.pronoun, entity=phrase.entity, checked=True)
    numbered = [replace(mention, id=id) for id, mention in enumerate(mentions.values())]
    return assemble(result.dialogue, numbered, entities=result.entities), [record.pronoun for record in mistakes]


def floors(data: Path, model: str) -> None:
    base = aforesaid.load(model=model)
    keys, results, mended = [], [], set()
    for key in read_gold("gum/dev/spoken", data, RECIPES):
        if len(mended) < MISTAKES:
            result, pronouns = with_mistakes_mended(key, base.resolve(blind(key, raw=True)), MISTAKES - len(mended))
            keys.append(key)
            results.append(result)
            mended |= {(key.id, pronoun.span) for pronoun in pronouns}
    with tempfile.TemporaryDirectory() as scratch:
        corrected, folder = Path(scratch, "corrected.jsonl"), Path(scratch, "mine")
        corrected.write_text("".join(json.dumps(each.to_dict()) + "\n" for each in results), encoding="utf-8")
        command = [sys.executable, "-m", "aforesaid", "adapt", corrected, "-o", folder, "--model", model]
        start = time.monotonic()
        subprocess.run(command, check=True, stdout=sys.stderr)
        seconds, size = time.monotonic() - start, sum(file.stat().st_size for file in folder.iterdir())
        adapted = aforesaid.load(model=folder)

    def right(responses: list[Resolution]) -> int:
        records = pronoun_accuracy(keys, responses).records
        return sum(each.outcome == "right" for each in records if (each.document, each.pronoun.span) in mended)

    holding = right([adapted.resolve(blind(key, raw=True)) for key in keys])
    other = read_held_out(OTHER_SPEECH, data, RECIPES)
    named, every = comparison(other, *([each.resolve(labels.dialogue) for labels in other] for each in (base, adapted)))
    print(f"| {base.name}, {len(mended)} wrong pronouns corrected | |\n|---|---|")
    print(f"| Time | {seconds:.0f} s |\n| Folder | {size / 1e6:.1f} MB |")
    print(f"| Right in the corrected results | {right(results)} |\n| Right when resolved again | {holding} |")
    print(f"| Other speech: pronouns with a phrase | {named} |\n| Other speech: all pronouns | {every} |\n", flush=True)


def reviewed(labels: HeldOut, result: Resolution, most: int) -> tuple[Resolution, int]:
    """With up to `most` pronouns checked, and how many of them changed. One that needs a missed phrase is skipped."""
    mentions, checked, changed = list(result.mentions), 0, 0
    for words, mention, has_phrase, is_right in verdicts(labels, result):
        if mention is None or checked == most:
            continue
        truth = labels.truths[words]
        if is_right:
            entity = mention.entity
        elif not has_phrase:
            entity = len(result.entities) + mention.id if truth.refers else None
        else:
            earlier = [each for each in result.mentions[: mention.id] if each.entity is not None]
            fitting = [each for each in earlier if labels.is_right(truth, [labels.wording.covered(each.span)])]
            if not fitting:
                continue
            entity = fitting[-1].entity
        kind = "other" if entity is None else "referring"
        mentions[mention.id] = replace(mention, entity=entity, kind=kind, checked=True)
        checked, changed = checked + 1, changed + (not is_right)
    return assemble(result.dialogue, mentions, entities=result.entities), changed


def gains(data: Path, model: str) -> None:
    labelled = read_held_out(NEW_DOMAIN, data, HERE)
    random.Random(0).shuffle(labelled)
    learner = Learner(open_model(systems.locate(None, model)[1]))
    texts = read([Transcript(labels.dialogue, labels.wording) for labels in labelled], learner.resolver)
    before = [text.resolved(learner.resolver) for text in texts]
    print("| Checked | Changed | Hold | Unseen pronouns with a phrase | All unseen pronouns |\n|---|---|---|---|---|")
    for count in COUNTS:
        taught, left, changes, reached = [], count, 0, 0
        while left:
            result, changed = reviewed(labelled[reached], before[reached], left)
            for transcript in transcripts_of([result]):
                taught.append(texts[reached].narrowed(transcript))
                left -= len(transcript.corrections)
            changes, reached = changes + changed, reached + 1
        adapted, holding = learner.fit(taught)
        after = [text.resolved(adapted.resolver) for text in adapted.reading(texts[reached:])]
        named, every = comparison(labelled[reached:], before[reached:], after)
        print(f"| {count:,} | {changes} | {sum(holding):,} | {named} | {every} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    parser.add_argument("--model", default="accurate", help="accurate, fast or a model folder")
    parser.add_argument("--only", choices=["floors", "gains"])
    options = parser.parse_args()
    for part in (floors, gains):
        if options.only in (None, part.__name__):
            part(options.data, options.model)


if __name__ == "__main__":
    main()
