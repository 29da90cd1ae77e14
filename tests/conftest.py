"""Fixtures that every test folder may use."""

import io
import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from aforesaid.cli import main

ROOT = Path(__file__).resolve().parent.parent

# A bug must fail a test, not pass for a tidy one-line refusal.
os.environ["AFORESAID_TRACEBACK"] = "1"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    def refused(self, *words: str) -> bool:
        """Whether it ended as bad input must: exit 2, no results, and one line that holds all of `words`."""
        one_line = len(self.err.splitlines()) == 1
        return self.code == 2 and not self.out and one_line and all(word in self.err for word in words)


@pytest.fixture(scope="session")
def root() -> Path:
    """The repository's top folder."""
    return ROOT


@pytest.fixture(scope="session")
def shared() -> Path:
    """The corpora and sample files beside the repository, which cannot be redistributed in it."""
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("needs the corpora and samples in ../shared")
    return folder


@pytest.fixture
def run(capsys, monkeypatch):
    """Run the command in this process: `run("resolve", path, stdin="Ana: Hi")` gives an Outcome."""

    def run(*arguments: object, stdin: str | bytes = b"") -> Outcome:
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        code = main([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return run
