"""JSON turns and messages, and Python values."""

import json
from pathlib import Path

import pytest

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.core.errors import InputError
from aforesaid.core.resolution import Resolution
from aforesaid.transcripts import MessageReader, from_python, rename_speakers

TURNS = [{"speaker": "Ana", "text": " Hi  there"}, {"speaker": "Ana", "text": "and\n"}, {"speaker": None, "text": ""}]
CALL = Dialogue("call", (Turn("Ana", "A car. That door.", 1.5, None, {"time": "x", "n": [1]}),), {"model": "m"})
SAID = ["Ana| Hi  there", "Ana|and\n", "None|"]


@pytest.mark.parametrize(
    "value",
    [
        TURNS,
        [TURNS],
        {"turns": TURNS},
        [{"id": 1, "utterances": TURNS}],
        {"status": "ok", "data": {"conversation": TURNS}},
        [[turn["speaker"], turn["text"]] for turn in TURNS],
        [{"Author": {"name": turn["speaker"]}, "Message": turn["text"]} for turn in TURNS],
        "\n".join(map(json.dumps, TURNS)),
    ],
)
def test_turns_are_kept_exactly(value, said):
    assert said(value) == SAID


def test_several_dialogues(read):
    lines = [{"id": 7, "topic": "x", "turns": [{**TURNS[0], "mood": "glad", "start_time": 2}]}, {"turns": TURNS}]
    first, second = read("\n".join(map(json.dumps, lines)), "calls.jsonl")
    assert (first.id, second.id, first.meta) == ("7", "calls-2", {"topic": "x"})
    assert first.turns == (Turn("Ana", " Hi  there", 2, None, {"mood": "glad"}),)
    assert [dialogue.id for dialogue in read({"a": TURNS, "b": TURNS})] == ["a", "b"]
    assert [dialogue.id for dialogue in read([{**TURNS[0], "conversation_id": n} for n in "aba"])] == ["a", "b"]


def test_only_the_speech_in_messages_is_read(said):
    messages = [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": [{"type": "image", "source": {}}, {"type": "text", "text": "What is it?"}]},
        {"role": "assistant", "content": None, "tool_calls": [{"id": "1"}]},
        {"role": "tool", "content": "42"},
        {"role": "assistant", "content": [{"type": "thinking", "thinking": "Hm"}, {"type": "tool_use"}]},
        {"role": "user", "content": [{"type": "tool_result", "content": "42"}]},
        {"role": "assistant"},
        {"role": "assistant", "name": "Bot", "content": "A pump."},
    ]
    assert said({"system": "Be brief.", "messages": messages}) == ["user|What is it?", "Bot|A pump."]
    assert said([{"from": "system", "value": "x"}, {"from": "human", "value": "Hi"}]) == ["human|Hi"]
    assert said({"contents": [{"role": "model", "parts": [{"text": "Hi"}]}]}) == ["model|Hi"]
    assert said([{"role": "assistant", "content": None, "refusal": "No."}]) == ["assistant|No."]
    assert said([{"speaker": "system", "text": "Hi"}]) == ["system|Hi"]


