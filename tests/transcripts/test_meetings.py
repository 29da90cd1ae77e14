"""Subtitles, Teams and Otter."""

import io
import zipfile

import docx
import pytest


def srt(*texts):
    return "".join(f"{n + 1}\n00:00:{n:02},000 --> 00:00:{n:02},900\n{text}\n\n" for n, text in enumerate(texts))


def word_file(*paragraphs, rows=()):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    table = document.add_table(0, 2)
    for row in rows:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.save(saved := io.BytesIO())
    return saved.getvalue()


def test_cut_cues_are_joined_and_keep_their_span(read):
    [dialogue] = read(srt("Ana: Ask Dr.", "Osei about it.", "He knows.\nHe was there."))
    assert [(turn.speaker, turn.text, turn.start_time, turn.end_time) for turn in dialogue.turns] == [
        ("Ana", "Ask Dr. Osei about it.", 0, 1.9),
        ("Ana", "He knows. He was there.", 2, 2.9),
    ]


def test_a_name_holds_until_the_next(said):
    text = srt("Ana: There is one", "catch: it leaks", "a lot", "Ben: Fix it.", "42")
    assert said(text) == ["Ana|There is one catch: it leaks a lot", "Ben|Fix it.", "Ben|42"]


def test_subtitle_tags_and_dashes(said):
    text = srt("{\\an8}<i>Is 1 < 2?</i>", '- <font color="red">Yes.</font>\n- ANA: No.', ">> Maybe.")
    assert said(text) == ["None|Is 1 < 2?", "None|Yes.", "ANA|No.", "None|Maybe."]


def test_webvtt_blocks_that_are_not_speech(said):
    text = (
        "WEBVTT - call\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nintro\n00:01.000 --> 00:02.000 align:start\n"
        "<v.loud Lee,\nAnn [EU]>a &lt;b&gt; &copy=1</v> <v Ben>Yes.</v>\n\nNOTE checked\nby Cy\n\n"
        "00:03.000 --> 00:04.000\nWho?\n"
    )
    assert said(text) == ["Lee, Ann [EU]|a <b> &copy=1", "Ben|Yes.", "None|Who?"]


def test_zoom_names_may_be_anything_if_every_cue_has_one(said):
    names = ["Ana", "iPhone (2)", "Ana", "Cy | Acme, Inc.", "the big room", "Ana", "Dee - Head of Sales at Acme"]
    assert said(srt(*(f"{name}: And so," for name in names))) == [f"{name}|And so," for name in names]


def test_teams_utterances_survive_interruption_and_negative_times(read):
    text = (
        "WEBVTT\n\nab/1-0\n0:0:-1.5 --> 0:0:2.0\n<v Ana>I sent</v>\n\nab/2-0\n0:0:1.0 --> 0:0:2.0\n<v Ben>Mhm.</v>\n\n"
        "ab/1-1\n0:0:2.0 --> 0:0:3.0\n<v Ana>the drone.</v>\n"
    )
    assert [(turn.text, turn.start_time) for turn in read(text)[0].turns] == [("I sent the drone.", -1.5), ("Mhm.", 1)]


def test_roll_up_captions_are_said_once(said):
    text = (
        "WEBVTT\n\n00:00.000 --> 00:01.000\n \nthe<00:00:00.500><c> pump</c>\n\n"
        "00:01.000 --> 00:01.010\nthe pump\n \n\n"
        "00:01.010 --> 00:02.000\nthe pump\ncame<00:00:01.500><c> late</c>\n"
    )
    assert said(text) == ["None|the pump came late"]


def test_broken_cues_are_refused(refusal):
    assert "line 6" in refusal(srt("Hi.") + "2\n00:00:xx --> 00:00:03,000\nYes.")
    assert "line 6" in refusal(srt("Hi.") + "2\n00:00:02,000 -->")
    assert "cut off" in refusal(srt("Hi.") + "2\n00:00:0")
    assert "no cues" in refusal("WEBVTT\n")


def test_teams_older_word_layout(said):
    data = word_file("0:0:0.0 --> 0:0:1.250\nJane Doe\nOne thing: it", "0:0:2.0 --> 0:0:3.0\nJane Doe\nleaks.")
    assert said(data) == ["Jane Doe|One thing: it leaks."]


