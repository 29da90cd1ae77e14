"""The paper's experiments, each as a Markdown table with the paper's figures in brackets. See docs/paper.md.

python benchmarks/paper.py table-3 --data DIR
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from aforesaid.core.errors import AforesaidError
from aforesaid.core.resolution import Resolution
from aforesaid.corpora import read_split
from aforesaid.paper.catalogue import load_system, new_system
from aforesaid.paper.ddr.heuristics import Scored
from aforesaid.paper.ddr.mention_detection import detect_anaphors
from aforesaid.paper.document import Document
from aforesaid.paper.m2m.tagger import TAGS
from aforesaid.paper.m2m.training import gold_tags, tag_f1
from aforesaid.paper.recipe import Data
from aforesaid.paper.resources.cache import Cache
from aforesaid.paper.run import Run
from aforesaid.paper.wcs.mention_detection import detect_mentions
from aforesaid.paper.wcs.recipe import Channel
from aforesaid.paper.wcs.training import fit_wcs
from aforesaid.scoring import score
from aforesaid.scoring.counts import compare_sets, pooled
from aforesaid.scoring.evaluation import blind
from aforesaid.systems import locate

Table = Iterator[Sequence[str]]

CORPORA = {"LIGHT": "light", "Persuasion": "persuasion", "AMI": "ami"}  # the order of the paper's figures below
TABLE_2 = {"O": ("139,703", 0.99), "B": ("55,947", 0.90), "I": ("136,752", 0.92)}

BARE = {"limit_cluster_size": False, "remove_non_verbal": False, "keep_best": False, "sort_by_distance": False}
LIMITED = BARE | {"limit_cluster_size": True}
EVERY_RULE = dict.fromkeys(BARE, True)
TABLE_3: dict[str, tuple[dict[str, Any], tuple[float, ...]]] = {
    "bare scorer": (BARE, (15.65, 23.36, 13.27)),
    "+ limiting cluster size": (LIMITED, (16.21, 23.82, 12.99)),
    "+ removing non-verbal": (LIMITED | {"remove_non_verbal": True}, (17.11, 26.48, 16.99)),
    "+ sort by distance, N = 3": (EVERY_RULE | {"best": 3}, (21.38, 26.06, 17.36)),
    "+ sort by distance, N = 4": (EVERY_RULE | {"best": 4}, (21.32, 24.31, 17.62)),
    "+ sort by distance, N = 5": (EVERY_RULE | {"best": 5}, (21.85, 23.60, 17.16)),
    "+ sort by distance, N = 6": (EVERY_RULE | {"best": 6}, (20.79, 23.63, 17.22)),
}

GLOVE, BERT, EVERY_CHANNEL = ("glove_head", "glove_span"), ("bert_head", "bert_span"), get_args(Channel)
TABLE_4 = {
    "GloVe head": (GLOVE[:1], 65.09),
    "GloVe span": (GLOVE[1:], 62.79),
    "GloVe head and span": (GLOVE, 66.28),
    "BERT head": (BERT[:1], 64.82),
    "BERT span": (BERT[1:], 66.43),
    "BERT head and span": (BERT, 66.59),
    "GloVe and BERT": (GLOVE + BERT, 66.96),
    "BERT and Numberbatch": ((*BERT, "numberbatch"), 68.08),
    "all but position": (tuple(each for each in EVERY_CHANNEL if each != "position"), 68.13),
    "all": (EVERY_CHANNEL, 70.09),
}
WITHOUT_LIGHT = Data(train=("codicrac/train/persuasion",), dev=("codicrac/dev/persuasion",))


def table_2(system: Any, options: argparse.Namespace) -> Table:
    """The tagger: each tag's count in its training and dev data, and its F1 on dev."""
    data = system.recipe.tagger.data
    train, dev = read(options, *data.train), read(options, *data.dev)
    counts = Counter(TAGS[tag] for gold in train + dev for tags in gold_tags(gold) for tag in tags)
    yield "Tag", "Words", "F1"
    for tag, f1 in tag_f1(system, dev).items():
        yield tag, f"{counts[tag]:,} ({TABLE_2[tag][0]})", beside(f1, TABLE_2[tag][1])


def table_3(system: Any, options: argparse.Namespace) -> Table:
    """DDR's heuristics, added one at a time to the same rankings."""
    corpora = []
    for keys in three_corpora(options):
        documents = [Document(blind(key)) for key in keys]
        corpora.append((keys, [(document, system.rank(document)) for document in documents]))
    yield "Rules", *CORPORA
    for name, (switches, published) in TABLE_3.items():
        rules = replace(system.recipe.decoding, **switches)
        scores = [score(keys, [system.decode(*each, rules) for each in ranked]) for keys, ranked in corpora]
        yield name, *map(beside, (each.conll("deixis") for each in scores), published)
    _, baseline = previous_sentence(system, options)
    yield baseline


