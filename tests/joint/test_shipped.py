"""The shipped weights: their sizes, both models, and floors on dev data that a broken decoder would fall under."""

import importlib
import json

import pytest

import aforesaid
from aforesaid.core.manifest import SHIPPED
from aforesaid.corpora import read_split
from aforesaid.joint.backends import onnx
from aforesaid.joint.runtime import Graph
from aforesaid.scoring import pronoun_accuracy, score
from aforesaid.scoring.evaluation import blind

each_model = pytest.mark.parametrize("model", ["accurate", "fast"])


def test_no_file_is_too_large_for_a_git_host():
    assert 0 < max(file.stat().st_size for file in SHIPPED.glob("*/*")) < 50_000_000


@each_model
def test_a_known_answer(model):
    resolver = aforesaid.load(model=model)
    turns = [("Ana", "My brother gave the tickets to Susan."), ("Ben", "Did she thank him for them?")]
    for incremental in (False, True):
        result = resolver.resolve(turns, incremental=incremental)
        names = [result.entities[mention.entity].name for mention in result.mentions if mention.turn == 1]
        assert names == ["Susan", "My brother", "the tickets"]


def test_the_graph_for_a_gpu_gives_the_same_links(pipeline, monkeypatch):
    """On the CPU, which shows that the graph is whole and in floating point, and nothing of a GPU's own arithmetic."""
    monkeypatch.setattr(onnx, "_on_gpu", lambda graphs, weights: Graph(graphs["read.gpu"], weights))
    turns = [("Ana", "I sent the drone in."), ("Ben", "Is it back? Who told you that?")]
    on_gpu, on_cpu = aforesaid.load().resolve(turns), pipeline.resolve(turns)
    assert on_gpu.entities == on_cpu.entities
    assert on_gpu.mentions != on_cpu.mentions  # in their confidences


def test_a_gpu_that_is_listed_but_absent_is_passed_over(pipeline, monkeypatch):
    monkeypatch.setattr(onnx, "gpu_providers", lambda: ["CUDAExecutionProvider"])
    with pytest.warns(UserWarning, match="CUDAExecutionProvider"):
        assert aforesaid.load().resolve("Ana: I am here.") == pipeline.resolve("Ana: I am here.")


@pytest.mark.parametrize(("saved_by", "model"), [("fast", "fast"), ("fast", "accurate"), ("accurate", "accurate")])
def test_a_pronoun_finds_its_phrase_in_a_conversation_of_the_first_models(root, model, saved_by):
    """It ends with Helen driving Marcus to the airport."""
    state = root / f"tests/released/fixtures/conversations/{saved_by}.json"
    updates = json.loads(state.with_suffix(".updates.json").read_bytes())
    ids = {entity["name"]: entity["id"] for update in updates for entity in update["entities"]}
    update = aforesaid.load(model=model).conversation(state).add("Ana", "She will fetch him at six.")
    assert [each.entity for each in update.mentions if each.text in ("She", "him")] == [ids["Helen"], ids["Marcus"]]


def test_the_everyday_suite(pipeline, root, monkeypatch):
    monkeypatch.syspath_prepend(root / "benchmarks")
    everyday = importlib.import_module("everyday")
    cases = everyday.read_cases(everyday.SUITE.read_text(encoding="utf-8"))
    for identity_only, floor in ((True, 0.8), (False, 0.6)):
        chosen = [case for case in cases if case.identity_only == identity_only]
        right = [case for case in chosen if not any(everyday.mistakes(case, pipeline.resolve(case.dialogue)))]
        assert len(right) >= floor * len(chosen) > 0


def test_dev_data(pipeline, shared):
    meeting, speech = (read_split(shared / "data", name) for name in ("codicrac/dev/ami", "gum/dev/spoken"))
    assert score(meeting, [pipeline.resolve(blind(key)) for key in meeting]).conll() > 55
    assert pronoun_accuracy(speech, [pipeline.resolve(blind(key, raw=True)) for key in speech]).share > 60
