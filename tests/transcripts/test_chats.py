"""WhatsApp, IRC and Zoom's chat."""

import csv
import io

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


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("13.06.25, 11:59 vorm. -", "13.06.25, 12:01 nachm. -"),
        ("[13.6.2025 klo 11.59.00]", "[13.6.2025 klo 12.01.00]"),
        ("2025/6/13 上午11:59 -", "2025/6/13 中午12:01 -"),
        ("2025. 6. 13. 오후 12:59 -", "2025. 6. 13. 오후 1:01 -"),
        ("[2025年6月13日 11:59:00]", "[2025年6月13日 12:01:00]"),
        ("13/06/2025 à 11:59 -", "13/06/2025 à 12:01 -"),
        ("2025-06-13 11 h 59 -", "2025-06-13 12 h 01 -"),
        ("13/06/2025 12:59 da tarde -", "13/06/2025 1:01 da tarde -"),
        ("13.06.2025 г., 11:59 ч. -", "13.06.2025 г., 12:01 ч. -"),
        ("13.06.2025 ÖS 12:59 -", "13.06.2025 ÖS 1:01 -"),
        ("١٣\u200f/٦\u200f/٢٠٢٥، ١٢:٥٩ م -", "١٣\u200f/٦\u200f/٢٠٢٥، ١:٠١ م -"),
        ("[12:59 PM, 6/13/2025]", "[1:01 PM, 6/13/2025]"),
        ("13.06.14 11:59:00:", "13.06.14 12:01:00:"),
        ("13/06/25 11.59 -", "13/06/25 12.01 -"),
    ],
)
def test_whatsapp_in_any_locale(first, second, read, sure):
    text = f"{first} Ana: Is it back at 10:30 - or not?\n{second} Ben: It is."
    assert sure(text) == ["Ana|Is it back at 10:30 - or not?", "Ben|It is."]
    assert read(text)[0].turns[1].start_time == 120


@pytest.mark.parametrize(
    "name", ['Ben "Bo"', "Ben :)", "Work: Ben", "ben - plumber", "mum added value", "🤓", "+1 (555) 010"]
)
def test_whatsapp_contact_names(name, said):
    lines = [f"{name}: Hi.", "Ana: Yes.", f"{name}: Note: it is back."]
    assert said("\n".join(f"1/2/24, 10:00 - {line}" for line in lines)) == [
        f"{name}|Hi.",
        "Ana|Yes.",
        f"{name}|Note: it is back.",
    ]


@pytest.mark.parametrize(
    ("message", "speech"),
    [
        *(
            (added, "")
            for added in (
                "<Multimedia omitido>",
                "<Medien ausgeschlossen>",
                "<省略多媒体文件>",
                "Se eliminó este mensaje.",
            )
        ),
        ("PTT-20240304-WA0002.opus (soubor byl přiložen)", ""),
        ("plan.pdf (fichier joint)\nRead it.", "Read it."),
        ("Read it. <Se editó este mensaje.>", "Read it."),
        ("plan.pdf • \u200e3 pages \u200edocument omitted", ""),
        *(
            (typed, typed)
            for typed in ("See notes.txt (the new one)", "<insert joke here>", "<3", "a\n[10:01, 1/2/2024] Cy: b")
        ),
    ],
)
def test_what_whatsapp_adds_is_not_speech(message, speech, said):
    assert said(f"1/2/24, 10:00 - Ana: Hi.\n1/2/24, 10:01 - Ben: {message}")[1:] == [f"Ben|{speech}"] * bool(speech)


def test_a_whatsapp_zip_with_attachments(zipped, read):
    files = {"Chat de WhatsApp.txt": "1/2/24, 10:00 - Ana: Hi.", "IMG-1.jpg": b"\xff\xd8\0", "list.txt": b"\0eggs"}
    [chat] = read(zipped(files), "Ana.zip")
    assert (chat.id, chat.speakers) == ("Ana", ("Ana",))


