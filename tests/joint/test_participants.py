"""Known answers of the default model about participants, whole and live."""

import json
from collections import Counter

import pytest

import aforesaid


@pytest.fixture(params=[False, True], ids=["whole", "live"])
def named(pipeline, request):
    """The last turn, with its speakers named."""

    def named(*lines):
        result = pipeline.resolve([line.split(": ", 1) for line in lines], incremental=request.param)
        return aforesaid.rewrite(result, name_speakers=True)[-1].rewritten

    return named


def test_the_examples_in_the_docs(run_examples):
    run_examples("participants.md")


def test_you_is_the_station_that_is_called(named):
    lines = "Team 2: copy", "UGV 1: i see smoke", "Command: team two you need masks"
    assert named(*lines) == "team two Team 2 needs masks"


def test_we_is_the_speakers_team(named):
    assert named("Command: Team 2, report.", "Team 2: We are at the north gate.") == "Team 2 is at the north gate."
    assert named("Rivera: Command, this is Rivera. We are in.") == "Command, this is Rivera. Rivera's team is in."


def test_a_self_introduction_is_left_as_it_is(named):
    assert named("Jo: Hi! I'm Jo Park, the CFO.") == "Hi! I'm Jo Park, the CFO."


def test_words_to_an_audience_name_nobody(named):
    question = "Any other teams? Would you like to give an update, anyone?"
    assert named("Mia: Can you hear me?", "Raj: Yes.", f"Mia: {question}") == question


def test_an_unanswered_vocative_names_no_speaker(pipeline, shared):
    [dialogue] = aforesaid.read(shared / "transcripts/real/deepgram_speakers.json")
    assert {entity.speaker for entity in pipeline.resolve(dialogue).entities if entity.name == "Jessica"} == {None}


def test_a_name_is_one_entity_after_much_other_talk(pipeline):
    other = [("Houston", f"Read me gauge {number} and the valve beside it.") for number in range(60)]
    turns = [("Pilot", "We have the Agena in sight."), *other, ("Houston", "Roger. How does your Agena look?")]
    result = pipeline.resolve(turns)
    agenas = Counter(mention.entity for mention in result.mentions if mention.text.endswith("Agena"))
    assert list(agenas.values()) == [2]
    assert "Roger" not in {entity.name for entity in result.entities}


def test_addressees_survive_saving_and_converting(run, tmp_path):
    saved, text = tmp_path / "saved.json", "Team 1: In.\nTeam 2: In.\nCommand: Team 1, Command. Come out.\n"
    assert run("resolve", "-", "-o", saved, stdin=text).code == 0
    assert aforesaid.read_results(saved)[0].addressees[2] == ("Team 1",)
    converted = json.loads(run("convert", saved, "--to", "json", "--speakers", "Team 1=Alpha").out)
    assert converted["addressees"][2] == ["Alpha"]


def test_a_hosts_listeners_are_not_the_guest(pipeline):
    turns = [("Host", "Welcome everyone. If you are listening at home, you can call us."), ("Guest", "Thanks.")]
    assert "Guest" not in {entity.speaker for entity in pipeline.resolve(turns).entities}
