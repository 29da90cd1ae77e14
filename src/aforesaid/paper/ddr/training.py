"""Section 2.4.3: fitting the scorer with the triplet margin loss."""

import random
from collections.abc import Sequence

import torch
from torch.nn import functional

from aforesaid.core.errors import InputError
from aforesaid.paper.ddr.resolver import Ddr
from aforesaid.paper.ddr.triplets import Example, examples_in
from aforesaid.paper.resources.cache import Array
from aforesaid.paper.run import Run, descend
from aforesaid.training.progress import report


def fit_ddr(system: Ddr, run: Run) -> float:
    """Returns the percentage of dev triplets whose positive is the nearer."""
    settings, scorer = system.recipe.training, system.network
    train, dev = (_encoded(system, run, splits) for splits in (system.recipe.data.train, system.recipe.data.dev))
    trained = [each for each in scorer.parameters() if each.requires_grad]
    optimizer = torch.optim.AdamW(trained, lr=settings.learning_rate, fused=True)

    def epoch(number: int, generator: random.Random) -> list[float]:
        optimizer.param_groups[0]["lr"] = settings.learning_rate * (1 - number / settings.epochs)
        triplets = [(anchor, positive, generator.choice(negatives)) for anchor, positive, *negatives in train]
        generator.shuffle(triplets)
        count = max(1, len(triplets) // max(2, settings.batch))  # batch normalisation needs two in each
        losses = []
        for start in range(count):
            anchors, positives, negatives = zip(*triplets[start::count], strict=True)
            anchor_vectors, others = scorer(anchors, positives + negatives)
            positive_vectors, negative_vectors = others.chunk(2)
            loss = functional.triplet_margin_loss(anchor_vectors, positive_vectors, negative_vectors, settings.margin)
            losses.append(descend(optimizer, loss))
        return losses

    def accuracy() -> float:
        distances = [scorer.distances(anchor, others) for anchor, *others in dev]
        return 100 * float(torch.cat([each[0] < each[1:] for each in distances]).float().mean())

    return run.fit("scorer", scorer, optimizer, epochs=settings.epochs, train=epoch, score=accuracy)


def _encoded(system: Ddr, run: Run, splits: Sequence[str]) -> list[list[Array]]:
    """For each anaphor, the frozen states of its anchor, its positive and its negatives."""
    negatives = system.recipe.training.negatives
    examples: list[Example] = [each for gold in run.read(splits) for each in examples_in(gold, negatives)]
    if len(examples) < 2:
        raise InputError(f"{', '.join(splits)}: fewer than two cases of discourse deixis; name a corpus that marks it")
    triplets = sum(len(each.negatives) for each in examples)
    report(f"{', '.join(splits)}: {len(examples)} anaphors, {triplets} triplets")
    texts = [(each.anchor, each.positive, *each.negatives) for each in examples]
    states = iter(system.lower_layers.subwords([text for group in texts for text in group]))
    return [[next(states) for _ in group] for group in texts]
