"""Fixtures that every test folder may use."""

import io
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import aforesaid
from aforesaid.cli import main
from aforesaid.core.assembly import assemble
from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.core.resolution import Bridge, Deixis, Entity, Mention, Segment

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


@pytest.fixture(scope="session")
def pipeline() -> aforesaid.Pipeline:
    """The shipped default model, loaded once."""
    return aforesaid.load()


@pytest.fixture(scope="session")
def examples():
    """The code blocks of a page in docs/: `examples("spacy.md", "python")` gives them in order."""

    def examples(page: str, language: str) -> list[str]:
        text = (ROOT / "docs" / page).read_text(encoding="utf-8")
        blocks = re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
        assert blocks, f"{page} has no {language} example"
        return blocks

    return examples


@pytest.fixture(scope="session")
def shell():
    """Run a bash script with this environment's `aforesaid` on its path, and give what it prints. It must succeed."""

    def shell(script: str, folder: Path) -> str:
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        command = ["bash", "-euo", "pipefail", "-c", script]
        done = subprocess.run(command, cwd=folder, env=os.environ | {"PATH": path}, capture_output=True, timeout=600)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    return shell


class WordMatcher:
    """A resolver with answers that a test can foresee: each word is a mention, and equal words corefer."""

    name = "fake/words-1"

    def __init__(self) -> None:
        self.calls: list[tuple] = []

    def resolve(self, dialogue, *, mentions=None):
        self.calls.append((dialogue, mentions))
        if mentions is None:
            turns = enumerate(dialogue.turns)
            mentions = [(index, *word.span()) for index, turn in turns for word in re.finditer(r"\w+", turn.text)]
        entities: dict[str, int] = {}
        found = []
        for id, (turn, start, end) in enumerate(mentions):
            text = dialogue.turns[turn].text[start:end]
            entity = entities.setdefault(text, len(entities))
            found.append(aforesaid.Mention(id, turn, start, end, text, entity=entity, confidence=0.6))
        return assemble(dialogue, found, model=self.name)


@pytest.fixture
def matcher(monkeypatch) -> WordMatcher:
    """Makes `aforesaid.load` and the commands use a WordMatcher, which records what it is given in `calls`."""
    resolver = WordMatcher()
    monkeypatch.setattr(aforesaid.api, "load_resolver", lambda *_: resolver)
    return resolver


@pytest.fixture
def run_examples(examples, capsys, monkeypatch):
    """Run a page's Python blocks in order, from the top folder. Each `print(...)  # text` must print that text."""

    def run_examples(page: str, replacing: tuple[str, str] = ("", "")) -> None:
        monkeypatch.chdir(ROOT)
        code = "\n".join(examples(page, "python")).replace(*replacing)
        exec(compile(code, page, "exec"), {"__name__": "__main__"})
        promised = re.findall(r"^print\(.*\)  # (.*)$", code, re.MULTILINE)
        assert promised
        assert capsys.readouterr().out.splitlines() == promised

    return run_examples


MARKUP = re.compile(r"[{«»]|\}(?P<label>0|>|<?[a-z](?:\+[a-z])*|@\w)(?P<doubt>~?)")


def marked_resolution(*lines):
    """Each line is "Speaker: text", or "-: text" with no speaker.

    {x}a is a mention of entity a, and {x}a~ a doubtful one. {x}@B is the speaker whose label starts with B. {x}0 is
    non-referring, {x}a+b a plural, {x}<a is bridged to a, and {x}> points at the «clause».
    """
    turns, mentions, labels, clauses = [], [], [], []
    for number, line in enumerate(lines):
        speaker, marked = line.split(": ", 1)
        text, done, opened = "", 0, []
        for match in MARKUP.finditer(marked):
            text += marked[done : match.start()]
            done = match.end()
            if match.group() in "{«":
                opened.append(len(text))
                continue
            start = opened.pop()
            if not (label := match["label"]):
                clauses.append(Segment(number, start, len(text), text[start:]))
                continue
            labels.append(label)
            kind, entity = ("expletive", None) if label == "0" else ("referring", labels.index(label))
            confidence = 0.3 if match["doubt"] else 0.9
            mentions.append(Mention(len(mentions), number, start, len(text), text[start:], kind, entity, confidence))
        turns.append(Turn(None if speaker == "-" else speaker, text + marked[done:]))
    speakers = {f"@{turn.speaker[0]}": turn.speaker for turn in turns if turn.speaker}
    members = {label: tuple(map(labels.index, label.split("+"))) for label in labels if "+" in label}
    return assemble(
        Dialogue("test", tuple(turns)),
        mentions,
        entities=[
            Entity(labels.index(label), "", speaker=speakers.get(label), members=members.get(label, ()))
            for label in labels
        ],
        deixis=[Deixis(at, tuple(clauses), 0.9) for at, label in enumerate(labels) if label == ">"],
        bridging=[Bridge(at, labels.index(label[1]), None, 0.9) for at, label in enumerate(labels) if label[0] == "<"],
    )


@pytest.fixture(scope="session")
def marked():
    return marked_resolution
