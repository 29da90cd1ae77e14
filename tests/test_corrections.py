"""Results that a person has edited, read back and used as they are."""

import json

import pytest

import aforesaid

CALL = ("Ana: {I}@A sent {the drone}a past {a ladder}b.", "Ben: Is {it}a~ back?")
DRONE, LADDER, IT = 1, 2, 3  # the first two are also their entities' ids


@pytest.fixture
def saved(marked):
    return marked(*CALL).to_dict()


@pytest.fixture
def read(tmp_path):
    def read(record):
        (tmp_path / "call.json").write_text(json.dumps(record, indent=1))
        [result] = aforesaid.read_results(tmp_path / "call.json")
        return result

    return read


def last(result):
    return aforesaid.rewrite(result)[-1].rewritten


def test_json_lines_read_back_whole(marked, tmp_path):
    results = [marked(*CALL), marked("A: «{The bridge}a is down.»", "B: Who said {that}>? {The deck}<a?")]
    (tmp_path / "all.jsonl").write_text("".join(json.dumps(result.to_dict()) + "\n" for result in results))
    assert aforesaid.read_results(tmp_path / "all.jsonl") == results


def test_a_corpus_file_gives_its_annotation(saved, run, tmp_path):
    assert run("convert", "-", "-o", tmp_path / "call.conllu", stdin=json.dumps(saved)).code == 0
    [result] = aforesaid.read_results(tmp_path / "call.conllu")
    assert [mention.text for mention in result.mentions_of("drone")] == ["the drone", "it"]


def test_a_transcript_is_refused(root):
    with pytest.raises(aforesaid.InputError, match=r"rescue\.txt: it has no annotation.*aforesaid\.read"):
        aforesaid.read_results(root / "examples" / "rescue.txt")


def test_a_checked_link_is_certain(saved, read):
    assert last(read(saved)) == "Is it back?"
    saved["mentions"][IT]["checked"] = True
    turn = aforesaid.rewrite(read(saved), min_confidence=1)[-1]
    assert (turn.rewritten, turn.edits[0].confidence, turn.needs_context) == ("Is the drone back?", 1, 0)
    assert read(saved).to_dict() == saved


def test_a_checked_link_overrides_deixis(marked, read):
    saved = marked("A: «{The plan}a failed.»", "B: Who wrote {that}>?").to_dict()
    saved["mentions"][1] |= {"entity": 0, "checked": True}
    assert last(read(saved)) == "Who wrote the plan?"


def test_a_checked_link_may_point_ahead(marked, read):
    saved = marked("Ana: Is {she}a~ in?", "Ben: {{My}@B sister}a? Yes.").to_dict()
    saved["mentions"][0]["checked"] = True
    assert aforesaid.rewrite(read(saved))[0].rewritten == "Is Ben's sister in?"


@pytest.mark.parametrize(
    ("name", "said"), [("UAV 2", "UAV 2"), ("A quadcopter", "the quadcopter"), ("drone", "drone"), ("A Team", "A Team")]
)
def test_a_new_name_is_used(saved, read, name, said):
    saved["mentions"][IT]["confidence"] = 0.9
    saved["entities"][DRONE]["name"] = name
    assert last(read(saved)) == f"Is {said} back?"
    assert aforesaid.chunks(read(saved), 5)[-1].text == f"Ben: Is {said} back?"


def test_a_new_name_may_be_another_of_its_phrases_or_a_plural(marked, read):
    saved = marked("A: {Acme}a is {a client}a.", "B: Are {they}a happy?").to_dict()
    saved["entities"][0]["name"] = "a client"
    assert last(read(saved)) == "Is the client happy?"
    saved["entities"][0]["name"] = "the lawyers"
    assert last(read(saved)) == "Are the lawyers happy?"


def test_the_lists_follow_a_checked_mention(saved, read):
    saved["mentions"][IT] |= {"entity": LADDER, "checked": True}
    result = read(saved)
    assert [entity.mentions for entity in result.entities] == [(0,), (DRONE,), (LADDER, IT)]
    assert last(result) == "Is the ladder back?"


