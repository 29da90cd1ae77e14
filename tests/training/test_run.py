import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoModel

import aforesaid
from aforesaid.core.errors import InputError, UsageError
from aforesaid.core.manifest import SHIPPED
from aforesaid.joint.architectures import networks
from aforesaid.joint.attention import attention_between
from aforesaid.joint.backends.torch import TorchBackend
from aforesaid.joint.folders import open_model
from aforesaid.joint.network.transformer import Transformer
from aforesaid.training import loop, train
from aforesaid.training.data.bracketed import read_bracketed
from aforesaid.training.data.documents import to_document
from aforesaid.training.feeds import AdapterFeed
from aforesaid.training.lessons import lessons_of
from aforesaid.training.recipe import Source

RECIPES = Path(__file__).parents[2] / "recipes"
MEMORISING = "epochs = 2\nhead_rate = 6e-3\nencoder_rate = 2e-3\nvariation = 0\naveraging = 0.5"
NETWORKS = {
    "tuned": "",
    "frozen": "frozen_layers = [1, 2]",
    "packed": "frozen_layers = [1, 2]\npacked = true\nsyntax = true\nmore_features = ['times_said', 'names']",
}


def relations(result):
    return (
        [(mention.span, mention.kind, mention.entity) for mention in result.mentions],
        [entity.members for entity in result.entities],
        [(link.mention, link.antecedent) for link in result.deixis],
        [(link.mention, link.anchor) for link in result.bridging],
    )


@pytest.fixture(scope="module", params=NETWORKS)
def model(request, tmp_path_factory, write_recipe):
    folder = tmp_path_factory.mktemp("run")
    recipe = write_recipe(folder, network=NETWORKS[request.param], fitting=MEMORISING, more="passes = 60")
    return train(recipe, output=folder / "model", threads=1)


def test_a_model_learns_every_relation_and_loads(model):
    resolver = aforesaid.load(model=model)
    assert resolver.name == "joint/tiny-1"
    for gold in read_bracketed(model.parent / "talk.txt"):
        marked = {mention.span for mention in gold.mentions}
        assert marked <= {mention.span for mention in resolver.resolve(gold.dialogue).mentions}
        assert relations(resolver.resolve(gold.dialogue, mentions=marked)) == relations(gold)


def test_fine_tuning_starts_from_the_models_weights(model, tmp_path, write_recipe):
    still = "epochs = 1\nhead_rate = 1e-7\nencoder_rate = 1e-7"
    tuned = train(write_recipe(tmp_path, top=f"start_from = '{model}'", fitting=still), output=tmp_path / "tuned")
    dialogue = read_bracketed(tmp_path / "talk.txt")[0].dialogue
    before, after = (aforesaid.load(model=each).resolve(dialogue) for each in (model, tuned))
    assert relations(after) == relations(before)


def test_a_share_of_the_starting_weights_is_kept_without_training_again(model, tmp_path, write_recipe, capsys):
    def answers(share):
        top, wild = f"start_from = '{model}'\nstart_share = {share}", "epochs = 1\nhead_rate = 1\nencoder_rate = 1"
        return relations_of(train(write_recipe(tmp_path, top=top, fitting=wild), output=tmp_path / "tuned"))

    def relations_of(folder):
        [gold, *_] = read_bracketed(tmp_path / "talk.txt")
        return relations(aforesaid.load(model=folder).resolve(gold.dialogue))

    assert answers(0) != relations_of(model)
    shutil.rmtree(tmp_path / "tuned")
    assert answers(1) == relations_of(model)
    assert "after epoch 1" in capsys.readouterr().err


