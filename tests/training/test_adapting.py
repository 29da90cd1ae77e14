import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

import aforesaid
from aforesaid import Dialogue, Turn
from aforesaid.core import manifest
from aforesaid.core.assembly import assemble
from aforesaid.core.errors import ModelError
from aforesaid.core.manifest import SHIPPED, read_manifest, write_manifest
from aforesaid.joint.folders import open_model, save_adapted
from aforesaid.training.adapting import learner, reading
from aforesaid.training.adapting import run as adapting
from aforesaid.training.adapting.corrections import holding, split, transcripts_of
from aforesaid.training.adapting.storing import with_changes
from aforesaid.training.data.bracketed import read_bracketed

TURNS = [
    ("Ana", "I left the torch next to the ladder, and the rope is in the van."),
    ("Ben", "Is it still there? My sister needs the keys."),
    ("Ana", "She has them. We should check the gate before dark."),
]
OTHER = [("Kim", "Marcus bought a kettle."), ("Lou", "Did he like it?")]


@pytest.fixture(scope="module")
def fast():
    return aforesaid.load(model="fast")


@pytest.fixture(autouse=True)
def short_replay(monkeypatch, tmp_path):
    path = tmp_path / "replay.txt"
    path.write_text("\n\n".join(learner.REPLAY.read_text(encoding="utf-8").split("\n\n")[1::12]), encoding="utf-8")
    monkeypatch.setattr(learner, "REPLAY", path)


def mention(result, text):
    return next(each for each in result.mentions if each.text == text)


def changed(result, text, **changes):
    """As the page leaves a result, once a person has checked one mention."""
    mentions = [
        replace(each, checked=True, **changes) if each == mention(result, text) else each for each in result.mentions
    ]
    return assemble(result.dialogue, mentions, entities=result.entities)


def moved_elsewhere(result):
    """With "it" moved to a thing that the model did not choose, and that thing."""
    things = [mention(result, text) for text in ("the ladder", "the torch")]
    thing = next(each for each in things if each.entity != mention(result, "it").entity)
    return changed(result, "it", entity=thing.entity, kind="referring"), thing.text


def saved(path, *results):
    path.write_text("".join(json.dumps(each.to_dict()) + "\n" for each in results))
    return path


def corefer(result, one, other):
    return mention(result, one).entity == mention(result, other).entity is not None


def parsed(tmp_path, text):
    (tmp_path / "marked.txt").write_text(text)
    return read_bracketed(tmp_path / "marked.txt")[0]


def test_a_moved_link_holds_in_a_small_folder(run, pipeline, tmp_path, request):
    corrected, thing = moved_elsewhere(pipeline.resolve(TURNS))
    (work := tmp_path / "work").mkdir()
    outcome = run("adapt", saved(work / "corrected.json", corrected), "-o", work / "mine")
    assert outcome.code == 0
    assert "before 0% (0 of 1), after 100%" in outcome.out and "too few" in outcome.out
    assert sorted(path.name for path in work.iterdir()) == ["corrected.json", "mine"]
    assert sum(path.stat().st_size for path in (work / "mine").iterdir()) < 10_000_000
    base = read_manifest(work / "mine").base
    assert (f"joint/{base.name}", base.fingerprint) == (pipeline.name, pipeline.resolver.fingerprint)

    adapted = aforesaid.load(model=work / "mine")
    assert adapted.name == f"{pipeline.name}+mine"
    assert corefer(adapted.resolve(TURNS), "it", thing)
    other = adapted.resolve(OTHER)
    assert corefer(other, "he", "Marcus") and corefer(other, "it", "a kettle")

    reason = "whether one correction carries over to a live copy with other speakers depends on the CPU"
    request.applymarker(pytest.mark.xfail(strict=False, raises=AssertionError, reason=reason))
    assert corefer(adapted.resolve([(f"Dr {name}", text) for name, text in TURNS[:2]], incremental=True), "it", thing)


