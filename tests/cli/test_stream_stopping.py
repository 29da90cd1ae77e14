"""Real processes and signals, over a resolver that only counts turns."""

import json
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

PROGRAM = """
import os, signal, sys
import aforesaid.api, aforesaid.cli

class Counter:
    name = fingerprint = "counter"

    def resolve(self, dialogue, *, mentions=None):
        raise NotImplementedError

    def follow(self, state=None, *_, **__):
        self.counts = state or {"begun": 0, "ended": 0}
        return self

    def add(self, turn):
        self.counts["begun"] += 1
        if turn.text.startswith("SIG"):
            os.kill(os.getpid(), getattr(signal, turn.text))
        if turn.text == "fail":
            raise MemoryError
        self.counts["ended"] += 1
        return aforesaid.Update(self.counts["ended"] - 1)

    def state(self):
        return self.counts

aforesaid.api.load_resolver = lambda *_: Counter()
sys.exit(aforesaid.cli.main())
"""
CODES = {"SIGINT": 130, "SIGTERM": -signal.SIGTERM, "SIGHUP": -signal.SIGHUP}


@pytest.fixture
def state(tmp_path):
    return tmp_path / "talk.json"


@contextmanager
def streaming(state, ignored=None):
    def set_signals():
        for name in CODES:
            signal.signal(getattr(signal, name), signal.SIG_IGN if name == ignored else signal.SIG_DFL)

    command = [sys.executable, "-c", PROGRAM, "stream", "--state", state]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, preexec_fn=set_signals, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def say(process, *texts):
    """Send the turns together, and give the first one's update."""
    process.stdin.write("".join(json.dumps({"text": text}) + "\n" for text in texts))
    process.stdin.flush()
    return json.loads(process.stdout.readline())


def saved_turns(state):
    counts = json.loads(state.read_bytes())["follower"] if state.exists() else {"begun": 0, "ended": 0}
    assert counts["begun"] == counts["ended"]
    return counts["ended"]


def await_save(state, turns):
    for _ in range(6000):
        if saved_turns(state) == turns:
            return
        time.sleep(0.01)
    pytest.fail("the turns were never saved")


@pytest.mark.parametrize("name", CODES)
def test_a_signal_between_turns_saves(state, name):
    with streaming(state) as process:
        say(process, "Hello.")
        process.send_signal(getattr(signal, name))
        assert (process.wait(120), process.stderr.read(), saved_turns(state)) == (CODES[name], "", 1)


@pytest.mark.parametrize("name", CODES)
def test_a_signal_during_a_turn_lets_it_be_answered_and_saved(state, name):
    with streaming(state) as process:
        assert say(process, name, "Never taken in.")["turn"] == 0
        assert (process.wait(120), process.stdout.read(), saved_turns(state)) == (CODES[name], "", 1)


def test_nohup_holds_and_a_kill_after_a_pause_loses_nothing(state):
    with streaming(state, ignored="SIGHUP") as process:
        assert [say(process, text)["turn"] for text in ("SIGHUP", "Hello.")] == [0, 1]
        await_save(state, 2)
        process.kill()
    with streaming(state) as process:
        assert say(process, "Hello.")["turn"] == 2


def test_half_a_turn_is_never_saved(state):
    with streaming(state) as process:
        say(process, "Hello.")
        await_save(state, 1)
        process.communicate('{"text": "fail"}\n', timeout=120)
        assert (process.returncode, saved_turns(state)) == (2, 1)


def test_a_failed_save_is_told_and_tried_again(tmp_path):
    state = tmp_path / "disk" / "talk.json"
    state.parent.mkdir()
    with streaming(state) as process:
        say(process, "Hello.")
        await_save(state, 1)
        state.parent.rename(tmp_path / "away")
        say(process, "Hello.")
        assert f"warning: {state}: cannot write it" in process.stderr.readline()
        state.parent.mkdir()
        await_save(state, 2)
