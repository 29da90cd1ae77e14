"""Dev scores of a joint model under other thresholds, one change at a time. The recipes' values come from this.

python benchmarks/thresholds.py --data DIR --model fast non_referring=0.4,0.5 unnamed=0.6,0.8
"""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from pronouns import SETS, cell, edits, links, read_set

import aforesaid
from aforesaid.joint.passages import Passage
from aforesaid.joint.resolver import JointResolver
from aforesaid.scoring import score
from aforesaid.training.data.held_out import HeldOut

CORPORA = ("codicrac/dev/light", "codicrac/dev/persuasion", "codicrac/dev/ami")


class Dev:
    """Each dialogue is read once for each threshold of mentions, and only decoded again."""

    def __init__(self, data: Path) -> None:
        sets = dict.fromkeys(CORPORA, "codicrac") | SETS["dev"]
        self.sets = {name: read_set(name, scheme, data) for name, scheme in sets.items() if name != "codicrac/dev"}
        self.passages: dict[tuple[HeldOut, float], list[Passage]] = {}

    def resolve(self, resolver: JointResolver, each: HeldOut) -> aforesaid.Resolution:
        key = each, resolver.settings.decoding.mention
        if key not in self.passages:
            self.passages[key] = list(resolver.passages(each.dialogue))
        return resolver.decode(each.dialogue, self.passages[key])

    def row(self, resolver: JointResolver) -> str:
        results = {name: [self.resolve(resolver, each) for each in own] for name, own in self.sets.items()}
        scores = [score([each.key for each in self.sets[name]], results[name]) for name in CORPORA]
        figures = [each.to_dict() for each in scores]
        pairs = [pair for name, own in self.sets.items() for pair in zip(own, results[name], strict=True)]
        return (
            f"identity {' '.join(f'{each.conll():.1f}' for each in scores)}"
            f"  deixis {fmean(each.conll('deixis') for each in scores):.1f}"
            f"  bridging {fmean(each['bridging']['entity']['f1'] for each in figures):.1f}"
            f"  non-referring {fmean(each['non_referring']['f1'] for each in figures):.1f}"
            f"  pronouns {cell(Counter(right for pair in pairs for right in links(*pair)))}"
            f"  edits {cell(Counter(right for pair in pairs for right in edits(*pair)))}"
        )


def with_threshold(resolver: JointResolver, name: str, value: float) -> JointResolver:
    decoding = replace(resolver.settings.decoding, **{name: value})
    return replace(resolver, settings=replace(resolver.settings, decoding=decoding))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("changes", nargs="*", metavar="THRESHOLD=VALUE,VALUE")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--model", help="accurate, fast or a model folder")
    options = parser.parse_args()

    resolver, dev = aforesaid.load(model=options.model).resolver, Dev(options.data)
    print(f"{'as it is':20}", dev.row(resolver), flush=True)
    for change in options.changes:
        name, _, values = change.partition("=")
        for value in values.split(","):
            print(f"{f'{name}={value}':20}", dev.row(with_threshold(resolver, name, float(value))), flush=True)


if __name__ == "__main__":
    main()