def test_a_name_leaves_with_its_mention(marked, read):
    saved = marked("A: {Engine 7}a and {Engine 4}a left.", "B: Is {it}a back?").to_dict()
    saved["entities"].append({"id": 1, "name": "Engine 7", "mentions": []})
    saved["mentions"][0] |= {"entity": 1, "checked": True}
    assert last(read(saved)) == "Is Engine 4 back?"


def test_a_mention_may_be_taken_from_its_entity(saved, read):
    saved["mentions"][LADDER] |= {"entity": None, "checked": True}
    result = read(saved)
    assert (result.mentions[LADDER].kind, len(result.entities)) == ("other", 2)


def test_an_added_mention_and_entity_are_put_in_order(marked, read):
    saved = marked("Ana: Fetch it.", "Ben: {I}@B will.").to_dict()
    saved["mentions"].append({"id": 1, "turn": 0, "start": 6, "end": 8, "text": "it", "entity": 1, "checked": True})
    saved["entities"].append({"id": 1, "name": "the spare pump", "mentions": [1]})
    result = read(saved)
    assert [(mention.id, mention.text) for mention in result.mentions] == [(0, "it"), (1, "I")]
    assert aforesaid.rewrite(result)[0].rewritten == "Fetch the spare pump."


@pytest.mark.parametrize(("start", "end"), [(0, 29), (6, 17), (8, 14), (12, 23), (28, 29), (6, 7)])
def test_an_added_mention_may_cross_words_and_other_mentions(saved, read, start, end):
    saved["mentions"][IT]["checked"] = True
    saved["mentions"].append({"id": 4, "turn": 0, "start": start, "end": end, "entity": 3, "checked": True})
    saved["entities"].append({"id": 3, "name": saved["turns"][0]["text"][start:end], "mentions": [4]})
    assert last(read(saved)) == aforesaid.chunks(read(saved), 5)[-1].text[5:] == "Is the drone back?"


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"entity": LADDER}, r"call\.json.*mention 3 \('it'\) has entity 2, but .* entity 1; .*checked"),
        ({"kind": "expletive", "checked": True}, "mention 3 .* has an entity"),
        ({"checked": "yes"}, "checked"),
    ],
)
def test_an_edit_that_could_mean_two_things_is_refused(saved, read, edit, message):
    saved["mentions"][IT] |= edit
    with pytest.raises(aforesaid.InputError, match=message):
        read(saved)


COMMANDS = pytest.mark.parametrize("command", [["rewrite"], ["find", "ladder"], ["chunks"]], ids=lambda each: each[0])


@COMMANDS
def test_a_command_uses_the_annotation_only_when_asked(saved, run, matcher, command):
    assert not run(*command, "-", stdin=json.dumps(saved)).err
    saved["mentions"][IT] |= {"entity": LADDER, "checked": True}
    again = run(*command, "-", stdin=json.dumps(saved))
    assert again.code == 0 and "checked links" in again.err and "--as-annotated" in again.err
    matcher.calls.clear()
    used = run(*command, "-", "--as-annotated", stdin=json.dumps(saved))
    assert (used.code, used.err, matcher.calls) == (0, "", [])
    assert ("Is it back?  [it]" if command[0] == "find" else "Is the ladder back?") in used.out
    assert used.out != again.out


@COMMANDS
def test_a_command_refuses_an_input_with_no_annotation(run, command):
    assert run(*command, "-", "--as-annotated", stdin="Ana: Hi.\nBen: Hello.").refused("no annotation")


def test_a_model_that_is_not_used_is_warned_of(saved, run):
    outcome = run("find", "drone", "-", "--as-annotated", "--model", "fast", stdin=json.dumps(saved))
    assert outcome.code == 0 and "--model will have no effect" in outcome.err


def test_chunks_of_a_path_warn_of_checked_links(saved, matcher, tmp_path):
    saved["mentions"][IT]["checked"] = True
    (tmp_path / "call.json").write_text(json.dumps(saved))
    with pytest.warns(aforesaid.ReadingWarning, match="read_results"):
        aforesaid.load().chunks(tmp_path / "call.json")
