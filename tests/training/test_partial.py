import json

import pytest

from aforesaid import InputError
from aforesaid.training.calibration import fitted
from aforesaid.training.data.bracketed import read_bracketed
from aforesaid.training.data.completion import completed
from aforesaid.training.data.held_out import read_held_out
from aforesaid.training.data.partial import read_partial
from aforesaid.training.recipe import Source

SOURCE = Source(corpus="labels.jsonl", scheme="partial")
TURNS = [{"speaker": "Ana", "text": text} for text in ("Hello.", "A van hit a red car.", "Is it mine? It is late.")]
FOUND = "Ana: [A van]v hit [a red car].\nAna: Is [it]v mine? [It]v is late."


@pytest.fixture
def labels(tmp_path):
    (tmp_path / "unlabelled").mkdir()
    (tmp_path / "unlabelled" / "calls.jsonl").write_text(json.dumps({"id": "one", "turns": TURNS}))
    pronouns = [[[2, 3, 5], "phrase", [1, 12, 19]], [[2, 12, 14], "nothing"]]
    record = {"source": "calls", "id": "one", "turns": [1, 3], "pronouns": pronouns}
    (tmp_path / "labels.jsonl").write_text(json.dumps(record))
    return tmp_path / "labels.jsonl"


def test_labels_overrule_the_model_and_are_all_that_is_learned(labels, tmp_path):
    (tmp_path / "found.txt").write_text(FOUND)
    [excerpt], [found] = read_partial(labels, tmp_path), read_bracketed(tmp_path / "found.txt")
    van, car, it, mine, empty = completed(found, excerpt.labels, SOURCE).phrases
    assert it.entity == car.entity != van.entity
    assert (empty.entity, empty.kinds) == (None, {"expletive", "idiom"})
    assert [each.weight for each in (van, car, it, mine, empty)] == [0, 0, 1, 0, 1]


def test_a_loose_label_judges_a_link(labels, tmp_path):
    [held_out] = read_held_out(SOURCE, tmp_path, tmp_path)
    van, car = (0, 1), (3, 5)
    it, empty = held_out.truths.values()
    assert [held_out.is_right(it, [car]), held_out.is_right(it, [van]), held_out.is_right(empty, [car])] == [1, 0, 0]


def test_bad_labels_name_their_cause(labels, tmp_path):
    with pytest.raises(InputError, match=r"calls\.jsonl, which is missing"):
        read_partial(labels, tmp_path / "elsewhere")
    labels.write_text('{"id": "chat", "turns": [{"speaker": "user"}]}')
    with pytest.raises(InputError, match="line 1"):
        read_partial(labels, tmp_path)


def test_fitted_weights_give_the_share_that_was_right():
    examples = [[({"bias": 1.0}, number % 4 > 0), ({}, number % 4 == 0)] for number in range(4000)]
    assert fitted(examples, {}) == {"bias": pytest.approx(1.0986, abs=0.01)}  # the log of odds of 3 to 1


def test_the_shipped_labels_fall_on_pronouns(root, shared):
    for name in ("pronouns", "chats"):
        excerpts = read_partial(root / "recipes" / name / "dev.jsonl", shared / "data")
        words = [each.dialogue.turns[turn].text[a:b].lower() for each in excerpts for (turn, a, b), *_ in each.labels]
        assert len(words) > 100 and words.count("it") > len(words) / 2