@pytest.mark.parametrize("notice", [True, False])
def test_teams_newer_word_layout(notice, read):
    data = word_file(
        *("Weekly call-20240314_090000-Meeting Recording", "March 14, 2024, 9:00AM", "1h 2m 10s"),
        "\nLee, Ann [EU] started transcription" if notice else "",
        "\nLee, Ann [EU]   0:04\nIs it back?\nSee you at 10:30",
        "\nben   1:02:03\nNote: it is.",
        "\nLee, Ann [EU] stopped transcription",
    )
    [dialogue] = read(data)
    assert [(turn.speaker, " ".join(turn.text.split()), turn.start_time) for turn in dialogue.turns] == [
        ("Lee, Ann [EU]", "Is it back? See you at 10:30", 4),
        ("ben", "Note: it is.", 3723),
    ]
    assert dialogue.meta["header"].startswith("Weekly call")


def test_word_files_may_hold_a_typed_log_or_a_table(said):
    assert said(word_file("Ana: Hi.", "Ben: Hello."), format="docx") == ["Ana|Hi.", "Ben|Hello."]
    rows = [("Speaker", "Text"), ("Ana", "Hi."), ("Ben", "Hello.")]
    assert said(word_file("Call", rows=rows)) == ["Ana|Hi.", "Ben|Hello."]


def test_what_is_not_a_word_file_is_refused(refusal, monkeypatch):
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("word/document.xml", " " * 100_000)
    for data in (b"Ana: Hi", word_file("Ana: Hi")[:500], archive.getvalue()):
        assert "not a Word" in refusal(data, "call.docx")
    monkeypatch.setattr("aforesaid.transcripts.source.MAX_BYTES", 50_000)
    assert "unpacks to more" in refusal(archive.getvalue(), "call.docx")


def test_otter_with_a_preamble_and_unnamed_paragraphs(read):
    text = (
        "Call\nThu, Mar 14, 2024 9:00AM • 1:02:10\n\nSUMMARY KEYWORDS\npump, shed\n\nSPEAKERS\nAna\n\n"
        "Ana  0:00  \nPlan B: wait.\n\n0:09  \nWho?\n\nUnknown Speaker  1:02:03\nMe.\n\nTranscribed by https://otter.ai\n"
    )
    assert [(turn.speaker, turn.text, turn.start_time) for turn in read(text)[0].turns] == [
        ("Ana", "Plan B: wait.", 0),
        (None, "Who?", 9),
        ("Unknown Speaker", "Me.", 3723),
    ]


@pytest.mark.parametrize("heading", ["{}, 10:30 AM", "[{}] 10:30:01", "{} — Today at 10:30 AM", "{}  0:04"])
def test_names_above_speech_that_opens_like_a_label(heading, said):
    text = f"{heading.format('Ana Lee')}\nAnswer: wait.\n\n{heading.format('Ben')}\nVerdict: yes.\n"
    assert said(text) == ["Ana Lee|Answer: wait.", "Ben|Verdict: yes."]


@pytest.mark.parametrize("speech", ["I started transcription", "Transcribed by hand", "10:30", "Ana  10:30"])
def test_speech_that_looks_like_the_layout_is_kept(speech, said):
    assert said(f"Ana  0:00\nWell?\n\nBen  0:04\n{speech}\n\nAna  0:09\nOh.")[1] == f"Ben|{speech}"


def test_names_in_brackets_but_not_sounds(said):
    assert said(srt("[Ana] Hi.", "[Ben] Yes.", "[Ana] Oh.")) == ["Ana|Hi.", "Ben|Yes.", "Ana|Oh."]
    assert said(srt("[MUSIC] Hi.", "[APPLAUSE] Yes.", "[MUSIC] Oh."))[0] == "None|[MUSIC] Hi."


def test_a_dash_inside_a_named_speakers_sentence_is_no_new_voice(said):
    assert said(srt("Ana: The lanyard", "- install it.", "- Why?")) == ["Ana|The lanyard - install it.", "None|Why?"]


@pytest.mark.parametrize(
    "cues",
    [
        ("the pump came", "the pump came\nlate and", "the pump came\nlate and\nit leaks", "late and\nit leaks"),
        ("the", "the pump", "the pump came late", "the pump came late and it leaks"),
        ("<u>the</u> pump came", "the pump came", "the <u>pump</u> came", "late <u>and</u> it leaks"),
        (
            '<font color="red">the</font> pump came',
            'the <font color="red">pump</font> came',
            "the pump came",
            "late and it leaks",
        ),
    ],
)
def test_words_shown_in_several_cues_are_said_once(cues, sure):
    assert sure(srt(*cues)) == ["None|the pump came late and it leaks"]


def test_what_is_really_said_twice_is_kept(said):
    assert said(srt("No.", "No.", "No.")) == ["None|No."] * 3
    assert len(said(srt("Yes.", "Yes. I did.", "Why?", "It rained."))) == 4


