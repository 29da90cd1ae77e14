"""A recipe from start to end: the documents, the network, the epochs and the model folder."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import torch
from torch import nn

from aforesaid import joint
from aforesaid.core.dialogue import Dialogue
from aforesaid.core.errors import InputError, UsageError
from aforesaid.core.manifest import check_output
from aforesaid.core.resolution import Resolution
from aforesaid.joint.backends.torch import TorchBackend, best_device
from aforesaid.joint.folders import save_model
from aforesaid.joint.network.network import Network
from aforesaid.joint.pairs import MORE_FEATURES
from aforesaid.joint.resolver import JointResolver
from aforesaid.scoring import pronoun_accuracy, score
from aforesaid.training import starting
from aforesaid.training.calibration import calibrated
from aforesaid.training.curriculum import Curriculum
from aforesaid.training.data.completion import completed
from aforesaid.training.data.documents import Document, to_document
from aforesaid.training.data.held_out import read_held_out
from aforesaid.training.data.sources import model_folder, read_excerpts, read_gold, read_source
from aforesaid.training.distillation import Teacher, fitted_adapter
from aforesaid.training.feeds import Feed, feed_of
from aforesaid.training.labelling import resolved
from aforesaid.training.lessons import lessons_of
from aforesaid.training.loop import fit
from aforesaid.training.progress import report
from aforesaid.training.recipe import Recipe, Source
from aforesaid.training.starting import Start
from aforesaid.training.toml import read_recipe

_ADAPTER_SAMPLE = 60  # windows


def run(path: Path, *, data: Path | None, output: Path | None, device: str | None, threads: int | None) -> Path:
    """The checkpoint lies beside the model folder, and so does the cache, which runs there share."""
    recipe, beside = read_recipe(path, Recipe), path.parent
    _check(recipe, path)
    output = (output or Path("runs") / recipe.name).absolute()
    check_output(output)
    if threads is not None:
        torch.set_num_threads(threads)
    torch.manual_seed(recipe.seed)
    cache, where = output.parent / "cache", _device(device)
    dev = {name: read_gold(name, data, beside) for name in recipe.dev}
    held_out = [each for source in recipe.calibrate for each in read_held_out(source, data, beside)]
    teacher = Teacher(model_folder(recipe.teacher, beside), cache, where) if recipe.teacher else None
    documents = [each for source in recipe.train for each in _documents(source, recipe, teacher, data, beside, cache)]

    network, subwords, settings = _start(recipe, beside, documents, where, cache)
    curriculum = Curriculum(documents, subwords, settings.inputs, recipe.fitting)
    feed = feed_of(network, curriculum, cache, adapting=recipe.network.adapter_rank is not None)
    if recipe.start_from is None:
        feed.prepare_new(network)
    adapter = _introduce(teacher, network, feed, has_heads=recipe.start_from is not None) if teacher else nn.Identity()
    del teacher

    def assess(average: Network) -> None:
        _report_dev(JointResolver(TorchBackend(average), subwords, settings), dev)

    checkpoint = output.with_name(f"{output.name}.checkpoint.safetensors")
    weights, graphs = fit(network, feed, recipe, adapter=adapter, checkpoint=checkpoint, assess=assess).export()
    save_model(output, recipe.name, settings, subwords, weights, graphs)
    if held_out:
        settings = replace(settings, decoding=calibrated(joint.load(output, threads=threads), held_out))
        save_model(output, recipe.name, settings, subwords, weights, graphs)
    if dev and (graphs or held_out):
        report("as saved")
        _report_dev(joint.load(output, threads=threads), dev)
    return output


def _check(recipe: Recipe, path: Path) -> None:
    fitting, shape = recipe.fitting, recipe.network
    contexts = (shape.context, shape.live_context, shape.pronoun_context)
    sizes = (shape.recent, shape.pair_width, shape.inner_width, shape.adapter_rank, shape.adapted_from)
    problems = {
        "give either network.encoder or start_from": (shape.encoder is None) == (recipe.start_from is None),
        "a model to start from has its own layers; leave them out": recipe.start_from is not None
        and bool(shape.layers or shape.frozen_layers or shape.packed),
        "adapters need a trained model; give start_from": shape.adapter_rank is not None and recipe.start_from is None,
        "start_share needs start_from, and may be 0 to 1": not 0 <= recipe.start_share <= bool(recipe.start_from),
        "name the frozen_layers of a packed encoder": shape.packed and not shape.frozen_layers,
        "attention_from may be 1 to the last layer": not 1
        <= shape.attention_from
        <= max(shape.layers or 1, *shape.frozen_layers, 1),
        f"more_features may be {', '.join(MORE_FEATURES)}": not set(shape.more_features or ()) <= MORE_FEATURES.keys(),
        "name a corpus under [[train]], with passes above 0": not any(each.passes > 0 for each in recipe.train),
        "an unlabelled corpus needs a teacher": not recipe.teacher
        and any(each.scheme == "unlabelled" for each in recipe.train),
        "epochs, step_subwords, recent, adapter_rank, adapted_from and the widths must be at least 1": any(
            each is not None and each < 1 for each in (fitting.epochs, fitting.step_subwords, *sizes)
        ),
        "window may be 1 to 448, and the contexts 0 to 384": not 0
        < (1 if shape.window is None else shape.window)
        <= 448
        or not all(0 <= (each or 0) <= 384 for each in contexts),
    }
    for remedy, is_wrong in problems.items():
        if is_wrong:
            raise InputError(f"{path}: {remedy}")


def _device(name: str | None) -> torch.device:
    try:
        return torch.zeros(1, device=name).device if name else best_device()
    except (RuntimeError, AssertionError) as error:
        raise UsageError(f"the device {name!r} cannot be used ({str(error).splitlines()[0]}); try cpu") from error


def _documents(
    source: Source, recipe: Recipe, teacher: Teacher | None, data: Path | None, beside: Path, cache: Path
) -> list[Document]:
    if source.scheme == "partial":
        excerpts = read_excerpts(source, data, beside)
        found = resolved([each.dialogue for each in excerpts], model_folder(recipe.finder, beside), cache)
        documents = [completed(result, each.labels, source) for result, each in zip(found, excerpts, strict=True)]
    elif source.scheme == "unlabelled" and teacher:
        return teacher.label(read_source(source, data, beside), source)
    else:
        documents = [to_document(each, source) for each in read_source(source, data, beside)]
    return teacher.hint([each for each in documents if each.words]) if teacher else documents


def _start(recipe: Recipe, beside: Path, documents: list[Document], device: torch.device, cache: Path) -> Start:
    if recipe.start_from is None:
        start = starting.from_pretrained(recipe.network, documents, device, cache)
    else:
        start = starting.from_model(model_folder(recipe.start_from, beside), recipe.network, device)
    if recipe.network.inner_width is not None:
        start = starting.pruned(start, recipe.network.inner_width, documents)
    if recipe.network.adapter_rank is not None:
        start = starting.with_adapters(start, recipe.network.adapter_rank, recipe.network.adapted_from)
    decisions = starting.with_decoding(start.settings.decoding, recipe.decoding)
    return start._replace(settings=replace(start.settings, decoding=decisions, succeeds=recipe.succeeds))


def _introduce(teacher: Teacher, network: Network, feed: Feed, *, has_heads: bool) -> nn.Module:
    """A new network borrows the teacher's heads if they fit it. Any other is compared with it through an adapter."""
    theirs, own = teacher.network.heads.state_dict(), network.heads.state_dict()
    if not has_heads and all(name in theirs and theirs[name].shape == own[name].shape for name in own):
        network.heads.load_state_dict({name: theirs[name] for name in own})
        return nn.Identity()
    course = feed.curriculum
    documents = course.documents[:: 1 + len(course.documents) // _ADAPTER_SAMPLE]
    lessons = [lesson for each in documents for lesson in lessons_of(each, course.subwords, course.inputs)[:1]]
    with torch.no_grad():
        return fitted_adapter(feed.read(network.eval(), lessons)[0], lessons)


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
