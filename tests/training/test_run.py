import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoModel

import aforesaid
from aforesaid.core.errors import InputError, UsageError
from aforesaid.core.manifest import SHIPPED, read_manifest
from aforesaid.joint.backends.onnx import OnnxBackend
from aforesaid.joint.backends.torch import TorchBackend
from aforesaid.joint.loading import open_folder
from aforesaid.joint.network.network import TunedNetwork
from aforesaid.joint.network.transformer import Transformer
from aforesaid.joint.windows import Cursor
from aforesaid.training import loop, train
from aforesaid.training.bracketed import read_bracketed
from aforesaid.training.export import dequantised

MEMORISING = "epochs = 2\nhead_rate = 6e-3\nencoder_rate = 2e-3\nvariation = 0\naveraging = 0.5"


def relations(result):
    return (
        [(mention.span, mention.kind, mention.entity) for mention in result.mentions],
        [entity.members for entity in result.entities],
        [(link.mention, link.antecedent) for link in result.deixis],
        [(link.mention, link.anchor) for link in result.bridging],
    )


@pytest.fixture(scope="module", params=["", "frozen_layers = [1, 2]"], ids=["tuned", "frozen"])
def model(request, tmp_path_factory, write_recipe):
    folder = tmp_path_factory.mktemp("run")
    recipe = write_recipe(folder, network=request.param, fitting=MEMORISING, more="passes = 60")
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


def test_only_a_frozen_model_teaches_and_its_labels_reach_the_student(model, tmp_path, write_recipe):
    (tmp_path / "plain.txt").write_text("Ana: I sent the drone in.\nBen: Is it back?\n")
    more = "passes = 0\n[[train]]\ncorpus = 'plain.txt'\nscheme = 'unlabelled'\npasses = 100"
    recipe = write_recipe(tmp_path, top=f"teacher = '{model}'", fitting=MEMORISING, more=more)
    if not read_manifest(model).settings["network"]["frozen_layers"]:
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
    torch.testing.assert_close(*(load_file(each / "heads.safetensors") for each in (resumed, whole)), rtol=0, atol=0)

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


def test_the_shipped_model_reads_alike_once_dequantised():
    folder = SHIPPED / "fast"
    _, settings, subwords = open_folder(folder)
    network = dequantised(folder, TunedNetwork(Transformer(settings.architecture), settings.network.width))
    cursor = Cursor()
    utterances = cursor.read("Ana", [["I", "sent", "the", "drone", "in", "."]], subwords)
    (window,) = cursor.windows(utterances, subwords, size=100, context=0)
    exported, restored = (each.read(window) for each in (OnnxBackend(folder, 1), TorchBackend(network.eval())))
    assert np.corrcoef(exported.words.ravel(), restored.words.ravel())[0, 1] > 0.99
    assert ((exported.span_scores > 0) == (restored.span_scores > 0)).all()