def test_adapters_learn_what_the_heads_cannot_and_leave_the_packed_encoder(model, tmp_path, write_recipe):
    top = f"start_from = '{model}'\n[network]\nadapter_rank = 4"
    fitting = "epochs = 1\nhead_rate = 0\nencoder_rate = 2e-2\nvariation = 0\naveraging = 0.5"
    recipe = write_recipe(tmp_path, top=top, fitting=fitting, more="passes = 150")
    (tmp_path / "talk.txt").write_text("Ana: I sent [the drone] in.\nBen: Is [it]0 back?\n")
    if open_model(model).settings.architecture != "packed":
        with pytest.raises(UsageError, match="only the layers of a packed encoder take adapters"):
            train(recipe, output=tmp_path / "adapted")
        return
    adapted = train(recipe, output=tmp_path / "adapted")
    [gold] = read_bracketed(tmp_path / "talk.txt")
    spans = [mention.span for mention in gold.mentions]
    before, after = (aforesaid.load(model=each).resolve(gold.dialogue, mentions=spans) for each in (model, adapted))
    assert (before.mentions[-1].kind, after.mentions[-1].kind) == ("referring", "expletive")
    assert (adapted / "encoder.safetensors").read_bytes() == (model / "encoder.safetensors").read_bytes()


def test_only_a_frozen_model_teaches_and_its_labels_reach_the_student(model, tmp_path, write_recipe):
    (tmp_path / "plain.txt").write_text("Ana: I sent the drone in.\nBen: Is it back?\n")
    more = "passes = 0\n[[train]]\ncorpus = 'plain.txt'\nscheme = 'unlabelled'\npasses = 100"
    recipe = write_recipe(tmp_path, top=f"teacher = '{model}'", fitting=MEMORISING, more=more)
    if open_model(model).settings.architecture == "tuned":
        with pytest.raises(UsageError, match="a teacher must have a frozen encoder"):
            train(recipe, output=tmp_path / "student")
        return
    dialogue = aforesaid.read(tmp_path / "plain.txt")[0]
    taught = aforesaid.load(model=model).resolve(dialogue)
    student = aforesaid.load(model=train(recipe, output=tmp_path / "student"))
    assert taught.mentions
    assert relations(student.resolve(dialogue))[0] == relations(taught)[0]


def test_an_interrupted_run_ends_as_an_unbroken_one(tmp_path, write_recipe, monkeypatch):
    recipe = write_recipe(tmp_path, network="frozen_layers = [2]", more="passes = 3")
    whole = train(recipe, output=tmp_path / "whole")
    save = loop.save_checkpoint

    def save_and_stop(*arguments, **options):
        save(*arguments, **options)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(loop, "save_checkpoint", save_and_stop)
        train(recipe, output=tmp_path / "broken")
    assert not (tmp_path / "broken").exists()
    resumed = train(recipe, output=tmp_path / "broken")
    torch.testing.assert_close(*(load_file(each / "weights.safetensors") for each in (resumed, whole)), rtol=0, atol=0)

    with pytest.raises(InputError, match="from another recipe"):
        train(write_recipe(tmp_path, network="frozen_layers = [1]"), output=tmp_path / "broken")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"fitting": "epoks = 2"}, "unknown key fitting.epoks"),
        ({"fitting": "epochs = 'two'"}, "fitting.epochs is 'two' but must be int"),
        ({"fitting": "epochs = 0"}, "at least 1"),
        ({"network": "window = 900"}, "window may be"),
        ({"network": "layers = 5"}, "has 2 layers"),
        ({"network": "packed = true"}, "name the frozen_layers"),
        ({"network": "more_features = ['luck']"}, "more_features may be"),
        ({"network": "frozen_layers = [2]\ninner_width = 8"}, "only a fine-tuned encoder can be pruned"),
        ({"network": "adapter_rank = 4"}, "adapters need a trained model"),
        ({"more": "passes = 0"}, "passes"),
        ({"more": "[[train]]\ncorpus = 'talk.txt'\nscheme = 'unlabelled'"}, "needs a teacher"),
        ({"more": "[[train]]\ncorpus = 'absent'\nscheme = 'bracketed'"}, "absent: not beside the recipe"),
    ],
)
def test_a_bad_recipe_is_refused(run, tmp_path, write_recipe, change, words):
    assert run("train", write_recipe(tmp_path, **change), "-o", tmp_path / "model").refused(words)