def test_options_name_keys(said):
    assert said([{"wer": "Ana", "was": "Hi"}], speaker_column="wer", text_column="was") == ["Ana|Hi"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"turns": [{"speaker": "Ana", "te', "line 1, column"),
        ('{"text": "Hi"}\n{"text": "Oh"\n', "cut off"),
        ('{"text": "Hi"}\n{"text": 5}', "line 2, at text"),
        ('{"turns": [{"text": "Hi"}, {"speaker": "Ana"}]}', "turns[1].text"),
        ('{"turns": [{"text": "Hi"}, 3]}', "turns[1]"),
        ('{"colour": "red"}', "'colour'"),
        ('{"turns": "Hi"}', "turns"),
        ("[1, 2, 3]", "not a turn"),
        ('["Ana: Hi", "Ben: Yes"]', "who speaks"),
        ('{"message": "Not Found", "status": 404}', "'Not Found'"),
        ("[]", "no speech"),
        ("{}", "not a turn"),
        ('{"text": "Hi", "text": "Oh"}', "twice"),
        ('[{"wer": "Ana", "text": "Hi"}, {"wer": "Ben", "text": "Oh"}]', "'wer'"),
        ('{"schema": 2, "turns": [{"text": "Hi"}]}', "upgrade"),
        ("[" * 201 + "]" * 201, "200 levels"),
        ("[" * 100_000, "200 levels"),
        ('{"text": "Hi", "n": ' + "9" * 5000 + "}", "line 1"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_json_is_refused_with_its_place(text, words, refusal):
    assert words in refusal(text)


def test_whatever_is_read_can_be_written(read):
    [dialogue] = read(
        '{"id": "\\ud800", "turns": [{"speaker": "\\ud800", "text": "a\\ud83db", "x": [NaN, "\\udc00"]}]}'
    )
    assert dialogue.turns[0].text == "a\ufffdb"
    assert json.dumps(Resolution(dialogue).to_dict(), ensure_ascii=False, allow_nan=False).encode()


def test_python_values():
    class Message:
        def model_dump(self, exclude_none):
            return {"role": "Ana", "content": "Hi"}

    turns = (Turn("Ana", "Hi"),)
    for value in ([("Ana", "Hi")], iter([["Ana", "Hi"]]), "Ana: Hi", turns, [Message()], Dialogue("d", turns)):
        assert from_python(value).turns == turns
    assert from_python([("system", "a\ud800")]).turns == (Turn("system", "a\ufffd"),)
    assert from_python("I attached notes.txt").turns == (Turn(None, "I attached notes.txt"),)


@pytest.mark.parametrize("value", ["call.vtt", "data/CHAT.TXT\n", "/home/my files/a.docx", Path("call")])
def test_a_file_name_points_to_read(value):
    with pytest.raises(InputError, match=r"aforesaid\.read"):
        from_python(value)


@pytest.mark.parametrize(
    "value", [None, 3, b"Ana: Hi", "", [], ["Hi", "Oh"], [("Ana", 3)], [("a", "b", "c")], [CALL], Resolution(CALL)]
)
def test_other_values_are_refused(value):
    with pytest.raises(InputError):
        from_python(value)


def test_speakers_are_renamed_all_at_once():
    dialogue = from_python([("A", "a"), ("B", "b"), ("Speaker 0", "c"), (None, "d")])
    renamed = rename_speakers(dialogue, {"A": "B", "B": "A", "0": "Cy"})
    assert [turn.speaker for turn in renamed.turns] == ["B", "A", "Cy", None]


def test_text_blocks_are_one_text_unless_something_comes_between(said):
    def blocks(*parts):
        return [
            {
                "role": "assistant",
                "content": [{"type": "text", "text": part} if part else {"type": "tool_use"} for part in parts],
            }
        ]

    assert said(blocks("The pump", "'s seal.")) == ["assistant|The pump's seal."]
    assert said(blocks("I will look.", None, "It leaks.")) == ["assistant|I will look.\nIt leaks."]


@pytest.mark.parametrize(
    "item",
    [
        {"type": "mcp_call", "name": "search", "output": "It is a pump of some kind."},
        {"type": "reasoning", "content": [{"type": "reasoning_text", "text": "Hm."}]},
        {"type": "not_invented_yet", "id": "x"},
        {"role": "developer", "content": "Be brief."},
    ],
)
def test_responses_items_that_are_not_speech(item, sure):
    assert sure([item, {"role": "user", "content": "Hi"}, item]) == ["user|Hi"]


def test_langchain_histories(said):
    def serialised(kind, text):
        return {"lc": 1, "type": "constructor", "id": ["langchain", "schema", kind], "kwargs": {"content": text}}

    history = [
        serialised("SystemMessage", "Be brief."),
        serialised("HumanMessage", "Hi"),
        serialised("AIMessage", "Yes"),
    ]
    assert said(history) == ["human|Hi", "ai|Yes"]
    assert from_python([("What is a kiln?", "An oven."), ("And its price", None)]).speakers == ("human", "ai")
    assert from_python([("Dr. Ana Reyes Jr.", "Hi"), ("the caller", "Yes")]).speakers == (
        "Dr. Ana Reyes Jr.",
        "the caller",
    )


def test_messages_one_at_a_time_are_read_as_in_a_file():
    history = [
        {"role": "developer", "content": "Be brief."},
        {"role": "user", "content": [{"type": "text", "text": "Is it "}, {"type": "text", "text": "back?"}]},
        {"type": "web_search_call", "id": "1"},
        {"role": "assistant", "content": None, "tool_calls": [{"id": "1"}]},
        {"role": "tool", "content": "42"},
        {"type": "ai", "data": {"content": "It is."}},
    ]
    people = [
        {"role": "developer", "text": "Done."},
        {"role": "manager", "text": "Good."},
        {"role": "developer", "content": "Yes."},
    ]
    for messages, count in ((history, 2), (people, 3)):
        reader = MessageReader()
        turns = tuple(filter(None, map(reader.read, messages)))
        assert (turns, len(turns)) == (from_python(messages).turns, count)


@pytest.mark.parametrize("history", [[["kiln price", "It is 400."]], [{"ai": "It is 400.", "human": "kiln price"}]])
def test_a_chat_history_of_exchanges(history, sure):
    assert sure({"chat_history": history}) == ["human|kiln price", "ai|It is 400."]


def test_a_chat_history_of_roles_and_texts(sure):
    assert sure({"chat_history": [["human", "Is it back?"], ["ai", "Yes."]]}) == ["human|Is it back?", "ai|Yes."]


def test_blocks_are_preferred_to_a_text_that_repeats_their_thoughts(sure):
    blocks = [{"type": "thinking", "thinking": "Let me see."}, {"type": "text", "text": "It is back."}]
    chat = [
        {"sender": "human", "text": "Is it back?", "content": [{"type": "text", "text": "Is it back?"}]},
        {"sender": "assistant", "text": "Let me see. It is back.", "content": blocks},
    ]
    assert sure([{"chat_messages": chat}]) == ["human|Is it back?", "assistant|It is back."]
