import json
from dataclasses import replace

import pytest

from aforesaid import api
from aforesaid.core.resolution import Bridge, Deixis, Segment
from aforesaid.corpora import format_corpus
from aforesaid.scoring.calibration import calibration

RIGHT = "[Rex]1 saw [Mia]2 and [he]1@97 ran"
WRONG = "[Rex]1 saw [Mia]2 and [he]2@60 ran"


@pytest.fixture
def seen(monkeypatch, marked, tmp_path):
    """What a resolver is given, which gets document "a" right and "b" wrong, for the split "tiny/dev"."""
    calls = []

    class Resolver:
        name = "fake/1"

        def resolve(self, dialogue, *, mentions=None):
            calls.append((dialogue, mentions))
            return replace(marked(RIGHT if dialogue.id == "a" else WRONG), dialogue=dialogue)

    monkeypatch.setattr(api, "load", lambda *_: api.Pipeline(Resolver()))
    (tmp_path / "tiny").mkdir()
    (tmp_path / "tiny/dev.conllu").write_text(format_corpus([marked(RIGHT, id=id) for id in "ab"], "corefud"))
    return calls


def test_json_has_documents_intervals_and_pronouns(run, seen, tmp_path):
    outcome = run("evaluate", "tiny/dev", "--data", tmp_path, "--json", "--calibration")
    report = json.loads(outcome.out)
    worst, best = sorted(each["identity"]["conll"] for each in report["documents"])
    assert report["intervals"]["identity"] == [worst, best]
    assert worst < report["identity"]["conll"] < best == 100
    assert report["pronouns"] == {"share": 50, "right": 1, "total": 2}
    assert [(band["confidence"], band["accuracy"]) for band in report["calibration"]["identity"]] == [
        (60, 0),
        (97, 100),
    ]
    assert run("evaluate", "tiny/dev", "--data", tmp_path, "--json", "--calibration") == outcome


def test_the_table_leaves_out_layers_that_the_key_lacks(run, seen, tmp_path):
    out = run("evaluate", tmp_path / "tiny/dev.conllu", "--calibration").out
    assert "Pronouns right, 1 of 2" in out and "95% interval" in out and "0.95 to 1.00" in out
    assert "Discourse deixis" not in out


def test_the_resolver_sees_words_and_no_annotation(run, seen, tmp_path):
    for options in ([], ["--raw"], ["--gold-mentions"]):
        run("evaluate", "tiny/dev", "--data", tmp_path, *options)
    (plain, no_spans), (raw, _), (_, spans) = seen[::2]
    assert (len(plain.turns[0].sentences[0].words), plain.turns[0].sentences[0].meta, no_spans) == (6, {}, None)
    assert raw.turns[0].sentences is None
    assert spans == [(0, 0, 3), (0, 8, 11), (0, 16, 18)]


def test_the_page_is_written(run, seen, tmp_path):
    assert run("evaluate", "tiny/dev", "--data", tmp_path, "--html", tmp_path / "page.html").code == 0
    assert "Rex" in (tmp_path / "page.html").read_text()


def test_refusals_come_before_any_work(run, seen, tmp_path):
    assert run("evaluate", "tiny/dev", "tiny/test", "--data", tmp_path).refused("tiny/test")
    assert run("evaluate", "tiny/dev", "--data", tmp_path, "--incremental").refused("whole dialogues")
    assert not seen


def test_calibration_judges_each_relation(marked):
    text = "[Al]1 [Bo]2 [they]3@75 [roof]4 [that]5 [it]0@85"
    segment = Segment(0, 0, 5, "Al Bo")
    key = marked(text, members={3: (1, 2)}, bridging=[Bridge(3, 0)], deixis=[Deixis(4, (segment,))])
    response = marked(text, members={3: (1,)}, bridging=[Bridge(3, 1, None, 0.4)], deixis=[Deixis(4, (segment,), 0.9)])
    tables = calibration([(key, response)])
    assert {name: [(band.low, band.accuracy) for band in bands] for name, bands in tables.items()} == {
        "first_mentions": [(0.7, 100), (0.95, 100)],
        "split_antecedents": [(0.7, 0)],
        "deixis": [(0.9, 100)],
        "bridging": [(0, 0)],
        "non_referring": [(0.8, 100)],
    }
