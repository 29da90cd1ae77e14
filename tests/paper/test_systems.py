"""Each system from recipe to Resolution, on tiny resources."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import aforesaid
from aforesaid import paper
from aforesaid.core.dialogue import Dialogue, Span, Turn
from aforesaid.core.errors import InputError, MissingDependencyError, ModelError, UsageError
from aforesaid.core.manifest import read_manifest, write_manifest
from aforesaid.corpora import read_corpus
from aforesaid.scoring import score

each_system = pytest.mark.parametrize("system", ["wcs", "m2m", "ddr"])
TALK = [("Ana", "I found lamp."), ("Ben", "That is good. I like it."), ("Ana", "I like lamp.")]


def edited(tiny, tmp_path, system, old, new):
    text = (tiny / f"{system}.toml").read_text()
    assert old in text
    (tmp_path / "recipe.toml").write_text(text.replace(old, new))
    return tmp_path / "recipe.toml"


@pytest.mark.parametrize(("system", "layer"), [("wcs", "identity"), ("m2m", "identity"), ("ddr", "deixis")])
def test_a_system_learns_its_corpus(tiny, trained, system, layer):
    resolver, gold = paper.load(trained(system)), read_corpus(tiny / "corpus.conllua")
    assert score(gold, [resolver.resolve(each.dialogue) for each in gold]).conll(layer) > 85


@pytest.mark.parametrize("system", ["wcs", "m2m"])
def test_raw_text_gets_named_entities(trained, system):
    result = aforesaid.load(model=trained(system)).resolve(TALK)
    speakers = {entity.speaker: entity for entity in result.entities if entity.speaker}
    assert result.model == f"{system}/tiny-1"
    assert [result.mentions[id].turn for id in speakers["Ana"].mentions] == [0, 2]
    assert (speakers["Ben"].name, speakers["Ben"].type) == ("Ben", "person")
    assert all(0 <= mention.confidence <= 1 for mention in result.mentions)


def test_deixis_in_raw_text(trained):
    result = aforesaid.load(model=trained("ddr")).resolve(TALK)
    [link] = result.deixis
    assert (result.mentions[link.mention].text, link.antecedent[0].text) == ("That", "I found lamp.")


@each_system
def test_given_mentions_are_kept_exactly(trained, system):
    spans = [(1, 0, 4), (0, 8, 11), (0, 8, 12), (0, 0, 13)]  # part of a word, the same word, a whole sentence
    result = aforesaid.load(model=trained(system)).resolve(TALK, mentions=spans)
    assert sorted(mention.span for mention in result.mentions) == sorted(spans)


@each_system
def test_odd_dialogues(trained, system):
    resolver = paper.load(trained(system))
    odd = ["", "   ", "um uh", "\u200b \U0001f600 \ud83d", "x" * 5000, "I like it " * 90, "that is " + "s" * 30]
    dialogue = Dialogue("odd", tuple(Turn(None if at % 2 else " ", text) for at, text in enumerate(odd)))
    result = resolver.resolve(dialogue)
    assert all(odd[mention.turn][mention.start : mention.end] == mention.text for mention in result.mentions)
    assert resolver.resolve(Dialogue("none", ())).mentions == ()
    assert resolver.resolve(dialogue, mentions=[]).mentions == ()
    with pytest.raises(InputError, match="covers no word"):
        resolver.resolve(dialogue, mentions=[Span(1, 0, 2)])


@each_system
def test_threads_share_a_resolver_and_leave_nothing_on_disk(trained, system, tmp_path, monkeypatch):
    folder = trained(system)
    monkeypatch.setenv("AFORESAID_CACHE", str(tmp_path / "untouched"))
    pipeline = aforesaid.load(model=folder)
    talks = [TALK, TALK[:2], TALK[::-1], TALK * 2]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(pipeline.resolve, talks)) == [pipeline.resolve(talk) for talk in talks]
    assert not (tmp_path / "untouched").exists()


@pytest.mark.parametrize(("system", "epochs"), [("wcs", "epochs = 4"), ("m2m", "epochs = 6")])
def test_a_resumed_run_gives_the_same_weights(tiny, trained, tmp_path, capsys, system, epochs):
    whole = trained(system)
    paper.train(edited(tiny, tmp_path, system, epochs, "epochs = 2"), data=tiny, output=tmp_path / "model")
    capsys.readouterr()
    paper.train(tiny / f"{system}.toml", data=tiny, output=tmp_path / "model")
    assert "epoch 1 " not in capsys.readouterr().err
    assert read_manifest(tmp_path / "model").files == read_manifest(whole).files


def test_tied_pipelines_halve_the_weights(tiny, trained, tmp_path):
    recipe = edited(tiny, tmp_path, "ddr", "hidden = 8", "tied = true, hidden = 8")
    tied = paper.load(paper.train(recipe, data=tiny, output=tmp_path / "tied")).weights()
    assert 2 * len(tied) == len(paper.load(trained("ddr")).weights())
    assert not any("intermediate" in name for name in tied)


def test_the_manifest_names_the_resources(tiny, trained):
    assert read_manifest(trained("wcs")).settings["resources"]["glove"] == f"file:{tiny.as_posix()}/vectors.txt"


@pytest.mark.parametrize(
    ("old", "new", "error", "message"),
    [
        ("epochs = 4", "epochs = 0", InputError, "epochs is 0"),
        ("channel_width = 8", 'channels = ["colour"]', InputError, "colour"),
        ("channel_width = 8", 'channels = ["position"]', InputError, "no embedding"),
        ('"wcs"', '"joint"', InputError, "wcs, m2m, ddr"),
        ('"file:', '"', InputError, "file:PATH"),
        ("vectors.txt", "absent.txt", MissingDependencyError, "absent.txt"),
        ("/parser", "/absent", MissingDependencyError, "spacy download"),
        ('/bert"\n\n', '/absent"\n\n', MissingDependencyError, "hf download"),
    ],
)
def test_bad_recipes(tiny, tmp_path, old, new, error, message):
    with pytest.raises(error, match=message):
        paper.train(edited(tiny, tmp_path, "wcs", old, new), data=tiny, output=tmp_path / "model")


def test_training_refuses_a_device_and_a_folder_in_use(tiny, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(UsageError, match="would be replaced"):
        paper.train(tiny / "wcs.toml", data=tiny, output=tmp_path)
    with pytest.raises(UsageError, match="cuda"):
        paper.train(tiny / "wcs.toml", data=tiny, device="cuda")


def test_weights_that_do_not_fit_are_refused(tiny, trained, tmp_path):
    folder = shutil.copytree(trained("wcs"), tmp_path / "model")
    shutil.copy(edited(tiny, tmp_path, "wcs", "channel_width = 8", "channel_width = 9"), folder)
    write_manifest(folder, system="wcs", name="tiny-1", settings={})
    with pytest.raises(ModelError, match="do not fit"):
        paper.load(folder)


def test_a_batch_is_refused_after_its_model_changes(run, trained, tmp_path):
    model, calls = shutil.copytree(trained("ddr"), tmp_path / "model"), tmp_path / "calls"
    calls.mkdir()
    (calls / "call.txt").write_text("Ana: I found lamp.\nBen: That is good.\n")
    command = ("batch", calls, "-o", tmp_path / "out", "--model", model)
    assert run(*command).code == 0
    manifest = read_manifest(model)
    (model / "recipe.toml").write_text("seed = 99\n" + (model / "recipe.toml").read_text())
    write_manifest(model, system=manifest.system, name=manifest.name, settings=manifest.settings)
    assert run(*command).refused("made with weights")
