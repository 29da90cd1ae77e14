"""Dev scores of a joint model under other decoding settings, one change at a time. The recipes' values come from this.

python benchmarks/thresholds.py --data DIR --model fast mention=0.4,0.5 agreement=0,1
"""

import argparse
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

from everyday import SUITE, mistakes, read_cases

from aforesaid.core.manifest import SHIPPED
from aforesaid.core.resolution import Resolution
from aforesaid.corpora import read_split
from aforesaid.joint.backends import Backend, Reading
from aforesaid.joint.loading import load_resolver
from aforesaid.joint.resolver import JointResolver
from aforesaid.joint.windows import Window
from aforesaid.scoring import pronoun_accuracy, score
from aforesaid.scoring.evaluation import blind

CORPORA = ("codicrac/dev/light", "codicrac/dev/persuasion", "codicrac/dev/ami")


class Remembering:
    """A back end that encodes each window once."""

    workers = 1

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self.readings: dict[bytes, Reading] = {}

    def __getattr__(self, name: str) -> Any:
        return getattr(self.backend, name)

    def read(self, window: Window) -> Reading:
        key = window.ids.tobytes() + window.firsts.tobytes() + window.bounds.tobytes()
        if key not in self.readings:
            self.readings[key] = self.backend.read(window)
        return self.readings[key]


def row(resolver: JointResolver, corpora: list[list[Resolution]], speech: list[Resolution]) -> str:
    scores = [score(keys, [resolver.resolve(blind(key)) for key in keys]) for keys in corpora]
    figures = [each.to_dict() for each in scores]
    pronouns = pronoun_accuracy(speech, [resolver.resolve(blind(key, raw=True)) for key in speech])
    cases = read_cases(SUITE.read_text(encoding="utf-8"))
    right = [(case.identity_only, not any(mistakes(case, resolver.resolve(case.dialogue)))) for case in cases]
    columns = {
        "identity": fmean(each.conll() for each in scores),
        **{name.rpartition("/")[2]: each.conll() for name, each in zip(CORPORA, scores, strict=True)},
        "deixis": fmean(each.conll("deixis") for each in scores),
        "bridging": fmean(each["bridging"]["entity"]["f1"] for each in figures),
        "non-referring": fmean(each["non_referring"]["f1"] for each in figures),
        "pronouns": pronouns.share,
        "everyday": 100 * fmean(is_right for identity_only, is_right in right if identity_only),
        "other": 100 * fmean(is_right for identity_only, is_right in right if not identity_only),
    }
    return "  ".join(f"{name} {value:.1f}" for name, value in columns.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("changes", nargs="*", metavar="SETTING=VALUE,VALUE")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--model", default="fast", help="fast, accurate or a model folder")
    options = parser.parse_args()

    resolver = load_resolver(SHIPPED / options.model if options.model in ("fast", "accurate") else Path(options.model))
    resolver = replace(resolver, backend=Remembering(resolver.backend))
    corpora = [read_split(options.data, name) for name in CORPORA]
    speech = read_split(options.data, "gum/dev/spoken")
    print(f"{'as it is':20}", row(resolver, corpora, speech), flush=True)
    for change in options.changes:
        name, _, values = change.partition("=")
        for value in values.split(","):
            settings = replace(resolver.settings, decoding=replace(resolver.settings.decoding, **{name: float(value)}))
            print(f"{f'{name}={value}':20}", row(replace(resolver, settings=settings), corpora, speech), flush=True)


if __name__ == "__main__":
    main()