def test_every_kind_of_correction_holds_and_the_folder_adapts_again(run, fast, tmp_path):
    result = fast.resolve(TURNS)
    missed = aforesaid.Mention(99, 2, 24, 29, "check", entity=99, checked=True)
    assert missed.span not in {each.span for each in result.mentions} and corefer(result, "She", "My sister")
    corrected = assemble(result.dialogue, [*result.mentions, missed], entities=result.entities)
    corrected = changed(changed(corrected, "She", entity=100), "them", entity=None, kind="expletive")
    assert run("adapt", saved(tmp_path / "a.jsonl", corrected), "-o", tmp_path / "mine", "--model", "fast").code == 0
    assert not read_manifest(tmp_path / "mine").base.shared

    after = aforesaid.load(model=tmp_path / "mine").resolve(TURNS)
    assert mention(after, "check").kind == "referring" and mention(after, "them").entity is None
    assert after.entities[mention(after, "She").entity].mentions[0] == mention(after, "She").id

    second = saved(tmp_path / "b.jsonl", changed(fast.resolve(OTHER), "he"))
    assert run("adapt", second, "-o", tmp_path / "mine", "--model", tmp_path / "mine").code == 0
    again = aforesaid.load(model=tmp_path / "mine").resolve(TURNS)
    assert again.model == f"{fast.name}+mine" and mention(again, "check").kind == "referring"


def test_enough_corrections_are_held_out_and_those_that_fail_are_named(run, fast, tmp_path, monkeypatch):
    monkeypatch.setattr(adapting, "ENOUGH", 4)
    monkeypatch.setattr(learner, "_MOST_ROUNDS", 1)
    result = fast.resolve(TURNS)
    result = changed(result, "I", entity=mention(result, "My").entity)  # a rule gives "I" to its speaker
    for text in ("the rope", "the keys", "She"):
        result = changed(result, text)
    files = saved(tmp_path / "a.json", result), saved(tmp_path / "b.json", fast.resolve(OTHER))
    outcome = run("adapt", *files, "-o", tmp_path / "mine", "--model", "fast")
    assert "held-out links" in outcome.out and "(1 of 1)" in outcome.out and "too few" not in outcome.out
    assert 'Does not hold: "I"' in outcome.out
    assert "b.json: no link is checked" in outcome.err


def test_unchecked_predictions_are_not_corrections(tmp_path):
    result = parsed(tmp_path, "Ana: [A van]v hit [a gate]g.\nBen: Is [it]g bent? Is [that]v so?")
    assert transcripts_of([result]) == []
    earlier, later = changed(changed(result, "it"), "A van"), changed(result, "it", entity=0)
    [transcript] = transcripts_of([earlier, later])
    assert [(each.mention.text, each.phrases) for each in transcript.corrections] == [("A van", ()), ("it", ((0, 1),))]


@pytest.mark.parametrize(
    ("checked", "answer", "holds"),
    [
        ("[The red van]v hit [a gate]. [It]v stopped.", "The [red van]v hit [a gate]. [It]v stopped.", True),
        ("[The red van]v hit [a gate]. [It]v stopped.", "[The red van]v hit [a gate]v. [It]v stopped.", False),
        ("[The red van]v hit [a gate]. [It]v stopped.", "[The red van] hit [a gate]. It stopped.", False),
        ("[A van] came. [It] hurt.", "[A van] came. [It] hurt.", True),
        ("[A van] came. [It] hurt.", "[A van]v came. [It]v hurt.", False),
        ("[A van] came. [It] hurt.", "[A van] came. [It]0 hurt.", False),
        ("[A van] came. [It]0 rained.", "[A van] came. It rained.", True),
        ("[A van] came. [It]0 rained.", "[A van] came. [It] rained.", False),
        ("[It]A is late.", "[It]A is late.", True),
        ("[It]A is late.", "[It] is late.", False),
    ],
)
def test_when_a_correction_holds(tmp_path, checked, answer, holds):
    [transcript] = transcripts_of([changed(parsed(tmp_path, f"Ana: {checked}"), "It")])
    assert holding(transcript, parsed(tmp_path, f"Ana: {answer}")) == [holds]


def test_held_out_corrections_are_whole_transcripts_and_then_an_end(tmp_path):
    results = [parsed(tmp_path, f"Ana: [A van] hit [a gate] and [{number} cars].") for number in range(4)]
    transcripts = transcripts_of(replace(r, mentions=[replace(m, checked=True) for m in r.mentions]) for r in results)
    kept, held = split(transcripts, 4)
    assert sorted(len(each.corrections) for each in held) == [0, 0, 1, 3]
    assert [a.corrections + b.corrections for a, b in zip(kept, held, strict=True)] == [
        t.corrections for t in transcripts
    ]


