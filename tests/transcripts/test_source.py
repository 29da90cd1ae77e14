"""Loading files, and refusing what is not a transcript."""

import io
import random
import sys
import tracemalloc

import pytest

import aforesaid
from aforesaid.core.errors import InputError, UsageError
from aforesaid.transcripts import load_source, read_dialogues
from aforesaid.transcripts.speech import pieces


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
        ("Анна: Привет, как дела?\nБорис: Хорошо.".encode("cp1251"), "--encoding"),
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


@pytest.mark.parametrize(("name", "encoding"), [("Анна", "cp1251"), ("田中", "shift_jis"), ("Łucja", "iso8859-2")])
def test_other_encodings_are_named(name, encoding, tmp_path, run):
    (path := tmp_path / "chat.txt").write_bytes(f"{name}: Is it back?\nBen: It is.".encode(encoding))
    assert aforesaid.read(path, encoding=encoding)[0].speakers == (name, "Ben")
    assert name in run("convert", path, "--to", "json", "--encoding", encoding).out
    assert run("convert", path, "--to", "json", "--encoding", "utf-8").refused("byte", "not utf-8")
    for wrong in ("klingon", "base64"):
        assert run("convert", path, "--to", "json", "--encoding", wrong).refused(wrong)


def test_utf_8_that_is_thick_with_marks_and_emoji_is_not_taken_for_something_else(read):
    lines = [
        f"\u200e[3/14/24, 9:{n:02}:00\u202fPM] \u202a+44 7700 900123\u202c: \u200eimage omitted\n"
        f"[3/14/24, 9:{n:02}:05\u202fPM] ~\u202fZoë: 😂😂 it’s ok\n"
        for n in range(60)
    ]
    for count in (1, 3, 60):
        assert {turn.text for turn in read("".join(lines[:count]))[0].turns} == {"😂😂 it’s ok"}
    text = "Ana: I left the ladder by the shed. 汇狈匠痉\n" + "Ben: Is it still there? Then thank him for me.\n" * 4
    assert read(text)[0].turns[0].text.endswith("汇狈匠痉")


@pytest.mark.parametrize("line_end", ["\u2028", "\u2029", "\x85", "\v"])
def test_unicode_line_ends(line_end, said):
    both = ["Ana|Is it back yet?", "Ben|It is back now."]
    for text in (
        "Ana: Is it back yet?\nBen: It is back now.",
        "speaker,text\nAna,Is it back yet?\nBen,It is back now.",
    ):
        assert said(text.replace("\n", line_end)) == both
    assert said(f"speaker,text\nAna,Is it{line_end}back?") == [f"Ana|Is it{line_end}back?"]
    assert said(f'[{{"speaker": "Ana", "text": "Is it{line_end}back?"}}]'.replace("\v", "\\u000b"))[0].count(line_end)


def test_a_zip_is_read_only_if_it_is_an_export_or_one_file(zipped, said, refusal):
    assert said(zipped({"call.txt": "Ana: Hi.\nBen: Yes."})) == ["Ana|Hi.", "Ben|Yes."]
    assert "unpack it" in refusal(zipped({"a.txt": "Ana: Hi.", "b.txt": "Ben: Yes."}))
    assert "cut off" in refusal(zipped({"a.txt": "Ana: Hi."})[:40])


LONG = {
    "typed": "{name}: We talked about part {n} and\nthen we left.\n",
    "subtitles": "{n}\n00:{n:02}:00,000 --> 00:{n:02}:01,000\n{name}: We talked about part {n}.\n\n",
    "otter": "{name}  {n}:00\nWe talked about part {n}.\n\n",
}


@pytest.mark.parametrize("layout", LONG)
def test_reading_in_pieces_changes_nothing(layout, read, monkeypatch):
    text = "".join(LONG[layout].format(name=("Ana", "Ben")[n % 2], n=n) for n in range(60))
    whole = read(text)
    monkeypatch.setattr(pieces, "PIECE", 23)
    assert read(text) == whole
    assert len(whole[0].turns) == 60


@pytest.mark.parametrize("ending", ["", " 👍"])
def test_memory_stays_near_the_size_of_the_result(ending, read, monkeypatch):
    monkeypatch.setattr(pieces, "PIECE", 100)
    data = (
        "".join(f"{('Ana', 'Ben')[n % 2]}: We talked about part {n} and then we left.\n" for n in range(3000)).encode()
        + f"Ana: Good.{ending}".encode()
    )
    read(data[:2000])
    tracemalloc.start()
    read(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 9 * len(data)