def test_ruby_text_is_not_speech(said):
    assert said(srt("Ask <ruby>Ng<rp>(</rp><rt>ing</rt><rp>)</rp></ruby> or <ruby>Li<rt>lee</ruby>.")) == [
        "None|Ask Ng or Li."
    ]


def test_a_recognisers_mark_holds_until_the_next(said):
    assert said(srt("[speaker 0]\nIs it", "back?", "(speaker 1) It is.")) == [
        "speaker 0|Is it back?",
        "speaker 1|It is.",
    ]


def test_google_meets_chat(said):
    text = "00:00:01.000,00:00:04.000\nAna Lee: Is it back?\n\n00:00:09.000,00:00:12.000\nben: It is.\n"
    assert said(text) == ["Ana Lee|Is it back?", "ben|It is."]


def test_google_meet_below_geminis_notes(read, sure):
    text = (
        "# 📝 Notes\n\n### Summary\n\nThey spoke of a kiln.\n\n* **Kiln**: Ana asked about it.\n\n# 📖 Transcript\n\n"
        "Mar 4, 2024\n\n## Catch-up \\- Transcript\n\n### 00:00:00 {#00:00:00}\n\n**Ana Lee:** Is it back?  \n"
        "**ben:** It is.  \n\xa0\n\n### 00:01:05\n\n**Ana Lee:** Good.\n\n"
        "### Transcription ended after 00:01:30\n\n*Edit it.*"
    )
    assert sure(text) == ["Ana Lee|Is it back?", "ben|It is.", "Ana Lee|Good."]
    assert [turn.start_time for turn in read(text)[0].turns] == [0, None, 65]


def test_google_meet_with_a_list_of_attendees(sure):
    data = word_file(
        *("Catch-up (2024-03-04 10:01 GMT) - Transcript", "Attendees", "Ana Lee, ben osei", "Transcript"),
        "This editable transcript was computer generated and might contain errors.",
        *("Ana Lee: Is it back?", "ben osei: It is.", "00:05:00", "Ana Lee: Good.", "Meeting ended after 00:06:10 👋"),
    )
    assert sure(data) == ["Ana Lee|Is it back?", "ben osei|It is.", "Ana Lee|Good."]


def test_zooms_captions_with_bare_names_in_lower_case(sure):
    text = "ana 10:01:05\nDid it come?\n\nben osei 10:01:09\nIt came\nsome time after 10:01:00\n"
    assert sure(text) == ["ana|Did it come?", "ben osei|It came some time after 10:01:00"]


def test_a_rolled_up_line_outlasts_a_pause(sure):
    cues = ["the kiln came", "the kiln came\non Monday but", "on Monday but\nit is bent"]
    text = "".join(f"{n + 1}\n00:00:0{3 * n},000 --> 00:00:0{3 * n + 1},000\n{cue}\n\n" for n, cue in enumerate(cues))
    assert sure(text) == ["None|the kiln came on Monday but it is bent"]


def test_captions_that_slide_by_the_word(sure):
    text = srt("the kiln came on", "kiln came on Monday", "came on Monday but", "on Monday but bent")
    assert sure(text) == ["None|the kiln came on Monday but bent"]


def test_meets_captions_name_the_speaker_above_each_cue(sure):
    text = srt("(Ana Reyes)\nDid it come?", "(ben (Kilns))\nIt did.", "()\nGood.")
    assert sure(text) == ["Ana Reyes|Did it come?", "ben (Kilns)|It did.", "None|Good."]
    assert sure(srt("(Laughter)\nIt came.", "Good.", "Thanks."))[0] == "None|(Laughter) It came."


def test_names_in_parentheses_before_most_cues(sure):
    cues = "(Ana) Did it", "come?", "(Ben Osei) It did.", "(Laughs) At last.", "- (Ana) Good.\n- (Cy) Yes.", "(Ana) Go."
    assert sure(srt(*cues)) == [
        *("Ana|Did it come?", "Ben Osei|It did.", "Ben Osei|(Laughs) At last.", "Ana|Good.", "Cy|Yes.", "Ana|Go.")
    ]
    sounds = "(SIGHS) It came.", "(GASPS) No.", "(SIGHS) Yes."
    assert sure(srt(*sounds)) == [f"None|{cue}" for cue in sounds]


@pytest.mark.parametrize(
    "cues",
    [
        ("(Ana) It came.", "(Ana) It is bent."),
        ("[Ana] It came.", "[Ben] Good."),
        ("(Ana) It came.", "It is bent.", "Look.", "(Ben) So it is.", "Sorry.", "(Ana) Send it back.", "Today."),
    ],
)
def test_names_in_brackets_that_stay_in_the_speech_are_warned_of(cues, doubts):
    assert "line 3: the speech holds names in brackets" in doubts(srt(*cues))[0]
