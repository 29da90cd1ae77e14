"""Real processes, whose files may not grow beyond a few bytes."""

import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest


def convert(*options, stdout=subprocess.DEVNULL, unbuffered=""):
    command = [sys.executable, "-B", "-m", "aforesaid", "convert", "-", "--to", "json", *options]
    done = subprocess.run(
        command,
        input=b"Ana: Hello.\nBen: Hi.",
        stdout=stdout,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10)),
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
        timeout=120,
    )
    [line] = done.stderr.decode().splitlines()
    assert done.returncode == 2
    return line


def test_a_file_is_named_and_nothing_is_left(tmp_path):
    assert convert("-o", tmp_path / "out.json").startswith(f"aforesaid: {tmp_path / 'out.json'}: cannot write it")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_standard_output_is_named(tmp_path, unbuffered):
    with (tmp_path / "out.json").open("wb") as file:
        assert convert(stdout=file, unbuffered=unbuffered).startswith("aforesaid: standard output: cannot write it")


@pytest.mark.skipif(not Path("/dev/full").is_char_device(), reason="needs /dev/full")
def test_a_device_is_named(run):
    outcome = run("convert", "-", "--to", "json", "-o", "/dev/full", stdin="Ana: Hello.")
    assert outcome.refused("/dev/full: cannot write it", "space")
