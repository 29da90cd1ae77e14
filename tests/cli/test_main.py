import json
import os
import pty
import re
import subprocess
import sys

import pytest

import aforesaid
from aforesaid.cli import COMMANDS

AFORESAID = [sys.executable, "-m", "aforesaid"]


def test_version(run):
    assert run("--version") == (0, f"aforesaid {aforesaid.__version__}\n", "")


def test_no_arguments_list_the_commands(run):
    outcome = run()
    assert outcome.code == 0
    assert all(f"\n  {name} " in outcome.out for name in COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_docs_name_every_option(run, root, name):
    outcome = run(name, "--help")
    assert outcome.code == 0
    documented = re.findall(r"--[a-z-]+", (root / "docs" / "cli.md").read_text(encoding="utf-8"))
    assert set(re.findall(r"^  (?:-\w, )?(--[a-z-]+)", outcome.out, re.MULTILINE)) <= set(documented)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["reslove"], ["Did you mean 'resolve'"]),
        (["--colour"], ["--colour"]),
        (["resolve"], ["INPUT", "aforesaid resolve --help"]),
        (["resolve", "a.txt", "--to", "xml"], ["xml", "json"]),
        (["resolve", "a.txt", "--threads", "0"], ["--threads"]),
        (["resolve", "a.txt", "--min-confidence", "2"], ["--min-confidence"]),
        (["resolve", "a.txt", "--from", "xml"], ["xml", "vtt", "conllua"]),
        (["resolve", "a.txt", "--speakers", "Ana"], ["OLD=NEW"]),
        (["convert", "a.txt"], ["--to"]),
        (["convert", "no\n\x1b[2Jfile", "--to", "json"], [r"no \x1b[2Jfile"]),
    ],
)
def test_bad_usage_is_one_line(run, arguments, words):
    outcome = run(*arguments)
    assert outcome.refused(*words), outcome


def test_a_bug_is_one_line_too(run, matcher, monkeypatch):
    monkeypatch.delenv("AFORESAID_TRACEBACK")
    monkeypatch.setattr(matcher, "resolve", lambda *_, **__: 1 / 0)
    assert run("resolve", "-", stdin="Hello").refused("ZeroDivisionError", "AFORESAID_TRACEBACK")


def test_a_closed_pipe_ends_quietly(root):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*AFORESAID, "convert", root / "examples" / "rescue.txt", "--to", "json"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_pipe_gets_utf8_in_any_locale():
    command = [*AFORESAID, "convert", "-", "--to", "json"]
    environment = os.environ | {"PYTHONIOENCODING": "ascii", "LC_ALL": "C"}
    done = subprocess.run(command, input="Zoë: 🚁 here".encode(), env=environment, capture_output=True, check=True)
    assert json.loads(done.stdout.decode())["turns"][0]["text"] == "🚁 here"


def on_a_terminal(format, **environment):
    ours, theirs = pty.openpty()
    subprocess.run(
        [*AFORESAID, "convert", "-", "--to", format],
        input='{"turns": [{"speaker": "Zoë", "text": "a \\u001b[2J b"}]}'.encode(),
        stdout=theirs,
        env=os.environ | {"TERM": "xterm", "NO_COLOR": ""} | environment,
        check=True,
    )
    shown = os.read(ours, 10_000)
    os.close(ours)
    os.close(theirs)
    return shown


def test_a_terminal_gets_colour_unless_it_is_declined():
    assert b"\x1b[1m" in on_a_terminal("text")
    assert b"\x1b" not in on_a_terminal("text", NO_COLOR="1")


def test_a_terminal_that_lacks_a_letter_shows_its_escape():
    assert rb"Zo\xeb" in on_a_terminal("text", PYTHONIOENCODING="ascii")


def test_no_format_sends_users_escapes_to_a_terminal():
    shown = on_a_terminal("conll2012")
    assert rb"\x1b" in shown
    assert b"\x1b" not in shown


def test_the_examples_in_the_docs(examples, shell, root, tmp_path):
    (tmp_path / "examples").symlink_to(root / "examples")
    [script] = examples("cli.md", "bash")
    assert "[the drone]" in shell(script, tmp_path)
    assert "Team Two" in (tmp_path / "rescue.html").read_text(encoding="utf-8")
