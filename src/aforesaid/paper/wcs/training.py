"""Section 2.1.4: the three losses, an update after each decision, and teacher forcing."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from aforesaid.core.errors import InputError
from aforesaid.core.resolution import Mention, Resolution
from aforesaid.paper.document import Document, in_text_order
from aforesaid.paper.run import Run, descend
from aforesaid.paper.wcs.animacy import class_of
from aforesaid.paper.wcs.clustering import Clustering
from aforesaid.paper.wcs.features import Features
from aforesaid.paper.wcs.mention_detection import detect_mentions
from aforesaid.paper.wcs.network import DETECTED, GIVEN
from aforesaid.paper.wcs.resolver import Wcs
from aforesaid.scoring import score

_ANIMACY_EPOCHS = 4


@dataclass(frozen=True)
class Labelled:
    """A document's gold and detected mentions together. `gold` is None for one that only the rules found."""

    features: Features
    gold: Sequence[Mention | None]
    detected: Sequence[bool]

    def entity(self, mention: int) -> int | None:
        gold = self.gold[mention]
        return None if gold is None else gold.entity


def fit_wcs(system: Wcs, run: Run) -> float:
    """Returns the CoNLL F1 on dev, with detected mentions."""
    train, dev = run.read(system.recipe.data.train), run.read(system.recipe.data.dev)
    documents = [_labelled(system, gold) for gold in train if gold.mentions]
    _fit_animacy(system, run, documents, [_labelled(system, gold) for gold in dev if gold.mentions])
    network, settings = system.network, system.recipe.training
    optimizer = torch.optim.Adam(network.parameters(), lr=settings.learning_rate, fused=True)

    def epoch(_: int, generator: random.Random) -> list[float]:
        shuffled = generator.sample(documents, len(documents))
        return [descend(optimizer, loss) for document in shuffled for loss in _losses(system, document, generator)]

    def conll() -> float:
        return score(dev, [system.resolve(gold.dialogue) for gold in dev]).conll()

    return run.fit("workspace", network, optimizer, epochs=settings.epochs, train=epoch, score=conll)


def coreferent_shares(entity: int, clusters: Sequence[Sequence[int | None]]) -> Tensor:
    """For each cluster, given as its members' entities, the share that are `entity`; before them, the singleton's.

    Starting a cluster is right in so far as the best cluster is not.
    """
    shares = [cluster.count(entity) / len(cluster) for cluster in clusters]
    return torch.tensor([1 - max(shares, default=0.0), *shares])


def clustering_loss(log_probabilities: Tensor, shares: Tensor) -> Tensor:
    """Cross-entropy against the gold clusters."""
    return -(log_probabilities @ shares) / shares.sum()


def coherence_loss(log_probabilities: Tensor, shares: Tensor) -> Tensor:
    """The expected share of strangers in the cluster that the mention joins."""
    return log_probabilities[1:].exp() @ (1 - shares[1:])


def _losses(system: Wcs, document: Labelled, generator: random.Random) -> Iterator[Tensor]:
    """A loss for each mention. The next is worked out only when asked for, so it sees the update between."""
    features = document.features
    clustering = Clustering(system.network, features, system.recipe.model)
    for mention, gold in enumerate(document.gold):
        entity = document.entity(mention)
        outputs = [each for each, seen in ((GIVEN, gold), (DETECTED, document.detected[mention])) if seen]
        logits = system.network.referring(features.referring[mention])[outputs]
        loss = functional.binary_cross_entropy_with_logits(logits, torch.full_like(logits, entity is not None))
        if entity is not None:
            clusters, log_probabilities = clustering.options(mention)
            shares = coreferent_shares(entity, [[document.entity(m) for m in each.members] for each in clusters])
            loss = loss + clustering_loss(log_probabilities, shares) + coherence_loss(log_probabilities, shares)
            forced = generator.random() < system.recipe.training.teacher_forcing
            slot = int((shares if forced else log_probabilities).argmax())
            clustering.workspace.add(mention, clusters[slot - 1] if slot else None)
        yield loss


def _labelled(system: Wcs, gold: Resolution) -> Labelled:
    document = Document(gold.dialogue)
    parses = system.parser.parse(document.sentences)
    marked = {document.phrase(mention.span): mention for mention in gold.mentions}
    detected = set(detect_mentions(document, parses))
    phrases = sorted(detected | marked.keys(), key=in_text_order)
    features = system.extractor.extract(document, parses, phrases)
    return Labelled(features, [marked.get(each) for each in phrases], [each in detected for each in phrases])


def _fit_animacy(system: Wcs, run: Run, train: Sequence[Labelled], dev: Sequence[Labelled]) -> None:
    classifier = system.network.animacy
    (inputs, classes), held_out = _typed(train, "data.train"), _typed(dev, "data.dev")
    optimizer = torch.optim.Adam(classifier.parameters(), lr=0.03)

    def epoch(_: int, __: random.Random) -> list[float]:
        batches = torch.randperm(len(classes)).split(64)
        return [descend(optimizer, functional.cross_entropy(classifier(inputs[at]), classes[at])) for at in batches]

    run.fit(
        "animacy",
        classifier,
        optimizer,
        epochs=_ANIMACY_EPOCHS,
        train=epoch,
        score=lambda: classifier.accuracy(*held_out),
    )
    optimizer.zero_grad()


def _typed(documents: Sequence[Labelled], key: str) -> tuple[Tensor, Tensor]:
    """The animacy classifier's input and class for each gold mention that has a type."""
    typed = [
        (document.features.animacy[mention], found)
        for document in documents
        for mention, gold in enumerate(document.gold)
        if gold is not None and (found := class_of(gold.annotation.get("type"))) is not None
    ]
    if not typed:
        raise InputError(
            f"{key}: no mention has an entity type, which WCS learns animacy from; add a corpus with types"
        )
    inputs, classes = zip(*typed, strict=True)
    return torch.stack(inputs), torch.tensor(classes)
