import json

CHAT = "Ana: I sent the drone in.\nBen: Is it back?\n"


def test_text_is_a_transcript(run):
    assert run("rewrite", "-", stdin=CHAT).out == "Ana: I sent the drone in.\nBen: Is the drone back?\n"


def test_a_json_file_lists_the_edits(run, tmp_path):
    assert run("rewrite", "-", "-o", tmp_path / "out.json", stdin=CHAT).code == 0
    (edit,) = json.loads((tmp_path / "out.json").read_text())["turns"][1]["edits"]
    assert (edit["start"], edit["end"], edit["text"]) == (3, 5, "the drone")


def test_speakers_are_named_on_request(run):
    assert run("rewrite", "-", "--name-speakers", stdin=CHAT).out.startswith("Ana: Ana sent the drone in.")


def test_several_dialogues_get_headings(run, tmp_path):
    for name in ("one.txt", "two.txt"):
        (tmp_path / name).write_text(CHAT)
    lines = run("rewrite", tmp_path / "one.txt", tmp_path / "two.txt").out.splitlines()
    assert [line for line in lines if line.startswith("#")] == ["# one", "# two"]


def test_a_format_that_cannot_hold_rewrites_is_refused(run, tmp_path):
    assert run("rewrite", "-", "-o", tmp_path / "out.html", stdin=CHAT).refused("out.html", "--to text")
