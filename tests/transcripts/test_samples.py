"""One made-up conversation in every form, small files laid out as exports are, and other people's real exports."""

import json
import re
from itertools import groupby
from pathlib import Path

import pytest

from aforesaid.core.errors import InputError
from aforesaid.transcripts import detection, load_source, parse_source, read_dialogues

SAMPLES = Path(__file__).parent / "samples"
FORMS = sorted((SAMPLES / "forms").iterdir())
EXPECTED = [f"{turn['speaker']}|{turn['text']}" for turn in json.loads((SAMPLES / "forms.expected.json").read_bytes())]


@pytest.mark.parametrize("path", FORMS, ids=lambda path: path.name)
def test_every_form_reads_alike_whatever_it_is_called(path, said):
    for name in (path.name, "input", "wrong.csv"):
        assert said(path.read_bytes(), name) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end, said):
    for name in ("plain.txt", "table.csv", "turns.json", "subtitles.srt", "otter.txt"):
        text = (SAMPLES / "forms" / name).read_text(encoding="utf-8")
        assert said(text.replace("\n", line_end).encode(encoding)) == EXPECTED


@pytest.mark.parametrize(
    "name", ["assemblyai.json", "whisperx.json", "otter.txt", "subtitles.srt", "timestamps.txt", "whatsapp_ios.txt"]
)
def test_times_are_seconds(name):
    [dialogue] = read_dialogues(SAMPLES / "forms" / name)
    assert [turn.start_time for turn in dialogue.turns] == [0, 4, 8, 12, 16, 20]
    assert dialogue.id == Path(name).stem


READINGS = {
    **{path: [turn.split("|", 1) for turn in EXPECTED] for path in FORMS},
    **{
        SAMPLES / "more" / name: pairs
        for name, pairs in json.loads((SAMPLES / "more.expected.json").read_bytes()).items()
    },
}


def folded(pairs):
    """One speaker's turns in a row joined, with no regard to spacing, a label's case, or how a number is labelled."""
    runs = groupby(pairs, lambda pair: pair[0] and re.sub(r"^speaker[ _]0*(?=\d)", "", pair[0].lower()))
    return [(speaker, " ".join(text for _, text in run).split()) for speaker, run in runs]


def reading_of(path):
    doubts = []
    dialogues = parse_source(load_source(path), doubts.append)
    return folded((turn.speaker, turn.text) for dialogue in dialogues for turn in dialogue.turns), doubts


@pytest.mark.parametrize("path", READINGS, ids=lambda path: path.name)
def test_every_sample_is_read_rightly_and_without_doubt(path):
    assert reading_of(path) == (folded(READINGS[path]), [])


@pytest.mark.parametrize("path", READINGS, ids=lambda path: path.name)
def test_without_its_reader_a_sample_is_right_or_warned_of_or_refused(path, monkeypatch):
    def general(source, table):
        return next((name for name in ("json", "csv", "text") if name in table and table[name].matches(source)), None)

    monkeypatch.setattr(detection, "_detected", general)
    try:
        reading, doubts = reading_of(path)
    except InputError as refusal:
        reading, doubts = None, [str(refusal)]
    assert doubts or reading == folded(READINGS[path])


WHATSAPP = {"John Doe", "Jahn Doe", "John-John Doe", "John Doe 🤓", "🤓"}
REAL = {
    "aws_call_analytics.json": {"AGENT", "CUSTOMER"},
    "aws_transcribe_speakers.json": {"spk_0", "spk_1", "spk_2"},
    "changelog_gotime1.md": {"Erik St. Martin", "Brian Ketelsen", "Carlisia Thompson"},
    "deepgram_speakers.json": {"Speaker 0", "Speaker 1", "Speaker 2"},
    "deepgram_speakers_no_utterances.json": {"Speaker 0", "Speaker 1", "Speaker 2"},
    "nasa_gemini8.txt": {"C", "CC", "P"},
    "openai_messages_function_calls.jsonl": {"user"},
    "podcast.srt": {"Travis", "Sarah", "Gilon"},
    "teams_old_layout.docx": {"Jane Doe", "John Doe"},
    "whatsapp_12h.txt": WHATSAPP,
    "whatsapp_brackets.txt": WHATSAPP,
    "zoom_meeting.vtt": {
        *("Josh Davis", "Justin Florentine (Besu)", "Justin Traglia", "Parithosh Jayanthi", "Trent", "pk910", "stokes")
    },
}


@pytest.mark.parametrize("name", REAL)
def test_real_files_have_their_speakers_and_no_markup(name, shared):
    doubts = []
    dialogues = parse_source(load_source(shared / "transcripts/real" / name), doubts.append)
    assert ["English" in doubt for doubt in doubts] == [True] * name.startswith("whatsapp")  # those two are in Latin
    turns = [turn for dialogue in dialogues for turn in dialogue.turns]
    assert {turn.speaker for turn in turns} == REAL[name]
    speech = " ".join(turn.text for turn in turns)
    assert not [markup for markup in ("-->", "**", "_page", "_extra", "<sub>", "\\[", "[00:") if markup in speech]


def test_no_recognised_word_is_dropped(shared):
    folder = shared / "transcripts/real"
    aws, deepgram = folder / "aws_transcribe_speakers.json", folder / "deepgram_speakers_no_utterances.json"
    whole = {
        aws: json.loads(aws.read_bytes())["results"]["transcripts"][0]["transcript"],
        deepgram: json.loads(deepgram.read_bytes())["results"]["channels"][0]["alternatives"][0]["transcript"],
    }
    for path, transcript in whole.items():
        assert " ".join(turn.text for turn in read_dialogues(path)[0].turns).split() == transcript.split()