def test_a_folder_of_other_files_is_never_replaced(run, tmp_path, write_recipe):
    assert run("train", write_recipe(tmp_path), "-o", tmp_path).refused("not a model folder")


def test_our_encoder_agrees_with_the_librarys(encoder):
    ours, theirs = Transformer.from_pretrained(str(encoder), None), AutoModel.from_pretrained(encoder).eval()
    windows = [torch.arange(5, 16), torch.arange(20, 24)]
    with torch.no_grad():
        expected = torch.cat([theirs(ids[None]).last_hidden_state[0] for ids in windows])
        torch.testing.assert_close(ours(torch.cat(windows), [11, 4]), expected)


@pytest.mark.parametrize("name", ["fast", "accurate"])
def test_a_shipped_models_graphs_agree_with_its_checkpoint(name):
    model, exported = open_model(SHIPPED / name), aforesaid.load(model=name).resolver
    network = networks(model.settings.architecture).restore(model.settings, model.checkpoint(), torch.device("cpu"))
    dialogue = aforesaid.Dialogue("d", (aforesaid.Turn("Ana", "I sent the drone in. Is it back?"),))
    restored = replace(exported, backend=TorchBackend(network.eval()))
    (ours,), (theirs,) = (each.passages(dialogue) for each in (exported, restored))
    assert ours.ranges == theirs.ranges
    assert np.corrcoef(ours.description.keys.ravel(), theirs.description.keys.ravel())[0, 1] > 0.99
    assert relations(exported.resolve(dialogue)) == relations(restored.resolve(dialogue))


def test_the_encoder_that_adapters_learn_through_agrees_with_the_one_that_ships():
    model = open_model(SHIPPED / "accurate")
    network = networks("packed").restore(model.settings, model.checkpoint(), torch.device("cpu")).eval()
    [gold] = read_bracketed(RECIPES / "dialogues/held-out/radio_1.txt")[:1]
    lesson = lessons_of(to_document(gold, Source(corpus="")), model.subwords, model.settings.inputs)[0]
    with torch.no_grad():
        ours, [pooled] = AdapterFeed(None, network).read(network, [lesson])
        theirs, layers = network.read(lesson.window)
    expected = attention_between(layers, *lesson.subwords, lesson.asking)
    assert np.corrcoef(ours.ravel(), theirs.ravel())[0, 1] > 0.98
    assert np.corrcoef(pooled.values.ravel(), expected.values.ravel())[0, 1] > 0.98


def test_partial_labels_teach_and_held_out_ones_calibrate(model, tmp_path, write_recipe):
    text = "Helen has a car, and Marcus saw the engine. It is back."
    chat = {"id": "a", "turns": [{"speaker": "Ana", "text": text, "links": [[[44, 46], [[0, 10, 15]]]]}]}
    (tmp_path / "chat.jsonl").write_text(json.dumps(chat))
    more = """passes = 20
        [[train]]\ncorpus = 'chat.jsonl'\nscheme = 'partial'\npasses = 40
        [[calibrate]]\ncorpus = 'talk.txt'\nscheme = 'bracketed'"""
    top = f"start_from = '{model}'\nfinder = '{model}'"
    taught = train(write_recipe(tmp_path, top=top, fitting=MEMORISING, more=more), output=tmp_path / "taught")
    car, engine, it = (
        aforesaid.load(model=taught).resolve([("Ana", text)], mentions=[(0, 10, 15), (0, 32, 42), (0, 44, 46)]).mentions
    )
    assert it.entity == car.entity != engine.entity
    decisions = open_model(taught).settings.decoding
    assert decisions.choices["pronoun"] and decisions.confidences["pronoun"]["bias"] > 0
