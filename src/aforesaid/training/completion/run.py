"""A completion recipe from start to end. It is resumable between epochs."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save
from torch import Tensor
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from aforesaid import joint
from aforesaid.completion.completer import WEIGHTS, Completer
from aforesaid.completion.network import Network
from aforesaid.completion.settings import Settings, Sizes
from aforesaid.core.files import replacing
from aforesaid.core.manifest import Manifest, check_output, read_manifest, write_manifest
from aforesaid.joint.network.export import trace
from aforesaid.joint.network.integers import arrays_of
from aforesaid.training.checkpoints import restore_checkpoint, save_checkpoint
from aforesaid.training.completion.examples import Example, Source, read_examples
from aforesaid.training.completion.losses import losses_of
from aforesaid.training.completion.trust import fitted_trust
from aforesaid.training.data.sources import located, model_folder
from aforesaid.training.loop import rate_at
from aforesaid.training.progress import Progress, report
from aforesaid.training.toml import read_recipe


@dataclass(frozen=True, kw_only=True)
class Recipe:
    name: str
    train: tuple[Source, ...]
    dev: tuple[Source, ...] = ()  # the confidences are fitted to these
    reads: str = "accurate"  # a joint model with a frozen encoder
    seed: int = 0
    width: int = 160
    layers: int = 2
    dropout: float = 0.2
    epochs: int = 4
    step_turns: int = 12
    rate: float = 1e-3
    weight_decay: float = 0.1
    averaging: float = 0.997


def run(path: Path, data: Path | None, output: Path) -> Path:
    recipe, beside = read_recipe(path, Recipe), path.parent
    check_output(output)
    folder = model_folder(recipe.reads, beside)
    resolver = joint.load(folder)
    cache = output.parent / "cache" / f"seen-{Manifest('', '', files=read_manifest(folder).files).fingerprint()}"

    def examples_of(source: Source) -> list[Example]:
        return read_examples(source, located(source.corpus, data, beside), resolver, cache)

    examples = [each for source in recipe.train for each in examples_of(source)]
    dev = {source.corpus: examples_of(source) for source in recipe.dev}
    torch.manual_seed(recipe.seed)
    words, attention = (part.shape[1] for part in examples[0].given[:2])
    sizes = Sizes(words=words, attention=attention, width=recipe.width, layers=recipe.layers, dropout=recipe.dropout)
    network = Network(sizes)
    sample = torch.from_numpy(np.concatenate([each.given.attention for each in examples[::50]])).float()
    network.mean, network.deviation = sample.mean(dim=0), sample.std(dim=0, correction=0) + 2
    network = _fit(network, examples, dev, recipe, output.with_name(f"{output.name}.checkpoint.safetensors"))
    with replacing(output) as draft:
        draft.mkdir(parents=True)
        (draft / WEIGHTS).write_bytes(save(arrays_of(network.state_dict())))
        for name, graph in _graphs(network, examples[0]).items():
            (draft / f"{name}.onnx").write_bytes(graph)
        settings = Settings(reads=resolver.fingerprint, sizes=sizes)
        write_manifest(draft, system="completion", name=recipe.name, settings=asdict(settings))
        trust = fitted_trust(Completer(resolver, draft), [located(each.corpus, data, beside) for each in recipe.dev])
        write_manifest(draft, system="completion", name=recipe.name, settings=asdict(replace(settings, trust=trust)))
    return output


def _fit(
    network: Network, examples: Sequence[Example], dev: dict[str, list[Example]], recipe: Recipe, checkpoint: Path
) -> Network:
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(recipe.averaging)).eval()
    assert isinstance(average.module, Network)
    optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=recipe.weight_decay, fused=True)
    modules = {"network": network, "average": average}
    for epoch in range(restore_checkpoint(checkpoint, modules, optimizer, recipe=repr(recipe)), recipe.epochs):
        rng = random.Random(f"{recipe.seed} {epoch}")
        torch.manual_seed(rng.getrandbits(32))
        drawn = [each for each in examples for _ in range(int(each.passes + rng.random()))]
        rng.shuffle(drawn)
        with Progress(f"epoch {epoch + 1} of {recipe.epochs}", len(drawn)) as progress:
            for start in range(0, len(drawn), recipe.step_turns):
                step = drawn[start : start + recipe.step_turns]
                optimizer.param_groups[0]["lr"] = recipe.rate * rate_at((epoch + start / len(drawn)) / recipe.epochs)
                torch.autograd.backward(torch.stack([*losses_of(network, step, rng).values()]).sum())
                torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
                optimizer.step()
                optimizer.zero_grad()
                average.update_parameters(network)
                progress.advance(len(step))
        save_checkpoint(checkpoint, modules, optimizer, epochs_done=epoch + 1, recipe=repr(recipe))
        for name, own in dev.items():
            report(f"  {name}: {_mean_losses(average.module, own)}")
    return average.module


@torch.no_grad()
def _mean_losses(network: Network, examples: Sequence[Example]) -> str:
    totals: dict[str, float] = defaultdict(float)
    for example in examples:
        for name, loss in losses_of(network, [example], random.Random(0)).items():
            totals[name] += loss.item() / len(examples)
    return " ".join(f"{name} {total:.3f}" for name, total in sorted(totals.items()))


@torch.no_grad()
def _graphs(network: Network, example: Example) -> dict[str, bytes]:
    def read(words: Tensor, attention: Tensor, traits: Tensor, phrases: Tensor, likeness: Tensor) -> tuple[Tensor, ...]:
        states = network.read(words, attention, traits)
        return states, network.describe(states, phrases, likeness), network.wanted(states)

    given = {name: torch.from_numpy(each) for name, each in example.given._asdict().items()}
    sites = given.pop("sites")
    states, vectors, _ = read(**given)
    return {
        "read": trace(network, read, given),
        "pick": trace(network, network.pick, {"turn": states, "vectors": vectors, "taken": vectors[0]}),
        "place": trace(network, network.place, {"states": states, "sites": sites, "vector": vectors[0]}),
    }
