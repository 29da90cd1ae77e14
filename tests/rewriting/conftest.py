"""Resolutions written by hand, so that no model chooses the links. The default one gives the word classes."""

import re

import pytest

from aforesaid.core.assembly import assemble
from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.core.resolution import Bridge, Deixis, Entity, Mention, Segment
from aforesaid.rewriting import rewrite_resolution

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


@pytest.fixture(scope="session")
def last():
    """The last turn of a marked dialogue, rewritten."""
    return lambda *lines, **options: rewrite_resolution(marked_resolution(*lines), **options)[-1].rewritten
