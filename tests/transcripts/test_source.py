"""Loading files, and refusing what is not a transcript."""

import io
import random
import sys

import pytest

from aforesaid.core.errors import InputError, UsageError
from aforesaid.transcripts import load_source, read_dialogues


def test_missing_empty_and_oversized_files(tmp_path):
    (tmp_path / "empty").touch()
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(200_000_001)
    for name, words in {"absent": "no such file", "empty": "is empty", "huge": "200 MB", ".": "folder"}.items():
        with pytest.raises(InputError, match=words):
            load_source(tmp_path / name)


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Ana: Hi")))
    [dialogue] = read_dialogues("-")
    assert (dialogue.id, dialogue.speakers) == ("stdin", ("Ana",))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b" \r\n\t", "empty"),
        (b"\xef\xbb\xbf", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"%PDF-1.7\n", "binary"),
        (random.Random(1).randbytes(2000), "binary"),
        (b"\0" * 64, "binary"),
        ("Ana: café\n".encode() + "Ben: café".encode("cp1252"), "line 2"),
        (b"<!DOCTYPE html><p>Ana: Hi", "HTML"),
        (b"{\\rtf1 Ana: Hi}", "RTF"),
    ],
    ids=range(9),
)
def test_what_is_not_text_is_refused(data, words, refusal):
    assert words in refusal(data)


def test_a_broken_file_is_not_read_as_prose_against_its_extension(refusal):
    assert "JSON" in refusal("Internal Server Error", "call.json")
    assert "no cues" in refusal("Internal Server Error", "call.vtt")


def test_the_format_can_be_named(read, said):
    assert said("speaker,text", format="text") == ["None|speaker,text"]
    with pytest.raises(UsageError, match="whatsapp"):
        read("Ana: Hi", format="pdf")


def test_extreme_sizes_are_read(read):
    word = "x" * 200_000
    for text in (f"Ana: {word}", f"speaker,text\nAna,{word}", f"**Ana:** {word}", f"<Ana> {word}"):
        assert read(text)[0].turns[0].text == word
    assert len(read("".join(f"Speaker {number}: Hi.\n" for number in range(300)))[0].speakers) == 300