def test_only_the_stretch_before_a_correction_is_read(fast, monkeypatch):
    monkeypatch.setattr(reading, "LEAD", 20)
    turns = tuple(Turn(name, text) for name, text in [*TURNS * 12, *OTHER, *TURNS * 12])
    whole = list(fast.resolver.passages(Dialogue("long", turns)))
    [transcript] = transcripts_of([changed(fast.resolver.decode(Dialogue("long", turns), whole), "he")])
    [text] = reading.read([transcript], fast.resolver)
    assert len(text.passages) <= 2 < len(whole) and reading.verdicts([text], fast.resolver) == [True]
    assert any(np.array_equal(text.passages[-1].description.keys, each.description.keys) for each in whole)


def test_a_change_far_below_a_step_survives_in_integer_weights():
    model = open_model(SHIPPED / "fast")

    def matrix(weights):
        return weights["heads.links.query.values"] * weights["heads.links.query.scale"][:, None]

    before = matrix(model.weights())
    change = np.full(before.shape, model.weights()["heads.links.query.scale"].min() / 10)
    after = matrix(with_changes(model, {"heads.links.query.weight": change}).weights())
    assert (after - before).mean() == pytest.approx(change.mean(), rel=0.05)


def test_the_files_that_adapted_folders_leave_out_never_change():
    files = read_manifest(SHIPPED / "accurate").files
    assert files["encoder.safetensors"] == "98c87483eb7662cea1f3011e28b22e004ea8fc6782ab245318c2bff7e88f2e68"
    assert files["subwords.safetensors"] == "217a3be7e96517d3a0ae2e252c864159dd8419e57867a7d37125a04af87e6378"


def test_a_folder_needs_only_the_encoder_of_a_later_release(tmp_path, monkeypatch):
    save_adapted(tmp_path / "mine", "mine", open_model(SHIPPED / "accurate"))
    (later := tmp_path / "later" / "accurate").mkdir(parents=True)
    monkeypatch.setattr(manifest, "SHIPPED", later.parent)
    with pytest.raises(ModelError, match=r"encoder\.safetensors of its base, accurate-.*lacks it"):
        aforesaid.load(model=tmp_path / "mine")
    (later / "encoder.safetensors").symlink_to(SHIPPED / "accurate" / "encoder.safetensors")
    (later / "subwords.safetensors").write_bytes(b"another table")
    with pytest.raises(ModelError, match=r"subwords\.safetensors of its base.*has a different one"):
        aforesaid.load(model=tmp_path / "mine")
    shutil.copy(SHIPPED / "accurate" / "subwords.safetensors", tmp_path / "mine")
    assert corefer(aforesaid.load(model=tmp_path / "mine").resolve(OTHER), "he", "Marcus")


def test_what_cannot_be_adapted_is_refused_before_any_work(run, fast, tmp_path, monkeypatch):
    result = fast.resolve(OTHER)
    corrected, output = saved(tmp_path / "corrected.json", changed(result, "he")), tmp_path / "mine"
    (tmp_path / "talk.txt").write_text("Ana: Hi.\nBen: Hello.")
    assert run("adapt", saved(tmp_path / "plain.json", result), "-o", output).refused("no link is checked")
    assert run("adapt", tmp_path / "talk.txt", "-o", output).refused("talk.txt", "no link is checked")
    assert run("adapt", tmp_path / "absent.json", "-o", output).refused("absent.json")
    assert run("adapt", corrected, "-o", output, "--model", SHIPPED / "wcs").refused("only those of the joint system")
    assert run("adapt", corrected, "-o", tmp_path / "no" / "mine").refused("there is no folder")
    assert run("adapt", corrected, "-o", corrected).refused("holds more than a model")

    (model := tmp_path / "model").mkdir()
    write_manifest(model, system="joint", name="old", settings={})
    assert run("adapt", shutil.copy(corrected, model), "-o", model).refused("holds more than a model")
    monkeypatch.setattr("aforesaid.cli.adapt.SHIPPED", model)
    assert run("adapt", corrected, "-o", model / "accurate").refused("installed models")
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    assert run("adapt", corrected, "-o", output).refused("aforesaid[torch]")
    assert not output.exists()
