"""How often do he, she, it and they lead to the right phrase, and how many of their default rewrites are right?

    python benchmarks/pronouns.py --data DIR [--model accurate] [--sets dev|test] [--incremental]

A pronoun counts if its label gives it an earlier full phrase. An edit counts wherever the pronoun has any label, so one
of an empty "it" is wrong, and it is right if it brings a content word of a phrase for the same thing. In the
model-labelled sets only the nearest such phrase is known, so their figures are too low.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import aforesaid
from aforesaid.english.function_words import FUNCTION_WORDS
from aforesaid.english.pronouns import THIRD
from aforesaid.scoring import pronoun_accuracy
from aforesaid.scoring.evaluation import blind
from aforesaid.training.data.held_out import HeldOut, read_held_out
from aforesaid.training.data.sources import read_gold
from aforesaid.training.recipe import Source

RECIPES = Path(__file__).parent.parent / "recipes"
SETS = {
    "dev": {
        "gum/dev/spoken": "gum",
        "codicrac/dev": "codicrac",
        "pronouns/dev.jsonl": "partial",
        "chats/dev.jsonl": "partial",
        "dialogues/held-out": "bracketed",
    },
    "test": dict.fromkeys(["codicrac/test/light", "codicrac/test/persuasion", "codicrac/test/ami"], "codicrac"),
}


def read_set(corpus: str, scheme: str, data: Path) -> list[HeldOut]:
    """GUM is read as raw text, with its own chains."""
    if scheme != "gum":
        return read_held_out(Source(corpus=corpus, scheme=scheme), data, RECIPES)
    return [HeldOut(Source(corpus=corpus), blind(key, raw=True), key) for key in read_gold(corpus, data, RECIPES)]


def content(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W_]+", text.lower()) if word not in FUNCTION_WORDS} - {
        ""
    }


def links(each: HeldOut, result: aforesaid.Resolution) -> Iterator[bool]:
    if each.key is not None:
        yield from (record.outcome == "right" for record in pronoun_accuracy([each.key], [result]).records)
        return
    spans = [each.wording.covered(mention.span) for mention in result.mentions]
    for pronoun, truth in each.truths.items():
        if truth.earlier and each.wording.lowered[pronoun[0]] in THIRD:
            mention = result.mentions[spans.index(pronoun)] if pronoun in spans else None
            chain = () if mention is None or mention.entity is None else result.entities[mention.entity].mentions
            yield each.is_right(truth, [spans[id] for id in chain if id < mention.id])


def wanted_words(each: HeldOut, span: aforesaid.Span) -> set[str] | None:
    """The content words of the phrases for what the pronoun at `span` means, or None if it has no label."""
    if each.key is None:
        truth = each.truths.get(each.wording.covered(span))
        return truth and content(" ".join(" ".join(each.wording.lowered[a : b + 1]) for a, b in truth.earlier))
    key = each.key
    entity = next((mention.entity for mention in key.mentions if mention.span == span), None)
    things = [] if entity is None else [key.entities[id] for id in (entity, *key.entities[entity].members)]
    return content(" ".join(key.mentions[id].text for thing in things for id in thing.mentions))


def edits(each: HeldOut, result: aforesaid.Resolution, **options: float) -> Iterator[bool]:
    pronouns = {(mention.turn, mention.start): mention for mention in result.mentions if mention.text.lower() in THIRD}
    for index, turn in enumerate(aforesaid.rewrite(result, **options)):
        for edit in turn.edits:
            pronoun = pronouns.get((index, edit.start))
            if pronoun and (wanted := wanted_words(each, pronoun.span)) is not None:
                yield bool(content(edit.text) & wanted)


def cell(outcomes: Counter[bool]) -> str:
    return f"{outcomes[True]:,} of {outcomes.total():,} ({100 * outcomes[True] / max(outcomes.total(), 1):.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    parser.add_argument("--model", help="accurate, fast or a model folder")
    parser.add_argument("--sets", choices=SETS, default="test")
    parser.add_argument("--incremental", action="store_true", help="resolve a turn at a time")
    options = parser.parse_args()

    resolver = aforesaid.load(model=options.model)
    print(f"| {resolver.name} | Pronouns right | Edits right |\n|---|---|---|")
    for corpus, scheme in SETS[options.sets].items():
        linked, edited = Counter(), Counter()
        for each in read_set(corpus, scheme, options.data):
            result = resolver.resolve(each.dialogue, incremental=options.incremental)
            linked.update(links(each, result))
            edited.update(edits(each, result))
        print(f"| {corpus} | {cell(linked)} | {cell(edited)} |", flush=True)


if __name__ == "__main__":
    main()
