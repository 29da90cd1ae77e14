"""Sections 2.2.2 and 2.3.1: fitting the tagger, and then each pair model on gold mentions."""

import hashlib
import json
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from aforesaid.core.errors import InputError
from aforesaid.core.resolution import Resolution
from aforesaid.core.tokenising import split_words
from aforesaid.paper.document import Document
from aforesaid.paper.m2m.clustering import best_candidates
from aforesaid.paper.m2m.network import PairModel
from aforesaid.paper.m2m.pairs import Pairs
from aforesaid.paper.m2m.resolver import M2m
from aforesaid.paper.m2m.subwords import SubwordVectors, fit_table
from aforesaid.paper.m2m.tagger import TAGS, by_length, tags_of
from aforesaid.paper.run import Run, descend
from aforesaid.scoring import score
from aforesaid.training.progress import report
from aforesaid.transcripts import read_dialogues

_THRESHOLDS = [step / 20 for step in range(1, 19)]
_DISCOUNTS = (1.0, 0.99, 0.97, 0.94, 0.9, 0.8)


class Labelled(NamedTuple):
    vectors: dict[str, Tensor]
    pairs: Pairs
    coreferent: Tensor  # [rows, window]


def fit_m2m(system: M2m, run: Run) -> float:
    """Returns the CoNLL F1 on dev, with tagged mentions."""
    if isinstance(system.fasttext, SubwordVectors):
        system.fasttext.table.copy_(_subword_table(system, run))
    _fit_tagger(system, run)
    dev = run.read(system.recipe.data.dev)
    train_pairs, dev_pairs = _labelled(system, run.read(system.recipe.data.train)), _labelled(system, dev)
    for name in system.models:
        if not (train_pairs[name] and dev_pairs[name]):
            raise InputError(f"data.train or data.dev has no pairs for the {name} model; name a larger corpus")
        _fit_pairs(system, run, name, train_pairs[name], dev_pairs[name])
    conll = score(dev, [system.resolve(gold.dialogue) for gold in dev]).conll()
    report(f"CoNLL F1 on dev: {conll:.2f}")
    return conll


def gold_tags(gold: Resolution) -> list[list[int]]:
    """Only referring mentions are tagged, since nothing later in M2M could drop the others."""
    document = Document(gold.dialogue)
    ranges: list[list[tuple[int, int]]] = [[] for _ in document.utterances]
    for utterance, start, end in (document.phrase(each.span) for each in gold.mentions if each.entity is not None):
        ranges[utterance].append((start, end))
    return [tags_of(each, len(words)) for each, words in zip(ranges, document.sentences, strict=True)]


def tag_f1(system: M2m, corpus: Sequence[Resolution]) -> dict[str, float]:
    """Table 2: the F1 of each tag."""
    true = torch.tensor([tag for gold in corpus for tags in gold_tags(gold) for tag in tags])
    said = torch.tensor([tag for gold in corpus for tags in system.tags(Document(gold.dialogue)) for tag in tags])
    return {
        name: float(
            2 * ((true == tag) & (said == tag)).sum() / ((true == tag).sum() + (said == tag).sum()).clamp(min=1)
        )
        for tag, name in enumerate(TAGS)
    }


def _fit_tagger(system: M2m, run: Run) -> None:
    settings, tagger = system.recipe.tagger, system.tagger
    dev = run.read(settings.data.dev)
    pieces = [
        piece
        for gold in run.read(settings.data.train)
        for states, tags in zip(system.elmo.words(Document(gold.dialogue).sentences), gold_tags(gold), strict=True)
        for piece in zip(*(torch.tensor(each).split(settings.longest_sentence) for each in (states, tags)), strict=True)
    ]
    optimizer = torch.optim.Adam(tagger.parameters(), lr=settings.learning_rate, fused=True)

    def epoch(_: int, generator: random.Random) -> list[float]:
        states, tags = zip(*generator.sample(pieces, len(pieces)), strict=True)
        batches = by_length(states, batch=12)
        generator.shuffle(batches)
        return [
            descend(optimizer, tagger.loss(*(torch.stack([each[row] for row in rows]) for each in (states, tags))))
            for rows in batches
        ]

    def mean_f1() -> float:
        return 100 * fmean(tag_f1(system, dev).values())

    run.fit("tagger", tagger, optimizer, epochs=settings.epochs, train=epoch, score=mean_f1)


def _labelled(system: M2m, corpus: Sequence[Resolution]) -> dict[str, list[Labelled]]:
    labelled: dict[str, list[Labelled]] = {name: [] for name in system.models}
    for gold in corpus:
        document = Document(gold.dialogue)
        if referring := [mention for mention in gold.mentions if mention.entity is not None]:
            phrases = [document.phrase(mention.span) for mention in referring]
            vectors, found = system.pairs(document, system.parser.parse(document.sentences), phrases)
            entities = torch.tensor([*(mention.entity for mention in referring), -1])  # candidate -1 matches nothing
            for name, pairs in found.items():
                coreferent = entities[pairs.candidates] == entities[pairs.mentions, None]
                labelled[name].append(Labelled(vectors, pairs, coreferent))
    return labelled


def _fit_pairs(system: M2m, run: Run, name: str, train: Sequence[Labelled], dev: Sequence[Labelled]) -> None:
    settings, model = system.recipe.training, system.models[name]
    optimizer = torch.optim.Adam(model.parameters(), lr=settings.learning_rate, fused=True)
    batches = [
        Labelled(vectors, pairs.rows(at, at + settings.batch), coreferent[at : at + settings.batch].float())
        for vectors, pairs, coreferent in train
        for at in range(0, len(coreferent), settings.batch)
    ]

    def epoch(_: int, generator: random.Random) -> list[float]:
        return [
            descend(optimizer, functional.binary_cross_entropy(model(vectors, pairs), coreferent))
            for vectors, pairs, coreferent in generator.sample(batches, len(batches))
        ]

    run.fit(name, model, optimizer, epochs=settings.epochs, train=epoch, score=lambda: _tune(model, dev))


def _tune(model: PairModel, dev: Sequence[Labelled]) -> float:
    """Give the model the threshold and discount that make the best links on dev, and return the F1 of those links."""
    probabilities = torch.cat([model(each.vectors, each.pairs) for each in dev])
    coreferent = torch.cat([each.coreferent for each in dev])

    def trials() -> Iterator[tuple[float, float, float]]:
        for discount in _DISCOUNTS:
            scores, columns = best_candidates(probabilities, discount)
            right, wanted = coreferent.gather(1, columns[:, None]).squeeze(1), int(coreferent.any(dim=1).sum())
            for threshold in _THRESHOLDS:
                made = scores >= threshold
                yield 200 * int((made & right).sum()) / max(1, int(made.sum()) + wanted), threshold, discount

    f1, threshold, discount = max(trials())
    model.threshold.fill_(threshold)
    model.discount.fill_(discount)
    return f1


def _subword_table(system: M2m, run: Run) -> Tensor:
    path = (run.data or Path()) / system.recipe.resources.unlabelled
    files = sorted(each for each in path.iterdir() if each.is_file()) if path.is_dir() else [path]
    texts = [turn.text for file in files for dialogue in read_dialogues(file) for turn in dialogue.turns]
    digest = hashlib.sha256(json.dumps(texts).encode()).hexdigest()
    words = ([text[start:end] for start, end in split_words(text)] for text in texts)
    return torch.from_numpy(system.cache.through("subword table", [digest], lambda _: [fit_table(words)])[0])
