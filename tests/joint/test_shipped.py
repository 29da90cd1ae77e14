"""The shipped weights: their sizes, the larger model, and floors on dev data that a broken decoder would fall under."""

import importlib

import pytest

import aforesaid
from aforesaid.core.manifest import SHIPPED
from aforesaid.corpora import read_split
from aforesaid.scoring import pronoun_accuracy, score
from aforesaid.scoring.evaluation import blind


@pytest.mark.parametrize(("model", "limit"), [("fast", 35_000_000), ("accurate", 25_000_000)])
def test_sizes(model, limit):
    assert 0 < sum(file.stat().st_size for file in (SHIPPED / model).iterdir()) < limit


def test_the_accurate_model():
    pytest.importorskip("transformers")
    try:
        resolver = aforesaid.load(model="accurate")
    except aforesaid.ModelError as error:
        if "needs the network" not in str(error):
            raise
        pytest.skip("needs roberta-base from the model hub")
    turns = [("Ana", "My brother gave the tickets to Susan."), ("Ben", "Did she thank him for them?")]
    for incremental in (False, True):
        result = resolver.resolve(turns, incremental=incremental)
        names = [result.entities[mention.entity].name for mention in result.mentions if mention.turn == 1]
        assert names == ["Susan", "My brother", "the tickets"]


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
