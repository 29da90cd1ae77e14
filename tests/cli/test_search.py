import json
import shutil

import pytest

CHAT = "[00:01:05] Ana: I sent the drone in.\n[00:01:09] Ben: Is it back?\n[00:01:12] Ana: Not yet.\n"


def test_find_gives_each_turn_with_its_time_and_speaker(run):
    lines = run("find", "Drone", "-", stdin=CHAT).out.splitlines()
    assert lines == ["1:05  Ana: I sent the drone in.  [the drone]", "1:09  Ben: Is it back?  [it]"]


def test_find_writes_json(run, matcher, tmp_path):
    assert run("find", "back", "-", "-o", tmp_path / "out.json", stdin=CHAT).code == 0
    found = json.loads((tmp_path / "out.json").read_text())
    [turn] = found["turns"]
    assert (found["name"], turn["turn"], turn["speaker"], turn["start_time"]) == ("back", 1, "Ben", 69)
    assert [mention["text"] for mention in turn["mentions"]] == ["back"]


def test_find_says_when_nothing_matches(run, matcher):
    assert run("find", "radar", "-", stdin=CHAT) == (0, "", "aforesaid: no mention of 'radar' was found\n")
    assert json.loads(run("find", "radar", "-", "--to", "json", stdin=CHAT).out)["turns"] == []


def test_find_names_the_dialogues_that_match(run, matcher, tmp_path):
    (tmp_path / "one.txt").write_text("Ana: Hello.\nBen: Hi.\n")
    (tmp_path / "two.txt").write_text(CHAT)
    outcome = run("find", "drone", tmp_path / "one.txt", tmp_path / "two.txt")
    assert outcome.out.startswith("# two\n1:05") and not outcome.err


def test_find_marks_doubt_and_spells_out_escapes(run, marked):
    saved = json.dumps(marked("A: {The pump}a.", "B: Is {it}a~\n\x1b[2Jon?").to_dict())
    assert run("find", "pump", "-", "--as-annotated", stdin=saved).out.splitlines()[1] == r"B: Is it \x1b[2Jon?  [it?]"
    assert "B:" not in run("find", "pump", "-", "--as-annotated", "--min-confidence", 0.5, stdin=saved).out


def test_chunks_are_json_lines(run):
    chunks = [json.loads(line) for line in run("chunks", "-", "--words", 6, stdin=CHAT).out.splitlines()]
    assert [(chunk["text"], chunk["start_time"]) for chunk in chunks[:2]] == [
        ("Ana: I sent the drone in.", 65),
        ("Ben: Is the drone back?", 69),
    ]


def test_wrong_usage_is_refused(run, tmp_path):
    assert run("find", " ", "-", stdin=CHAT).refused("no word")
    assert run("find", "drone", "-", "-o", tmp_path / "out.csv", stdin=CHAT).refused("out.csv", "--to text")
    assert run("chunks", "-", "--words", 0, stdin=CHAT).refused("--words")
    assert run("chunks", "-", "-o", tmp_path / "out.csv", stdin=CHAT).refused("out.csv", ".jsonl")


@pytest.mark.parametrize("page", ["search.md", "corrections.md"])
def test_the_commands_in_the_docs(run, examples, root, tmp_path, monkeypatch, page):
    shutil.copytree(root / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    outcomes = [run(*line.split()[1:]) for line in examples(page, "bash")[0].splitlines()]
    assert not any(outcome.code or outcome.err for outcome in outcomes)
    assert "Command: Team Two, this is Command. Where is the drone?  [the drone]" in "".join(o.out for o in outcomes)
