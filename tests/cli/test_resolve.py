import json
import os
import shutil
import stat

import pytest

from aforesaid.cli.inputs import speaker_names
from aforesaid.core.manifest import SHIPPED

CORPUS = """#begin document (call); part 000
call 0 0 The - - - - - Ana * (0
call 0 1 drone - - - - - Ana * 0)
call 0 2 lost - - - - - Ana * -
call 0 3 its - - - - - Ana * (0)
call 0 4 way - - - - - Ana * -

#end document
"""
KEYS = ["schema", "id", "model", "meta", "turns", "mentions", "entities", "deixis", "bridging", "addressees"]


def results(outcome):
    return [json.loads(line) for line in outcome.out.splitlines()]


def chains(result):
    return [[result["mentions"][id]["text"] for id in entity["mentions"]] for entity in result["entities"]]


@pytest.fixture
def chat(tmp_path):
    path = tmp_path / "chat.txt"
    path.write_text("Ana: The drone is up.\nBen: Good drone.\n")
    return path


def test_the_demo(run, root):
    outcome = run("resolve", root / "examples" / "rescue.txt")
    assert (outcome.code, outcome.err) == (0, "")
    assert "[the drone]" in outcome.out
    assert "\x1b" not in outcome.out


def test_json_is_a_line_for_each_dialogue(run, matcher, chat):
    outcome = run("resolve", chat, "-", "--to", "json", stdin="Eve: Zoë’s 🚁\u2028here")
    assert [result["id"] for result in results(outcome)] == ["chat", "stdin"]
    for result in results(outcome):
        assert list(result) == KEYS
        for mention in result["mentions"]:
            assert result["turns"][mention["turn"]]["text"][mention["start"] : mention["end"]] == mention["text"]


def test_annotation_never_reaches_the_resolver(run, matcher):
    [result] = results(run("resolve", "-", "--to", "json", stdin=CORPUS))
    assert matcher.calls[0][1] is None
    assert ["The drone", "its"] not in chains(result)
    annotated = matcher.calls[0][0]
    run("resolve", "-", stdin=CORPUS.replace("(0)", "-").replace("(0", "-").replace("0)", "-"))
    assert matcher.calls[1][0] == annotated


def test_gold_mentions_give_only_spans(run, matcher):
    [result] = results(run("resolve", "-", "--to", "json", "--gold-mentions", stdin=CORPUS))
    assert matcher.calls[0][1] == [(0, 0, 9), (0, 15, 18)]
    assert chains(result) == [["The drone"], ["its"]]


def test_options_that_cannot_apply_are_refused(run, matcher, chat):
    assert run("resolve", chat, "--gold-mentions").refused("chat.txt", "marks no mentions")
    assert run("resolve", chat, chat, "--incremental").refused("whole dialogues")
    assert run("resolve", chat, "--min-confidence", "nan").refused("--min-confidence")
    assert run("resolve", "-", "--text-column", "words", stdin=CORPUS).refused("no columns")


def test_incremental_refuses_gold_mentions(run):
    assert run("resolve", "-", "--incremental", "--gold-mentions", stdin=CORPUS).refused("finds its own mentions")


def test_min_confidence(run, matcher, chat):
    assert ["drone", "drone"] in chains(results(run("resolve", chat, "--to", "json"))[0])
    assert ["drone", "drone"] not in chains(results(run("resolve", chat, "--to", "json", "--min-confidence", 0.9))[0])


@pytest.mark.parametrize("command", [["resolve"], ["convert", "--to", "json"], ["evaluate"], ["score", "-"]])
@pytest.mark.parametrize("content", [None, b"", b" \n", bytes(range(256)), b'{"turns": [', CORPUS.replace("0)", "-")])
def test_a_missing_empty_binary_or_malformed_file_is_one_line(run, matcher, tmp_path, command, content):
    path = tmp_path / "given"
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    outcome = run(*command, path, stdin=CORPUS)
    assert outcome.refused(str(path), "; "), outcome


@pytest.mark.parametrize("text", ["Hello", "Ana: Yes.\nBen: ?!"])
@pytest.mark.parametrize("options", [[], ["--incremental"]])
def test_nothing_to_link_is_a_result_of_the_usual_shape(run, text, options):
    [result] = results(run("resolve", "-", "--to", "json", *options, stdin=text))
    assert list(result) == KEYS
    assert all(len(chain) == 1 for chain in chains(result))