def previous_sentence(system: Any, options: argparse.Namespace) -> Table:
    """Table 3's last row, which the paper lacks: each of DDR's anaphors takes the sentence before its own."""
    rules = replace(system.recipe.decoding, **BARE)

    def response(key: Resolution) -> Any:
        document = Document(blind(key))
        anaphors = detect_anaphors(system.parser.parse(document.sentences), rules.anaphors)
        links = {
            each: [Scored((document.whole(each.utterance - 1),), True, 1.0)] for each in anaphors if each.utterance
        }
        return system.decode(document, links, rules)

    scores = [score(keys, [response(key) for key in keys]) for keys in three_corpora(options)]
    yield "Rules", *CORPORA
    yield "the previous sentence, with no scorer", *(f"{each.conll('deixis'):.2f}" for each in scores)


def table_4(system: Any, options: argparse.Namespace) -> Table:
    """WCS with ten sets of channels, each trained without LIGHT and scored on the paper's LIGHT dev set."""
    keys = read(options, "codicrac/train/light", "codicrac/dev/light")
    training = replace(system.recipe.training, epochs=options.epochs or system.recipe.training.epochs)
    yield "Set", "Embeddings", "CoNLL F1"
    for number, (name, (channels, published)) in enumerate(TABLE_4.items(), start=1):
        model = replace(system.recipe.model, channels=channels)
        recipe = replace(system.recipe, data=WITHOUT_LIGHT, model=model, training=training)
        trial: Any = new_system(recipe)
        fit_wcs(trial, Run(recipe, options.data, options.checkpoints / str(number)))
        yield str(number), name, beside(conll(trial, keys), published)


def mention_detection(system: Any, options: argparse.Namespace) -> Table:
    """Section 2.1.2: the exact-span F1 of WCS's rules against all markables, before the referring classifier."""
    figures = []
    for keys in three_corpora(options):
        counts = []
        for key in keys:
            document = Document(blind(key))
            found = detect_mentions(document, system.parser.parse(document.sentences))
            counts.append(compare_sets({document.phrase(mention.span) for mention in key.mentions}, set(found)))
        figures.append(100 * pooled(counts).f1)
    yield "WCS", *CORPORA
    yield "mention F1", *(beside(*pair, digits=1) for pair in zip(figures, (85.6, 81.6, 72.4), strict=True))


def gold_mentions(system: Any, options: argparse.Namespace) -> Table:
    """Section 3.1: WCS on its own mentions and on the corpus's."""
    corpora = three_corpora(options)
    yield "WCS", *CORPORA
    yield "own mentions", *map(beside, (conll(system, keys) for keys in corpora), (64.99, 59.93, 43.93))
    yield "gold mentions", *map(beside, (conll(system, keys, given=True) for keys in corpora), (73.24, 72.06, 56.48))


EXPERIMENTS = {
    "table-2": ("m2m", table_2),
    "table-3": ("ddr", table_3),
    "previous-sentence": ("ddr", previous_sentence),
    "table-4": ("wcs", table_4),
    "mention-detection": ("wcs", mention_detection),
    "gold-mentions": ("wcs", gold_mentions),
}


def read(options: argparse.Namespace, *splits: str) -> list[Resolution]:
    return [key for split in splits for key in read_split(options.data, split)]


def three_corpora(options: argparse.Namespace) -> list[list[Resolution]]:
    return [read(options, f"codicrac/{options.split}/{corpus}") for corpus in CORPORA.values()]


def conll(system: Any, keys: Sequence[Resolution], *, given: bool = False) -> float:
    responses = [
        system.resolve(blind(key), mentions=[mention.span for mention in key.mentions] if given else None)
        for key in keys
    ]
    return score(keys, responses).conll()


def beside(ours: float, published: float, digits: int = 2) -> str:
    return f"{ours:.{digits}f} ({published:.{digits}f})"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("experiment", choices=EXPERIMENTS)
    parser.add_argument("--data", type=Path, default=Path("data"), help="the folder that 'aforesaid data fetch' wrote")
    parser.add_argument("--model", type=Path, help="a model folder, in place of the shipped weights")
    parser.add_argument("--split", choices=("dev", "test"), default="test", help="the paper's figures are for test")
    parser.add_argument("--epochs", type=int, help="for each fit of table-4, in place of the recipe's")
    parser.add_argument("--checkpoints", type=Path, default=Path("runs/table-4"), help="table-4 goes on from these")
    options = parser.parse_args(arguments)
    if options.epochs is not None and options.epochs < 1:
        parser.error(f"--epochs is {options.epochs}; give a whole number from 1 up")
    name, experiment = EXPERIMENTS[options.experiment]
    try:
        system = load_system(locate(name, options.model)[1], Cache(writable=True))
        for number, row in enumerate(experiment(system, options)):
            print("| " + " | ".join(row) + " |" + ("" if number else "\n|" + "---|" * len(row)), flush=True)
    except AforesaidError as error:
        print(error, file=sys.stderr)
        raise SystemExit(2) from error


if __name__ == "__main__":
    main()
