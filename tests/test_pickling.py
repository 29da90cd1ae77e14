import json
import multiprocessing
import pickle
import shutil

import pytest

import aforesaid
from aforesaid.core.manifest import SHIPPED

TURNS = [("Ana", "I sent the drone in."), ("Ben", "Is it back?")]


def test_a_pipeline_travels_to_another_process_as_its_name_and_settings():
    pipeline = aforesaid.load(model="fast", threads=1)
    assert len(pickle.dumps(pipeline)) < 500
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map_async(pipeline.resolve, [TURNS] * 2).get(120) == [pipeline.resolve(TURNS)] * 2


def test_the_copies_in_a_process_share_one_model():
    sent = pickle.dumps(aforesaid.load(model="fast", threads=1))
    first, second = pickle.loads(sent), pickle.loads(sent)
    assert first.resolver is second.resolver
    assert len(pickle.dumps(first)) < 500


def test_a_folder_is_found_from_anywhere_and_refused_once_it_has_changed(tmp_path, monkeypatch):
    manifest = shutil.copytree(SHIPPED / "fast", tmp_path / "model") / "manifest.json"
    monkeypatch.chdir(tmp_path)
    sent = pickle.dumps(aforesaid.load(model="model", threads=1))
    monkeypatch.chdir(tmp_path.parent)
    original = manifest.read_text()
    changed = json.loads(original)
    changed["settings"]["decoding"]["mention"] = 0.99
    manifest.write_text(json.dumps(changed))
    copy = pickle.loads(sent)
    with pytest.raises(aforesaid.ModelError, match="differ from those of the pickled"):
        copy.resolve(TURNS)
    manifest.write_text(original)
    assert copy.resolve(TURNS).mentions