def test_a_model_folder_loads_and_says_if_it_is_damaged_or_newer(run, chat, tmp_path):
    model = shutil.copytree(SHIPPED / "fast", tmp_path / "mine")
    assert run("resolve", chat, "--model", model) == run("resolve", chat, "--model", "fast")
    (model / "link.onnx").write_bytes(b"cut off")
    assert run("resolve", chat, "--model", model).refused("link.onnx", "damaged")
    (model / "manifest.json").write_text('{"format": 99}')
    assert run("resolve", chat, "--model", model).refused("newer", "upgrade")
    (model / "manifest.json").write_text("{")
    assert run("resolve", chat, "--model", model).refused("manifest.json", "damaged")


def test_a_bad_input_does_not_cost_the_others_their_results(run, matcher, chat, tmp_path):
    (tmp_path / "cut.json").write_text('{"turns": [')
    outcome = run("resolve", tmp_path / "cut.json", chat, tmp_path / "absent.txt", "--to", "json")
    assert outcome.code == 2
    assert [result["id"] for result in results(outcome)] == ["chat"]
    first, second = outcome.err.splitlines()
    assert "cut.json" in first
    assert "absent.txt" in second


def test_the_output_name_implies_the_format(run, matcher, chat, tmp_path):
    assert run("resolve", chat, "-o", tmp_path / "out.json") == (0, "", "")
    assert (tmp_path / "out.json").read_text() == run("resolve", chat, "--to", "json").out


def test_a_failure_leaves_an_older_output_alone(run, matcher, tmp_path):
    output = tmp_path / "out.json"
    output.write_text("earlier")
    assert run("resolve", "-", "-o", output, stdin=b"\0\1\2").refused()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_an_output_that_cannot_work_is_refused_before_resolving(run, matcher, chat, tmp_path):
    assert run("resolve", chat, "-o", chat).refused("also an input")
    assert run("resolve", chat, "-o", tmp_path).refused("is a folder")
    assert run("resolve", chat, "-o", tmp_path / "absent" / "out.txt").refused("no folder")
    assert not matcher.calls


def test_a_named_pipe_is_written_to_and_not_replaced(run, chat, tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reading = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    assert run("convert", chat, "--to", "json", "-o", pipe).code == 0
    assert json.loads(os.read(reading, 10_000))["id"] == "chat"
    os.close(reading)
    assert stat.S_ISFIFO(pipe.stat().st_mode)


def test_columns_and_speakers(run):
    table = "a,b,c\n1,spk_0,Hello.\n1,spk_1,Hi.\n2,spk_0,Bye.\n"
    options = ["--id-column", "a", "--speaker-column", "b", "--text-column", "c", "--speakers", "spk_0=Agent"]
    outcome = run("convert", "-", "--to", "json", "--from", "csv", *options, stdin=table)
    assert [[turn["speaker"] for turn in result["turns"]] for result in results(outcome)] == [
        ["Agent", "spk_1"],
        ["Agent"],
    ]


def test_renaming_an_absent_speaker_warns(run, chat):
    outcome = run("convert", chat, "--to", "text", "--speakers", "Anna=Pilot")
    assert outcome.code == 0
    assert "no speaker is labelled 'Anna'; the labels are Ana, Ben" in outcome.err


def test_speaker_names_may_hold_commas():
    assert speaker_names(["a=Ortiz, Ben,b=Ana", "Lee, Jo=Jo"]) == {"a": "Ortiz, Ben", "b": "Ana", "Lee, Jo": "Jo"}


def test_convert_leaves_empty_what_a_transcript_lacks(run, chat):
    [result] = results(run("convert", chat, "--to", "json"))
    assert [result[key] for key in ("model", "mentions", "entities", "deixis", "bridging")] == [None, [], [], [], []]


@pytest.mark.parametrize("format", ["json", "conllua", "corefud", "conll2012"])
def test_convert_keeps_annotation(run, format):
    there = run("convert", "-", "--to", format, stdin=CORPUS)
    [back] = results(run("convert", "-", "--to", "json", stdin=there.out))
    assert chains(back) == [["The drone", "its"]]


@pytest.mark.parametrize("format", ["text", "json", "csv", "html"])
def test_a_saved_result_converts_as_if_it_were_resolved_again(run, matcher, chat, format):
    saved = run("resolve", chat, "--to", "json").out
    assert run("convert", "-", "--to", format, stdin=saved) == (0, run("resolve", chat, "--to", format).out, "")


def test_renaming_reaches_the_entities_of_a_saved_result(run, matcher):
    [saved] = results(run("resolve", "-", "--to", "json", stdin="Ana: I\nBen: Yes"))
    saved["entities"][0] |= {"name": "Ana", "speaker": "Ana"}
    [result] = results(run("convert", "-", "--to", "json", "--speakers", "Ana=Pilot", stdin=json.dumps(saved)))
    assert (result["entities"][0]["name"], result["entities"][0]["speaker"]) == ("Pilot", "Pilot")
