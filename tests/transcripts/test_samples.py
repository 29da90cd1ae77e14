"""One made-up conversation in every form, and other people's real exports."""

import json
from pathlib import Path

import pytest

from aforesaid.transcripts import read_dialogues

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
    turns = [turn for dialogue in read_dialogues(shared / "transcripts/real" / name) for turn in dialogue.turns]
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
