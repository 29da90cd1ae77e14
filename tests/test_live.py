"""A Conversation over a toy resolver, and over the shipped one."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest

import aforesaid
from aforesaid import Entity, InputError, Mention, Update, UsageError
from aforesaid.live import MAX_TURN_CHARACTERS, Conversation

TURNS = [
    ("Ana", "I sent the drone in."),
    ("Ben", "Is it back?"),
    ("Ana", "No. My sister is looking for it."),
    ("Ben", "Can you call her?"),
]


@dataclass
class ToyFollower:
    """Each "the X" is a new entity, and "it" is the latest, with a confidence of 0.7."""

    counts: dict

    def add(self, turn):
        counts, mentions = self.counts, []
        for match in re.finditer(r"the \w+|\bit\b", turn.text):
            counts["entities"] += match.group() != "it"
            counts["mentions"] += 1
            place = (counts["turns"], *match.span(), match.group())
            mentions.append(Mention(counts["mentions"], *place, entity=counts["entities"], confidence=0.7))
        counts["turns"] += 1
        return Update(counts["turns"] - 1, tuple(mentions), tuple(Entity(one.entity, "") for one in mentions))

    def state(self):
        return self.counts


@dataclass
class ToyResolver:
    name: str = "toy/1"
    fingerprint: str = "abc"

    def follow(self, state=None, saved_by=None):
        return ToyFollower(state or {"turns": 0, "mentions": 0, "entities": 0})


@pytest.fixture
def begun():
    conversation = Conversation(ToyResolver())
    conversation.add(*TURNS[0], start_time=0, end_time=1.5)
    return conversation


@pytest.fixture(scope="module")
def pipeline():
    return aforesaid.load(threads=1)


def test_an_update_has_the_rewritten_turn(begun):
    assert begun.add(*TURNS[1]).rewritten == "Is the drone back?"


def test_min_confidence_holds_for_mentions_and_rewrites_and_is_saved():
    conversation = Conversation(ToyResolver(), min_confidence=0.8)
    conversation.add(*TURNS[0])
    update = Conversation(ToyResolver(), state=conversation.to_dict()).add(*TURNS[1])
    assert (update.mentions, update.rewritten) == ((), "Is it back?")


def test_an_unknown_option_is_refused():
    with pytest.raises(UsageError, match="no option 'gloss'"):
        Conversation(ToyResolver(), gloss=True)


@pytest.mark.parametrize(
    "turn",
    [
        {"speaker": "Ben", "text": None},
        {"speaker": 3, "text": "the cat"},
        {"speaker": "Ben", "text": "the cat \ud83d"},
        {"speaker": "Ben", "text": "the cat" + " " * MAX_TURN_CHARACTERS},
        {"speaker": "Ben", "text": "the cat", "start_time": "noon"},
        {"speaker": "Ben", "text": "the cat", "end_time": float("nan")},
    ],
)
def test_a_bad_turn_leaves_the_conversation_as_it_was(begun, turn):
    before = begun.to_dict()
    with pytest.raises(InputError):
        begun.add(**turn)
    assert begun.to_dict() == before


def test_one_saved_state_can_be_resumed_twice(begun):
    state = begun.to_dict()
    expected = begun.add(*TURNS[1])
    assert [Conversation(ToyResolver(), state=state).add(*TURNS[1]) for _ in range(2)] == [expected, expected]


def test_a_state_survives_a_store_that_sorts_keys_and_shortens_numbers(begun):
    stored = json.dumps(begun.to_dict(), sort_keys=True).replace("0.0", "0")
    assert Conversation(ToyResolver(), state=json.loads(stored)).add(*TURNS[1]) == begun.add(*TURNS[1])


def test_another_model_is_refused(begun):
    with pytest.raises(InputError, match=r"another model \(toy/1\).*toy/2"):
        Conversation(ToyResolver("toy/2", "def"), state=begun.to_dict())


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:80], "damaged"),
        (lambda text: text.replace("drone", "crone"), "checksum"),
        (lambda text: text.replace('"format":1', '"format":2'), "upgrade"),
        (lambda text: "[]", "not a saved conversation"),
    ],
)
def test_a_spoilt_file_is_refused_by_name(begun, tmp_path, spoil, cause):
    path = tmp_path / "talk.json"
    begun.save(path)
    path.write_text(spoil(path.read_text()))
    with pytest.raises(InputError, match=f"talk.json: .*{cause}"):
        Conversation(ToyResolver(), state=path)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot read"):
        Conversation(ToyResolver(), state=tmp_path / "absent.json")


def play(conversation, turns=TURNS):
    return [conversation.add(*turn) for turn in turns]


def test_the_shipped_model_resumes_with_identical_results(pipeline, tmp_path):
    conversation = pipeline.conversation(name_speakers=True)
    play(conversation, TURNS[:2])
    conversation.save(tmp_path / "talk.json")
    assert play(pipeline.conversation(tmp_path / "talk.json"), TURNS[2:]) == play(conversation, TURNS[2:])


def test_conversations_share_the_shipped_model_across_threads(pipeline):
    scripts = [TURNS, TURNS[::-1], TURNS[1:], TURNS[:3]]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda turns: play(pipeline.conversation(), turns), scripts))
    assert together == [play(pipeline.conversation(), turns) for turns in scripts]


def test_an_empty_turn_counts_but_holds_nothing(pipeline):
    updates = play(pipeline.conversation(), [("Ana", ""), (None, " \n"), TURNS[0]])
    assert [(update.turn, bool(update.mentions)) for update in updates] == [(0, False), (1, False), (2, True)]
