"""The signs of a misread, on layouts that no reader knows."""

import json
import warnings
from contextlib import suppress

import pytest

import aforesaid

LINES = [
    "Did the kiln arrive?",
    "It came on Monday.",
    "Then send it back.",
    "I will do that now.",
    "Thank you for it.",
    "It was no trouble.",
]
PAIRS = [(("Ana Reyes", "Ben Osei")[n % 2], text) for n, text in enumerate(LINES)]
TURNS = [{"speaker": name, "text": text} for name, text in PAIRS]
GERMAN = [("Ana", "Ich habe die Drohne geschickt."), ("Ben", "Ist sie schon zurück?")]


@pytest.mark.parametrize(
    "layout",
    [
        "{name}\n{text}\n",
        "{name}\n\n{text}\n\n",
        "({name}) {text}\n",
        "{name} | {text}\n",
        "{name} said: {text}\n",
        "{name}    {text}\n",
        "{name} >> {text}\n",
        "{name}: {text} ",
        "<p><b>{name}:</b> {text}</p>\n",
        "{name}. {text}\n",
        "170954640{n} {name}: {text}\n",
        "{name} (Mon 4 Mar, 10:0{n})\n{text}\n\n",
        "{n}.5 {n}.9 {name} {text}\n",
        "Mar 04, 2024  10:0{n}:00 AM\n{name}\n{text}\n\n",
        "[3/4/2024 10:0{n} AM] {name}\n{text}\n\n",
        "- speaker: {name}\n  text: {text}\n",
        "From: {name}\nSent: Monday\n\n{text}\n\n",
        "{text} ({name})\n",
        "Dialogue: 0,0:00:0{n}.00,0:00:0{n}.90,Default,{name},0,0,0,,{text}\n",
        "10:0{n}\t{name}\t{text}\n",
        "        {name}\n    {text}\n\n",
        "@{name}: {text}\n",
        "{name} [{n}]: {text}\n",
        "{n}\n{name}: {text}\n",
        "{name}\n  2:1{n} PM\n{text}\n\n",
        "00:0{n}\n{name}\n{text}\n\n",
        "2024년 3월 14일 오후 2:1{n}, {name} : {text}\n",
        "Mar 14, 2024 at 2:1{n} PM, {name} : {text}\n",
    ],
)
def test_an_unknown_text_layout_is_right_or_warned_of_or_refused(layout, read, doubts):
    text = "".join(layout.format(n=n, name=name, text=text) for n, (name, text) in enumerate(PAIRS))
    try:
        reading = [(turn.speaker, turn.text) for turn in read(text)[0].turns]
    except aforesaid.InputError:
        return
    assert reading == PAIRS or doubts(text)


@pytest.mark.parametrize(
    ("value", "sign", "option"),
    [
        (
            [{**turn, "text": f"[00:0{n}] {turn['text']}"} for n, turn in enumerate(TURNS)],
            "time stamps",
            {"format": "json"},
        ),
        ([{**turn, "text": f"<p>{turn['text']}</p>"} for turn in TURNS], "markup", {"format": "json"}),
        ([{"text": f"{name}: {text}"} for name, text in PAIRS], "labels that recur", {"format": "json"}),
        ([{"name": f"m{n}", "text": text} for n, text in enumerate(LINES)], "6 speakers", {"speaker_column": "none"}),
        ([{**turn, "chat_id": n} for n, turn in enumerate(TURNS)], "of one turn", {"id_column": "none"}),
        ([{**turn, "start": 9 - n} for n, turn in enumerate(TURNS)], "backwards", {"format": "json"}),
        ([{**turn, "start": 0, "end": 2400} for turn in TURNS], "milliseconds", {"format": "json"}),
        ([turn for turn in TURNS for _ in range(2)], "several times", {"format": "json"}),
        (
            [{"speaker": name, "text": "Re: kiln", "html": text} for name, text in PAIRS],
            "much of",
            {"text_column": "html"},
        ),
        ([{**TURNS[0], "replies": TURNS[1:2]}, *TURNS[2:]], "turns were not read", {"format": "json"}),
        ({"morning": TURNS[:4], "evening": TURNS[4:], "room": 4}, "turns were not read", {"format": "json"}),
    ],
)
def test_each_sign_is_named_with_its_place_and_the_option_that_settles_it(value, sign, option, doubts):
    [doubt] = [doubt for doubt in doubts(value) if sign in doubt]
    assert doubt.startswith("input, ")
    assert f"--{next(iter(option)).replace('format', 'from').replace('_', '-')}" in doubt
    assert not [doubt for doubt in doubts(value, **option) if sign in doubt]


