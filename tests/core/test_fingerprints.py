"""Which stored work a model takes for its own, and the revisions that it loads."""

import json
import re
import shutil
from dataclasses import replace

import pytest

import aforesaid
from aforesaid.core.manifest import SHIPPED, Manifest, read_manifest
from aforesaid.core.revisions import REVISIONS, pinned

ROBERTA = "FacebookAI/roberta-base"
MANIFEST = Manifest("joint", "mine-1", {"decoding": {"mention": 0.5}}, {"weights": "abc"})


def test_a_fingerprint_covers_files_settings_and_revisions(monkeypatch):
    variants = [MANIFEST, replace(MANIFEST, files={"weights": "def"}), replace(MANIFEST, settings={"mention": 0.99})]
    fingerprints = {each.fingerprint([ROBERTA]) for each in variants}
    alone = MANIFEST.fingerprint()
    monkeypatch.setitem(REVISIONS, ROBERTA, "0" * 40)
    assert len(fingerprints | {MANIFEST.fingerprint([ROBERTA])}) == 4
    assert MANIFEST.fingerprint() == alone


def test_a_name_may_carry_its_commit_and_a_folder_has_none(tmp_path):
    (tmp_path / "me@home").mkdir()
    assert pinned(ROBERTA) == (ROBERTA, REVISIONS[ROBERTA])
    assert pinned(f"{ROBERTA}@abc") == (ROBERTA, "abc")
    assert pinned(str(tmp_path / "me@home")) == (str(tmp_path / "me@home"), None)


def test_every_model_that_our_weights_and_recipes_name_is_pinned(root):
    text = "".join(path.read_text() for path in [*SHIPPED.glob("*/manifest.json"), *root.glob("recipes/**/*.toml")])
    names = set(re.findall(r'\b(?:encoder|bert|elmo|numberbatch)"?\s*[:=] (?:{\s*"name": )?"(?:table:)?([^"]+)"', text))
    assert ROBERTA in names
    assert [name for name in names if not re.fullmatch("[0-9a-f]{40}", pinned(name)[1] or "")] == []


def test_the_loaders_ask_for_the_pinned_revision(monkeypatch):
    transformers = pytest.importorskip("transformers")
    from aforesaid.joint.network.pretrained import load_tokenizer
    from aforesaid.paper.resources.pretrained import from_hub

    asked = []

    def offline(name, **options):
        asked.append((name, options["revision"]))
        raise OSError("offline")

    monkeypatch.setattr(transformers.AutoTokenizer, "from_pretrained", offline)
    with pytest.raises(aforesaid.ModelError):
        load_tokenizer(ROBERTA)
    with pytest.raises(aforesaid.MissingDependencyError, match=f"--revision {REVISIONS[ROBERTA]}"):
        from_hub("AutoTokenizer", ROBERTA)
    assert asked == [(ROBERTA, REVISIONS[ROBERTA])] * 2


@pytest.fixture
def model(root, tmp_path):
    return shutil.copytree(root / "tests/released/fixtures/models/tuned", tmp_path / "model")


@pytest.fixture
def batch(run, tmp_path):
    (tmp_path / "calls").mkdir()
    (tmp_path / "calls" / "call.txt").write_text("Ana: I sent the drone in.\nBen: Is it back?\n")
    return lambda model: run("batch", tmp_path / "calls", "-o", tmp_path / "out", "--model", model)


def raise_threshold(model):
    manifest = json.loads((model / "manifest.json").read_text())
    manifest["settings"]["decoding"]["mention"] = 0.99
    (model / "manifest.json").write_text(json.dumps(manifest))


def test_a_conversation_is_refused_after_a_change_of_settings(model):
    state = aforesaid.load(model=model).conversation().to_dict()
    raise_threshold(model)
    with pytest.raises(aforesaid.InputError, match="settings differ"):
        aforesaid.load(model=model).conversation(state)


def test_a_batch_is_refused_after_a_change_of_settings(model, batch):
    assert batch(model).code == 0
    raise_threshold(model)
    assert batch(model).refused("made with weights")


def test_a_batch_with_an_earlier_fingerprint_goes_on_and_then_holds_to_the_settings(model, batch, tmp_path):
    batch(model)
    record = tmp_path / "out" / "_settings.json"
    earlier = {"weights": min(read_manifest(model).earlier_fingerprints())}
    record.write_text(json.dumps(json.loads(record.read_text()) | earlier))
    assert batch(model).code == 0
    raise_threshold(model)
    assert batch(model).refused("made with weights")
