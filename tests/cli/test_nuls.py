import json

import pytest


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_stray_nul_is_refused_with_its_line(run, tmp_path, encoding, end):
    lines = ["Ana: I sent the drone in.", "Ben: Is it back at the café?", "Ana: It is\0 not.", "Ben: Call Eve."]
    (tmp_path / "call.txt").write_bytes(end.join(lines).encode(encoding))
    assert run("convert", tmp_path / "call.txt", "--to", "json").refused("call.txt, line 3: ", "NUL")


@pytest.mark.parametrize("format", ["conllua", "corefud", "conll2012"])
def test_a_corpus_file_gets_no_nul_and_reads_back(run, matcher, format):
    dialogue = json.dumps({"id": "a\0b", "turns": [{"speaker": "An\0a", "text": "Drones\0fly \0 home."}]})
    written = run("resolve", "-", "--to", format, stdin=dialogue)
    assert (written.code, "\0" in written.out, "NUL" in written.err) == (0, False, True)
    result = json.loads(run("convert", "-", "--to", "json", stdin=written.out).out)
    assert [mention["text"] for mention in result["mentions"]] == ["Drones", "fly", "home"]