def test_lines_that_are_left_out_are_named(doubts):
    assert (
        "line 2" in doubts("[10:00] <ana> is it up?\n[10:01] ben says it is\n[10:02] <ana> good\n[10:03] <ben> yes")[0]
    )
    assert "line 3" in doubts("Ana: Is it back?\n\n# 1 is back.\n\nBen: Good.")[0]


def test_a_file_in_two_encodings(doubts):
    assert "--encoding" in doubts("Ana: café\n".encode() + "Ben: café".encode("cp1252"))[0]


@pytest.mark.parametrize(
    "value",
    [
        "Ana: Shall we meet at 10:30?\nBen: Yes.\nSee you at 10:30\nCy: Note: I am late.",
        "Ana: We need:\nMilk\nEggs\nBen: Yes.",
        "CC: Ignition!\nC: Roll Program.\nCC: Lift-off, Gemini VIII.\nP: Cabin pressure nominal.",
        [
            {"role": "user", "content": "Fix `<b>x</b>`"},
            {"role": "assistant", "content": "```\n<b>x</b>\n```\nPros: a.\nPros: b."},
        ],
        {"text": " ".join(LINES), "turns": TURNS},
        [
            {"speaker": "Ana", "text": "Hi.", "start": 5},
            {"speaker": "Ben", "text": "Oh.", "start": 4},
            {**TURNS[0], "start": 9},
        ],
    ],
)
def test_ordinary_speech_raises_no_doubt(value, doubts):
    assert doubts(value) == []


def test_warnings_are_in_the_callers_terms(tmp_path, run):
    (path := tmp_path / "chat.json").write_text(json.dumps([{**turn, "chat_id": n} for n, turn in enumerate(TURNS)]))
    outcome = run("convert", path, "--to", "json")
    assert (outcome.code, outcome.err.count("\n"), "--id-column none" in outcome.err) == (0, 1, True)
    with pytest.warns(aforesaid.ReadingWarning, match="id_column='none'") as caught:
        aforesaid.read(path)
    assert "--" not in str(caught[0].message)
    assert caught[0].filename == __file__
    with pytest.raises(aforesaid.InputError, match="text_column="):
        aforesaid.read(path, text_column="body")
    with warnings.catch_warnings(action="error"):
        assert len(aforesaid.read(path, id_column="none")) == 1


def test_speech_that_is_not_english(doubts, matcher):
    assert "'de'" in doubts("\n".join(map(": ".join, GERMAN)), format="text")[0]
    assert "English" in doubts("Ana: 无人机回来了吗？我昨天把它送去修理了。")[0]
    with pytest.warns(aforesaid.ReadingWarning, match="English"):
        aforesaid.load().resolve(GERMAN)


def test_a_wrong_guess_at_the_encoding(read, doubts):
    assert "--encoding" in doubts("Анна: I sent the drone in.\nБорис: Is it back?".encode("cp1251"))[0]
    for text in ("José: Sí.\nZoë: Où?", "José: Sí.\nZoë: Où?\n"):
        with suppress(aforesaid.InputError):
            assert read(text)[0].speakers == ("José", "Zoë") or "--encoding utf-8" in doubts(text)[0]


@pytest.mark.parametrize("text", ["Hallo! Wie geht es dir?", "Is de oven al terug? We hebben het maandag of dinsdag."])
def test_a_little_foreign_speech_is_enough(text, doubts):
    assert "English" in doubts([("Ana", text)])[0]


def test_names_and_terse_english_are_not_foreign(doubts):
    assert doubts("Ana: Hello Maria Lopez.\nMaria: Hi Dmitri Ivanov.\nAna: lgtm, merging") == []
