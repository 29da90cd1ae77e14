import json
import subprocess
import sys

import pytest

from aforesaid.cli import stream

FIRST = '{"speaker": "Ana", "text": "I sent the drone in."}\n'
SECOND = '{"speaker": "Ben", "text": "Is it back?"}\n'


def answers(outcome):
    assert (outcome.code, outcome.err) == (0, "")
    return [json.loads(line) for line in outcome.out.splitlines()]


def test_each_turn_gets_an_update(run):
    first, second = answers(run("stream", stdin=FIRST + "\n" + SECOND))
    released = ["schema", "turn", "mentions", "entities", "deixis", "bridging", "merges", "rewritten"]
    assert list(first) == [*released, "needs_context", "addressees"]
    assert (second["turn"], second["rewritten"]) == (1, "Is the drone back?")


def test_chat_messages_are_turns_too(run):
    assert answers(run("stream", stdin='{"role": "Ana", "content": "I sent the drone in."}')) == answers(
        run("stream", stdin=FIRST)
    )


@pytest.mark.parametrize(
    "line", [b"Ana: hello", b"[1]", b'{"speaker": "Ana"}', b'{"text": 5}', b'{"text": "\xff"}', b"x" * 1000]
)
def test_a_bad_line_gets_an_error_and_changes_nothing(run, monkeypatch, line):
    monkeypatch.setattr(stream, "MAX_LINE_BYTES", 100)
    first, error, second = answers(run("stream", stdin=FIRST.encode() + line + b"\n" + SECOND.encode()))
    assert list(error) == ["schema", "error"]
    assert error["error"].startswith("line 2: ")
    assert [first, second] == answers(run("stream", stdin=FIRST + SECOND))


def test_another_process_answers_at_once_and_goes_on_from_the_state(run, tmp_path):
    state = tmp_path / "talk.json"
    answers(run("stream", "--state", state, stdin=FIRST))
    command = [sys.executable, "-c", "from aforesaid.cli import main; main()", "stream", "--state", state]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        process.stdin.write(SECOND)
        process.stdin.flush()
        update = json.loads(process.stdout.readline())  # while its input is still open
    assert update == answers(run("stream", stdin=FIRST + SECOND))[1]


def test_a_file_that_is_no_state_is_refused_and_kept(run, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("keep me")
    assert run("stream", "--state", notes, stdin=FIRST).refused("notes.txt")
    assert notes.read_text() == "keep me"


def test_messages_are_read_as_in_a_file(run):
    blocks = [{"type": "text", "text": "I sent the "}, {"type": "text", "text": "drone in."}]
    lines = [{"role": "system", "content": "Be brief."}, {"role": "Ana", "content": blocks}]
    skipped, update = answers(run("stream", stdin="\n".join(map(json.dumps, lines))))
    assert (list(skipped), skipped["turn"], skipped["rewritten"]) == (list(update), None, "")
    assert [update] == answers(run("stream", stdin=FIRST))
