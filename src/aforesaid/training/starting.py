"""The network that a run starts with: a new one on a pretrained encoder, or one of our models."""

import random
from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import torch

from aforesaid.core.errors import UsageError
from aforesaid.joint.architectures import Name, networks
from aforesaid.joint.folders import open_model
from aforesaid.joint.network.network import Network
from aforesaid.joint.network.plan import Plan
from aforesaid.joint.network.pretrained import load_tokenizer
from aforesaid.joint.settings import Decisions, HandSet, HeadSizes, Inputs, Settings
from aforesaid.joint.windows import Subwords, Window
from aforesaid.training.data.documents import Document
from aforesaid.training.lessons import lessons_of
from aforesaid.training.recipe import Decoding, Shape

T = TypeVar("T", Inputs, HeadSizes, Decisions, HandSet)

_SAMPLE = 9000  # subwords, to which rounding and pruning are fitted


class Start(NamedTuple):
    network: Network
    subwords: Subwords
    settings: Settings[Any]


def from_pretrained(shape: Shape, documents: Sequence[Document], device: torch.device, cache: Path) -> Start:
    name: Name = "packed" if shape.packed else "frozen" if shape.frozen_layers else "tuned"
    inputs, heads = _changed(Inputs(), shape), _changed(HeadSizes(), shape)
    subwords = Subwords(load_tokenizer(str(shape.encoder)), inputs.unread)
    plan = Plan(
        encoder=str(shape.encoder),
        layers=shape.layers,
        read_layers=shape.frozen_layers,
        attention_from=shape.attention_from,
        inputs=inputs,
        heads=heads,
        device=device,
        cache=cache,
        sample=lambda: _sample(documents, subwords, inputs),
    )
    network, encoder = networks(name).start(plan)
    return Start(network, subwords, Settings(architecture=name, encoder=encoder, inputs=inputs, heads=heads))


def from_model(folder: Path, shape: Shape, device: torch.device) -> Start:
    model = open_model(folder)
    settings = replace(
        model.settings, inputs=_changed(model.settings.inputs, shape), heads=_changed(model.settings.heads, shape)
    )
    try:
        network = networks(settings.architecture).restore(settings, model.checkpoint(), device)
    except RuntimeError as error:
        raise UsageError(f"{folder}: its weights do not fit the sizes under [network]; leave those out") from error
    return Start(network, Subwords(model.subwords.tokenizer, settings.inputs.unread), settings)


def pruned(start: Start, inner_width: int, documents: Sequence[Document]) -> Start:
    network, subwords, settings = start
    prune = getattr(networks(settings.architecture), "prune", None)
    if prune is None:
        raise UsageError("only a fine-tuned encoder can be pruned; leave out network.inner_width")
    encoder = prune(network, settings.encoder, inner_width, _sample(documents, subwords, settings.inputs))
    return Start(network, subwords, replace(settings, encoder=encoder))


def with_adapters(start: Start, rank: int, first: int) -> Start:
    network, subwords, settings = start
    add = getattr(networks(settings.architecture), "add_adapters", None)
    if add is None or first > settings.encoder.sizes.layers:
        raise UsageError("only the layers of a packed encoder take adapters; leave out network.adapter_rank")
    return Start(network, subwords, replace(settings, encoder=add(network, settings.encoder, rank, first)))


def with_decoding(decisions: Decisions, decoding: Decoding | None) -> Decisions:
    """A recipe that sets any of the weights by hand gets those in place of learned ones."""
    if decoding is None:
        return decisions
    hand_set = _changed(HandSet(), decoding)
    if hand_set == HandSet() and decisions.hand_set is None:
        return _changed(decisions, decoding)
    return _changed(Decisions(hand_set=hand_set), decoding)


def _changed(settings: T, table: Shape | Decoding) -> T:
    given = {field.name: getattr(table, field.name, None) for field in fields(settings)}
    return replace(settings, **{name: value for name, value in given.items() if value is not None})


def _sample(documents: Sequence[Document], subwords: Subwords, inputs: Inputs) -> list[Window]:
    windows: list[Window] = []
    for document in random.Random(0).sample(documents, len(documents)):
        windows += [lesson.window for lesson in lessons_of(document, subwords, inputs)[:1]]
        if sum(len(window.ids) for window in windows) >= _SAMPLE:
            break
    return windows