@pytest.mark.parametrize(
    ("message", "speech"),
    [
        *(
            (reaction, "")
            for reaction in (
                'Reacted to "I left the ladder..." with :+1:',
                "Reacted to I left the ladder by... with 👍🏽",
                'Removed a ❤️ from "I left the ladder..."',
                'Se ha reaccionado a "I left the ladder..." con 👍',
                "Hat auf „I left the ladder...“ mit 👍 reagiert",
                'Отреагировал на "I left the ladder..." с помощью 👍',
                '对"I left the ladder..."的反应是👍',
                'Đã bày tỏ 👍 với "I left the ladder..."',
                "add 👍",
            )
        ),
        ('Répondre à "I left the ladder..."\n\nWhich one?', "Which one?"),
        ("Replying to I left the ladder...\n\nWhich one?", "Which one?"),
        *(
            (typed, typed)
            for typed in ('How did she react to "the ladder" 😂', 'I love "the shed" 👍', "👍", "Reacted to it badly")
        ),
    ],
)
def test_zoom_reactions_and_replies_in_any_language(message, speech, said):
    text = f"00:01:02\tAna:\tI left the ladder by the shed.\n00:01:09\tBen:\t{message}\n"
    assert said(text)[1:] == [f"Ben|{speech}"] * bool(speech)


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("splits", [2, 0], ids=["cells", "whole lines"])
def test_zoom_chat_saved_with_csv_quotes(splits, quoting, sure):
    lines = [
        '00:01:02\tAna:\t"Is it back?"',
        '00:01:09\tBen:\tReacted to "Is it back?" with 👍',
        '00:01:20\tBen:\tReplying to "Is it back?"',
        "",
        "Yes, it is.",
    ]
    csv.writer(saved := io.StringIO(), delimiter="\t", quoting=quoting).writerows(
        line.split("\t", splits) for line in lines
    )
    assert sure(saved.getvalue()) == sure("\n".join(lines)) == ['Ana|"Is it back?"', "Ben|Yes, it is."]


def test_zoom_chat_saved_in_french(said):
    assert said("09:00:01 De Ana Lee à Tout le monde:\n\tHi.\n09:00:09 De Ben à Ana Lee:\n\tYes.") == [
        "Ana Lee|Hi.",
        "Ben|Yes.",
    ]


@pytest.mark.parametrize(
    "stamp",
    [
        "2024년 3월 4일 오후 3:2{} - ",
        "15:2{} 04/03/2024 - ",
        "[15:2{}:01 04/03/2024] ",
        "[3/4, 3:2{} PM] ",
        "[4.3. 15:2{}] ",
        "2014/3/4 下午3:2{}:00: ",
        "[R 6/03/04 15:2{}:00] ",
        "4/3/24 3:2{} PTG - ",
        "[下午3:2{}, 2024年3月4日] ",
    ],
)
def test_whatsapps_rarer_stamps(stamp, sure):
    text = stamp.format(0) + "Ana: I sent it.\n" + stamp.format(1) + 'Ben 6": Is it back?'
    assert sure(text) == ["Ana|I sent it.", 'Ben 6"|Is it back?']


def test_whatsapps_polls_and_locations(sure):
    texts = ["null", "POLL:\nLunch?\nOPTION: Yes (2 votes)", "location: https://maps.google.com/?q=1,2", "It is null."]
    assert sure("".join(f"14/03/2024, 09:00 - Ana: {text}\n" for text in texts)) == ["Ana|Lunch?", "Ana|It is null."]


def test_zooms_reactions_below_a_message_and_in_an_unknown_wording(sure):
    texts = [
        "Is it yours?\n\tBen Osei:👍\n\tCy, Di:❤️",
        'הגיב ל-"Is it yours?" עם 👍',
        'She said "Is it yours?" to me 😂',
    ]
    log = "".join(f"2025-03-04 10:01:02 From Ana to Everyone:\n\t{text}\n\n" for text in texts)
    assert sure(log) == ["Ana|Is it yours?", f"Ana|{texts[2]}"]


def test_discords_plain_text(sure):
    rule = "=" * 62
    text = (
        f"{rule}\nGuild: Kilns\nChannel: general\n{rule}\n\n[3/4/2024 10:00 AM] ana (pinned)\nDid it come?\n\n"
        "{Attachments}\nhttps://example.org/a.png\n\n[3/4/2024 10:01 AM] cy\nJoined the server.\n\n"
        f"[3/4/2024 10:01 AM] ben\nIt did.\n\n{rule}\nExported 3 message(s)\n{rule}\n"
    )
    assert sure(text) == ["ana|Did it come?", "ben|It did."]
