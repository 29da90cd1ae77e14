"""A roster through each way in. The service's is in integrations/test_service.py."""

import json

import pytest

import aforesaid
from aforesaid.core.roster import MAX_NAMES

ROSTER = {"Team 2": ["Kestrel"], "Medic": []}
TURNS = [("Team 2", "We are in."), ("Team 3", "So are we."), ("Command", "Kestrel, Command. Do you need masks?")]
NAMED = "Kestrel, Command. Does Team 2 need masks?"
FAST = ("--model", "fast")


@pytest.fixture
def roster(tmp_path):
    (tmp_path / "roster.json").write_text(json.dumps(ROSTER))
    return "--roster", tmp_path / "roster.json"


@pytest.fixture
def log(tmp_path):
    (tmp_path / "logs").mkdir()
    (tmp_path / "logs/log.txt").write_text("".join(f"{speaker}: {text}\n" for speaker, text in TURNS))
    return tmp_path / "logs/log.txt"


def test_the_functions(pipeline):
    assert pipeline.resolve(TURNS).addressees[2] != ("Team 2",)
    assert pipeline.resolve(TURNS, roster=ROSTER).addressees[2] == ("Team 2",)
    assert pipeline.resolve(TURNS, roster=ROSTER, incremental=True).addressees[2] == ("Team 2",)
    assert pipeline.rewrite(TURNS, roster=ROSTER, name_speakers=True)[2].rewritten == NAMED
    assert pipeline.chunks(TURNS, roster=ROSTER, name_speakers=True)[0].text.endswith(NAMED)


def test_one_who_never_speaks_is_addressed_and_can_be_read_back(run, roster, tmp_path):
    text = "Team 2: We are in.\nCommand: Medic, Command. Are you there?\n"
    assert run("resolve", "-", *FAST, *roster, "-o", tmp_path / "saved.json", stdin=text).code == 0
    [result] = aforesaid.read_results(tmp_path / "saved.json")
    assert result.addressees[1] == ("Medic",)
    assert [mention.text for mention in result.mentions_of("Medic")] == ["Medic", "you"]


@pytest.mark.parametrize("given_at_first", [True, False])
def test_a_roster_is_saved_with_a_conversation_or_joins_a_resumed_one(pipeline, given_at_first):
    live = pipeline.conversation(roster=ROSTER if given_at_first else None, name_speakers=True)
    for turn in TURNS[:2]:
        live.add(*turn)
    update = pipeline.conversation(live.to_dict(), roster=None if given_at_first else ROSTER).add(*TURNS[2])
    assert (update.addressees, update.rewritten) == (("Team 2",), NAMED)
    assert (update == live.add(*TURNS[2])) == given_at_first


def test_the_commands(run, roster, log):
    assert json.loads(run("resolve", log, *FAST, *roster, "--to", "json").out)["addressees"][2] == ["Team 2"]
    assert NAMED in run("rewrite", log, *FAST, *roster, "--name-speakers").out
    assert NAMED in run("chunks", log, *FAST, *roster, "--name-speakers").out
    assert "[Kestrel; you]" in run("find", "Team 2", log, *FAST, *roster).out
    lines = "".join(json.dumps({"speaker": speaker, "text": text}) + "\n" for speaker, text in TURNS)
    assert json.loads(run("stream", *FAST, *roster, stdin=lines).out.splitlines()[2])["addressees"] == ["Team 2"]


def test_a_batch_holds_to_its_roster(run, roster, log, tmp_path):
    command = "batch", log.parent, "-o", tmp_path / "out", "--workers", 1, *FAST
    assert run(*command, *roster).code == 0
    assert aforesaid.read_results(tmp_path / "out/log.txt.jsonl")[0].addressees[2] == ("Team 2",)
    assert run(*command, *roster).code == 0
    assert run(*command).refused("roster")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot read"),
        (b"", "not JSON"),
        (b"\xff\xfe\xfd", "not JSON"),
        (b"null", "not names"),
        (b'["Team 2"]', "not names"),
        (b'{"Team 2": "T2"}', "not a list"),
        (b'{"Team 2": [2]}', "no name"),
        (b'{" ": []}', "no name"),
        (json.dumps({"Ana": ["A"] * MAX_NAMES}).encode(), "over 2,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_name(run, log, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "bad.json").write_bytes(content)
    assert run("resolve", log, "--roster", tmp_path / "bad.json").refused("bad.json", cause)


def test_a_roster_that_could_change_nothing_is_refused(matcher):
    with pytest.raises(aforesaid.UsageError, match="takes no roster"):
        aforesaid.load().resolve(TURNS, roster=ROSTER)
    with pytest.raises(aforesaid.UsageError, match="used as it is"):
        aforesaid.rewrite(aforesaid.load().resolve(TURNS), roster=ROSTER)
