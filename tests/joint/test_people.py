"""Names and addressees, which need no encoder."""

import json
from dataclasses import asdict

import numpy as np
import pytest

from aforesaid import Dialogue, Turn
from aforesaid.joint.people.addressing import REMEMBERED
from aforesaid.joint.people.calls import hear
from aforesaid.joint.people.chooser import Chooser
from aforesaid.joint.people.directory import Directory
from aforesaid.joint.people.labels import kind_of
from aforesaid.joint.people.tokens import words_of
from aforesaid.training.addressees.examples import examples_of, played
from aforesaid.training.addressees.fitting import fitted
from aforesaid.training.addressees.labelled import Labelled, read_labelled

CHECK = ("Command: Radio check.", "Team 2: Loud and clear.", "UGV 1: Good signal.", "Team 3: Loud and clear.")


def dialogue_of(lines):
    return Labelled(Dialogue("d", tuple(Turn(*line.split(": ", 1)) for line in lines)))


def addressees(lines, view="whole", chooser=None):
    return [addressing.addressees() for _, addressing in played(dialogue_of(lines), view, chooser)]


@pytest.mark.parametrize(
    ("said", "label"),
    [
        ("team two", "Team 2"),
        ("T2", "Team 2"),
        ("u g v one", "UGV 1"),
        ("UGV1", "UGV 1"),
        ("Justin", "Justin Lee"),
        ("Dr. Lee", "Justin Lee"),
        ("train two oh four", "Train 204"),
        ("division alpha", "Division A"),
        ("team three", None),
        ("Justin Bieber", None),
    ],
)
def test_a_participant_is_known_under_every_name(said, label):
    entry = Directory.of(None, ["Team 2", "UGV 1", "Justin Lee", "Train 204", "Division A"]).entry(words_of(said))
    assert (entry and entry.labels) == (label and (label,))


def test_the_kinds_of_label():
    labels = ["spk_0", "Caller", "CDR", "Engine 4", "Kestrel 2", "Ana"]
    assert list(map(kind_of, labels)) == ["voice", "role", "code", "team", "numbered", "named"]


def test_a_rosters_entry_goes_to_the_speaker_with_any_of_its_names():
    directory = Directory.of({"Robert Diaz": ["Bobby"], "Medic": ["Doc"]}, ["Bobby"])
    assert directory.entry(("robert",)).labels == ("Bobby",)
    assert directory.silent == {"Medic"}
    assert directory.add("Doc") == "Medic"
    assert (directory.entry(("medic",)).labels, directory.silent) == (("Doc",), set())


@pytest.mark.parametrize("text", ["Roger, we copy.", "Wilco, out.", "Copy that. Over."])
def test_procedure_words_call_nobody(text):
    assert hear(Turn("Team 2", text), Directory.of(None, ["Team 2", "Command"])).calls == []


@pytest.mark.parametrize("view", ["whole", "live"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Team 2, this is Command. Where are you?", ("Team 2",)),
        ("Team 2 from Command, where are you?", ("Team 2",)),
        ("team two for command where are you", ("Team 2",)),
        ("Command to Team 2, where are you?", ("Team 2",)),
        ("T2, Command. Where are you?", ("Team 2",)),
        ("Where are you, Team 2?", ("Team 2",)),
        ("Roger, Team 2. Check your air. Over.", ("Team 2",)),
        ("u g v one come back", ("UGV 1",)),
        ("UGV 1, follow Team 3.", ("UGV 1",)),
        ("Team 2, UGV 1 needs you.", ("Team 2",)),
        ("Team 2 and UGV 1, hold.", ("Team 2", "UGV 1")),
        ("teams two and three check your radios", ("Team 2", "Team 3")),
        ("Both teams, come out.", ("Team 2", "Team 3")),
        ("All stations, check your radios.", ("Team 2", "UGV 1", "Team 3")),
        ("Robot 7, where are you?", ()),
    ],
)
def test_radio_procedures(text, expected, view):
    assert addressees([*CHECK, f"Command: {text}"], view)[-1] == expected


@pytest.mark.parametrize("view", ["whole", "live with a roster"])
def test_exchanges_interleave(view):
    lines = [
        "Team 2: Medic from Team 2, do you have a splint?",
        "Command: UGV 1, Command. How is your battery?",
        "Medic: Yes, I have two splints.",
        "UGV 1: Battery is at half. UGV 1.",
    ]
    assert addressees(lines, view) == [("Medic",), ("UGV 1",), ("Team 2",), ("Command",)]


def test_what_is_remembered_is_bounded():
    lines = [f"Team {number % 3}: Team {(number + 1) % 3}, check room {number}." for number in range(5 * REMEMBERED)]
    sizes = [len(json.dumps(asdict(addressing.traffic))) for _, addressing in played(dialogue_of(lines), "live")]
    assert sizes[-1] < 1.1 * sizes[2 * REMEMBERED]


def test_a_fit_learns_its_labels_and_survives_its_file(tmp_path):
    """Here everyone answers the last speaker but one."""
    names = ["Ana", "Ben", "Cy"]
    lines = [f"{names[turn % 3]} > {names[(turn + 1) % 3]}: The weather is turning cold." for turn in range(12)]
    path = tmp_path / "talk.txt"
    path.write_text("\n\n".join(["\n".join(lines)] * 6) + "\n")
    blank = Chooser({}, np.zeros((1, 2)), np.zeros(1))
    examples = [list(examples_of(each, "whole", blank, told=True)) for each in read_labelled(path, tmp_path)]
    chooser = Chooser.from_json(fitted(examples, networks=2, epochs=40).to_json())
    unmarked = [f"{names[turn % 3]}: The weather is turning cold." for turn in range(6)]
    assert addressees(unmarked, chooser=chooser) == [("Ben",), ("Cy",), ("Ana",)] * 2
    assert addressees(unmarked, chooser=blank) != addressees(unmarked, chooser=chooser)
