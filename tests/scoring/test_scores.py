import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aforesaid.core.errors import InputError
from aforesaid.core.resolution import Bridge, Deixis, Segment
from aforesaid.corpora import format_corpus
from aforesaid.scoring import score

entities = st.lists(st.integers(0, 4), min_size=8, max_size=8)


def markup(ids):
    return " ".join(f"[w]{id}" for id in ids)


def flat(figures, prefix=""):
    if not isinstance(figures, dict):
        return {prefix: figures}
    return {path: value for name, each in figures.items() for path, value in flat(each, f"{prefix}/{name}").items()}


def assert_matches(found, expected, case):
    found, expected = flat(found), flat(expected)
    assert {path: found[path] for path in expected} == pytest.approx(expected, abs=0.0101), case


def test_the_official_scorers_own_cases(shared, run):
    folder = shared / "scoring/reference-cases"
    for case, expected in json.loads((folder / "expected.json").read_text()).items():
        outcome = run("score", folder / expected.pop("key"), folder / case, "--json")
        assert_matches(json.loads(outcome.out)["identity"], expected, case)


def test_the_official_figures_for_dialogues(shared, run):
    folder = shared / "scoring/dialogue-cases"
    for case, expected in json.loads((folder / "expected.json").read_text()).items():
        outcome = run("score", folder / f"{case}.key.conllua", folder / f"{case}.response.conllua", "--json")
        assert_matches(json.loads(outcome.out), expected, case)


def test_a_case_worked_by_hand(marked):
    figures = score([marked(markup([1, 1, 1, 2]))], [marked(markup([1, 1, 2, 2]))]).to_dict()["identity"]
    recalls = {
        "muc": 1 / 2,
        "bcubed": (4 / 3 + 1 / 3 + 1) / 4,
        "ceafm": 3 / 4,
        "ceafe": (4 / 5 + 2 / 3) / 2,
        "lea": 1 / 4,
    }
    assert {name: figures[name]["recall"] for name in recalls} == {
        name: round(100 * each, 2) for name, each in recalls.items()
    }
    assert figures["blanc"]["recall"] == 50  # one of three links, and two of three gaps


@given(entities, entities)
def test_swapping_the_sides_swaps_recall_and_precision(marked, one, other):
    sides = [marked(markup(one))], [marked(markup(other))]
    forward, backward = flat(score(*sides).to_dict()), flat(score(*reversed(sides)).to_dict())
    for path, value in forward.items():
        assert 0 <= value <= 100
        assert path.endswith("precision") or value == pytest.approx(
            backward[path.replace("recall", "precision")], abs=0.011
        )


@given(entities)
def test_a_key_scores_full_marks_against_itself(marked, ids):
    key = marked(markup([1, 1, 2, 3, *ids]), members={3: (1, 2)})
    assert set(flat(score([key], [key]).to_dict()["identity"]).values()) == {100}


def test_half_a_plural_earns_part_of_the_credit(marked):
    key, half, none = (marked(markup([1, 2, 3]), members={3: members}) for members in [(1, 2), (1,), ()])
    assert score([key], [none]).conll() < score([key], [half]).conll() < score([key], [key]).conll()
    assert score([key], [none], split_antecedents=False).to_dict()["identity"]["bcubed"]["f1"] == 100


def test_singletons_can_be_left_out(marked):
    sides = [marked("[a]1 [b]1 [c]2 d")], [marked("[a]1 [b]1 c [d]2")]
    assert score(*sides).conll() < score(*sides, singletons=False).conll() == 100


def test_bridging_deixis_and_non_referring(marked):
    text = "[car]1 [it]1 [door]2 [that]3 [there]0"
    deixis = [Deixis(3, (Segment(0, 0, 11, "car it door"),))]
    key, response = (marked(text, bridging=[Bridge(2, anchor)], deixis=deixis) for anchor in (0, 1))
    figures = score([key], [response]).to_dict()
    assert {name: each["f1"] for name, each in figures["bridging"].items()} == {
        "recognition": 100,
        "mention": 0,
        "entity": 100,
    }
    assert figures["deixis"]["conll"] == figures["non_referring"]["f1"] == 100


def test_a_missing_document_is_all_wrong(marked):
    keys = [marked("[a]1 [b]1", id=id) for id in "xy"]
    with pytest.warns(UserWarning, match="all wrong: y"):
        assert score(keys, keys[:1]).to_dict()["identity"]["muc"] == {"recall": 50, "precision": 100, "f1": 66.67}


def test_other_words_warn_and_another_count_is_refused(marked):
    with pytest.warns(UserWarning, match="'b' in the key and 'c' in the response"):
        assert score([marked("[a]1 [b]1")], [marked("[a]1 [c]1")]).conll() == 100
    with pytest.raises(InputError, match="3 tokens and the key 2"):
        score([marked("[a]1 [b]1")], [marked("[a]1 [b]1 c")])


def test_part_of_a_word_is_not_rounded_into_a_match(marked):
    key, response = marked("[drones]1 fly"), marked("[drone]1s fly")
    raw = replace(response.dialogue, turns=(replace(response.turns[0], sentences=None),))
    assert score([key], [replace(response, dialogue=raw)]).to_dict()["mentions"]["f1"] == 0


def test_the_command_takes_our_json_and_refuses_bad_input(marked, run, tmp_path):
    result = marked("[Rex]1 barked, didn't [he]1?")
    key = tmp_path / "key.conllua"
    key.write_text(format_corpus([result], "conllua"))
    outcome = run("score", key, "-", stdin=json.dumps(result.to_dict()))
    assert (outcome.code, outcome.err) == (0, "")
    assert ["CoNLL", "100.00"] in [line.split() for line in outcome.out.splitlines()]
    longer = format_corpus([marked("one"), marked("two", id="extra")], "conll2012")
    assert run("score", key, "-", stdin=longer).refused("document doc", "1 tokens")
    assert run("score", key, "-", stdin="Ana: Hello").refused("no annotation")
    assert run("score", key, tmp_path / "absent").refused("absent")
    assert "all wrong: doc" in run("score", key, "-", stdin=format_corpus([marked("x", id="other")], "corefud")).err
