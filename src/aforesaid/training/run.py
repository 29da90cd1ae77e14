"""A recipe from start to end: the network, the documents, the epochs and the model folder."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import torch

from aforesaid.core.dialogue import Dialogue
from aforesaid.core.errors import InputError, UsageError
from aforesaid.core.manifest import MANIFEST, SHIPPED
from aforesaid.core.resolution import Resolution
from aforesaid.joint.backends.torch import TorchBackend
from aforesaid.joint.loading import FROZEN_WEIGHTS, load_resolver, open_folder
from aforesaid.joint.network.loading import best_device, load_frozen, new_frozen
from aforesaid.joint.network.network import FrozenNetwork, Network, TunedNetwork
from aforesaid.joint.network.pretrained import load_tokenizer
from aforesaid.joint.network.transformer import Transformer
from aforesaid.joint.resolver import JointResolver
from aforesaid.joint.settings import Settings
from aforesaid.joint.windows import Subwords
from aforesaid.scoring import pronoun_accuracy, score
from aforesaid.training.curriculum import Curriculum
from aforesaid.training.distillation import Teacher
from aforesaid.training.documents import Document, to_document
from aforesaid.training.export import dequantised, write_model
from aforesaid.training.frozen_cache import FrozenCache
from aforesaid.training.loop import fit
from aforesaid.training.progress import report
from aforesaid.training.recipe import Recipe
from aforesaid.training.sources import read_gold, read_source
from aforesaid.training.toml import read_recipe


def run(path: Path, *, data: Path | None, output: Path | None, device: str | None, threads: int | None) -> Path:
    """The checkpoint lies beside the model folder, and so does the cache, which runs there share."""
    recipe = read_recipe(path, Recipe)
    _check(recipe, path)
    output = (output or Path("runs") / recipe.name).absolute()
    if output.exists() and not (output / MANIFEST).exists() and (output.is_file() or any(output.iterdir())):
        raise UsageError(f"{output}: it exists and is not a model folder; choose another output")
    if threads is not None:
        torch.set_num_threads(threads)
    torch.manual_seed(recipe.seed)
    golds = [read_source(source, data, path.parent) for source in recipe.train]
    dev = {name: read_gold(name, data, path.parent) for name in recipe.dev}
    backend, subwords, settings = _start(recipe, path.parent, _device(device))
    network, cache = backend.network, output.parent / "cache"

    documents: list[Document] = []
    teacher = Teacher(_model_folder(recipe.teacher, path.parent), cache) if recipe.teacher else None
    for source, gold in zip(recipe.train, golds, strict=True):
        documents += teacher.teach(gold, source) if teacher else [to_document(each, source) for each in gold]
    if teacher and teacher.resolver.settings.network.width != settings.network.width:
        raise InputError(f"{path}: network.width differs from the teacher's; make them equal")
    if teacher and recipe.start_from is None:
        network.heads.load_state_dict(teacher.backend.network.heads.state_dict())
    del teacher, golds
    curriculum = Curriculum(documents, subwords, settings.network, recipe.fitting)

    frozen = None
    if isinstance(network, FrozenNetwork) and backend.encoder is not None:
        frozen = FrozenCache(backend.encoder, cache / "frozen")
        lessons = [curriculum.fixed(document) for document in documents]
        frozen.fill(lessons)
        if recipe.start_from is None:
            sample = [each[0] for each in lessons[:: 1 + len(lessons) // 200] if each]
            network.reader.mean, network.reader.deviation = frozen.statistics(sample)

    def assess(average: Network) -> None:
        _report_dev(JointResolver(TorchBackend(average, backend.encoder), subwords, settings), dev)

    checkpoint = output.with_name(f"{output.name}.checkpoint.safetensors")
    fitted = fit(network, curriculum, recipe, cache=frozen, checkpoint=checkpoint, assess=assess)
    write_model(output, fitted, subwords, settings, name=recipe.name)
    if dev and isinstance(fitted, TunedNetwork):
        report("in int8, as exported")
        _report_dev(load_resolver(output, threads=threads), dev)
    return output


def _check(recipe: Recipe, path: Path) -> None:
    fitting, network = recipe.fitting, recipe.network
    problems = {
        "give either [network] or start_from": (network is None) == (recipe.start_from is None),
        "name a corpus under [[train]], with passes above 0": not any(each.passes > 0 for each in recipe.train),
        "an unlabelled corpus needs a teacher": not recipe.teacher
        and any(s.scheme == "unlabelled" for s in recipe.train),
        "epochs and step_subwords must be at least 1": min(fitting.epochs, fitting.step_subwords) < 1,
        "window may be 1 to 360, and the contexts 0 to 128": network is not None
        and not (
            0 < network.window <= 360 and all(0 <= each <= 128 for each in (network.context, network.live_context))
        ),
    }
    for remedy, is_wrong in problems.items():
        if is_wrong:
            raise InputError(f"{path}: {remedy}")


def _device(name: str | None) -> torch.device:
    try:
        return torch.zeros(1, device=name).device if name else best_device()
    except (RuntimeError, AssertionError) as error:
        raise UsageError(f"the device {name!r} cannot be used ({str(error).splitlines()[0]}); try cpu") from error


def _model_folder(name: str, beside: Path) -> Path:
    return SHIPPED / name if name in ("fast", "accurate") else beside / name


def _start(recipe: Recipe, beside: Path, device: torch.device) -> tuple[TorchBackend, Subwords, Settings]:
    """The network to train, from a pretrained encoder or from one of our models."""
    if recipe.network is None:
        folder = _model_folder(str(recipe.start_from), beside)
        _, settings, subwords = open_folder(folder)
        if settings.architecture is None:
            backend = load_frozen(folder / FROZEN_WEIGHTS, settings.network, device=device)
        else:
            blank = TunedNetwork(Transformer(settings.architecture), settings.network.width)
            backend = TorchBackend(dequantised(folder, blank).to(device))
    else:
        settings, subwords = Settings(network=recipe.network), Subwords(load_tokenizer(recipe.network.encoder))
        if recipe.network.frozen_layers:
            backend = new_frozen(recipe.network, device)
        else:
            encoder = Transformer.from_pretrained(recipe.network.encoder, recipe.network.layers)
            settings = replace(settings, architecture=encoder.sizes)
            backend = TorchBackend(TunedNetwork(encoder, recipe.network.width).to(device))
    return backend, subwords, replace(settings, decoding=recipe.decoding or settings.decoding)


def _report_dev(resolver: JointResolver, dev: Mapping[str, list[Resolution]]) -> None:
    for name, keys in dev.items():
        responses = [resolver.resolve(Dialogue(key.id, key.turns)) for key in keys]
        scores = score(keys, responses)
        figures = scores.to_dict()
        report(
            f"  {name}: identity {scores.conll():.1f}, mentions {figures['mentions']['f1']:.1f},"
            f" pronouns {pronoun_accuracy(keys, responses).share:.1f}, deixis {scores.conll('deixis'):.1f},"
            f" bridging {figures['bridging']['entity']['f1']:.1f}, non-referring {figures['non_referring']['f1']:.1f}"
        )
