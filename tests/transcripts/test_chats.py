"""WhatsApp, IRC and Zoom's chat."""

import pytest


def test_whatsapp_android_notices_and_media(said):
    text = (
        '14/03/2024, 09:00 - Ana changed the subject from "a" to "Plan: B"\n'
        "14/03/2024, 09:01 - +44 7700 900123: Bring:\nBen: the rope\n\nand tea <This message was edited>\n"
        "14/03/2024, 09:02 - Ana: <Media omitted>\n"
        "14/03/2024, 09:03 - Ana: IMG-1.jpg (file attached)\nThe shed.\n"
        "14/03/2024, 09:04 - Ana: This message was deleted\n"
    )
    assert said(text) == ["+44 7700 900123|Bring:\nBen: the rope\n\nand tea", "Ana|The shed."]


def test_whatsapp_ios_notices_and_media(said):
    text = (
        "[3/14/24, 9:00:00\u202fPM] Crew: \u200eMessages and calls are end-to-end encrypted.\n"
        "\u200e[3/14/24, 9:00:05\u202fPM] Ana: \u200eimage omitted\n"
        "[3/14/24, 9:00:09\u202fPM] ~\u202fBen: Ask @\u2068Ana\u2069\n"
    )
    assert said(text) == ["Ben|Ask @Ana"]


@pytest.mark.parametrize(
    ("first", "second", "elapsed"),
    [
        ("13/03/24, 23:59", "14/03/24, 00:01", 120),
        ("3/13/24, 11:59 AM", "3/13/24, 12:01 p. m.", 120),
        ("2024-03-01, 09:00", "2024-03-02, 09:00", 86400),
        ("01/02/24, 09:00", "01/02/24, 09:05", 300),
        ("01/02/24, 09:00", "01/03/24, 09:00", None),  # a day or a month later: not guessed
    ],
)
def test_dates_become_seconds_only_where_they_are_clear(first, second, elapsed, read):
    turn = read(f"{first} - Ana: Hi\n{second} - Ben: Hello")[0].turns[1]
    assert (turn.start_time, turn.meta) == (elapsed, {"time": second})


def test_irc_notices_modes_and_midnight(read):
    text = (
        "--- Log opened Thu Mar 14\n=== cy is now known as cy_\n[23:58] <@ana|away> ben^: is it up?\n"
        "[23:59] -!- dee [~d@host] has joined #ops\n*** dee has quit\n[00:01] < ben^> it is\n[00:02]  * ben^ waves\n"
    )
    assert [(turn.speaker, turn.text, turn.start_time) for turn in read(text)[0].turns] == [
        ("ana|away", "ben^: is it up?", 0),
        ("ben^", "it is", 180),
        ("ben^", "ben^ waves", 240),
    ]


def test_irc_without_times(said):
    assert said("<ana> is it up?\n<ben> it is") == ["ana|is it up?", "ben|it is"]


def test_zoom_chat_reactions_and_replies(read):
    text = (
        "00:05:41\tAna (she/her):\tIs it back?\r\nNote: the red one\r\n"
        '00:05:50\tben:\tReacted to "Is it back?\r\nNote..." with 👍\r\n'
        '00:06:00\tben:\tReplying to "Is it back?..."\r\n\r\nIt is.\r\n'
        '00:06:05\tben:\tRemoved a 👍 reaction from "Is it..."\r\n'
    )
    assert [(turn.speaker, turn.text, turn.start_time) for turn in read(text)[0].turns] == [
        ("Ana (she/her)", "Is it back?\nNote: the red one", 341),
        ("ben", "It is.", 360),
    ]


@pytest.mark.parametrize(
    "layout", ["09:00:01\t From  {} : {}\n", "09:00:01 From {} to Everyone:\n\t{}\n", "00:00:01\t{}: {}\n"]
)
def test_other_zoom_chat_layouts(layout, said):
    assert said(layout.format("Ana", "Go to: it") + layout.format("Ben", "Yes")) == ["Ana|Go to: it", "Ben|Yes"]
