import importlib
import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import nullcontext, suppress

import psutil
import pytest

import aforesaid


def results(output):
    return {path.relative_to(output).as_posix(): path.read_text() for path in output.rglob("*.jsonl")}


def failures(output):
    return [json.loads(line) for line in (output / "_failures.log").read_text().splitlines()]


@pytest.fixture
def folder(tmp_path):
    """Four good files in mixed formats, two of them with one name, and a hidden one."""
    folder = tmp_path / "calls"
    (folder / "may").mkdir(parents=True)
    (folder / "call.txt").write_text("Ana: I sent the drone in.\nBen: Is it back?\n")
    (folder / "may" / "call.txt").write_text("Eve: Tom called.\nRaj: Is he late?\n")
    (folder / "table.csv").write_text("speaker,text\nAna,The gate is shut.\nBen,Open it.\n")
    dialogues = [{"id": f"d{n}", "turns": [{"speaker": "Ana", "text": f"I have {n} cats."}]} for n in range(5)]
    (folder / "many.jsonl").write_text("".join(json.dumps(dialogue) + "\n" for dialogue in dialogues))
    (folder / ".DS_Store").write_bytes(b"\0")
    return folder


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out"


def test_each_file_gets_what_resolve_writes(run, folder, output):
    outcome = run("batch", folder, "-o", output, "--workers", 2)
    assert outcome == (0, "", f"aforesaid: resolved 4 of 4 files into {output}\n")
    names = ["call.txt", "may/call.txt", "table.csv", "many.jsonl"]
    assert results(output) == {f"{name}.jsonl": run("resolve", folder / name, "--to", "json").out for name in names}


def test_bad_files_are_named_recorded_and_tried_again(run, matcher, folder, output):
    (folder / "cut.json").write_text('{"turns": [')
    (folder / "gone.txt").symlink_to(folder / "absent")
    for _ in range(2):
        outcome = run("batch", folder, "-o", output)
        assert (outcome.code, len(results(output))) == (1, 4)
        assert sorted(failure["file"] for failure in failures(output)) == ["cut.json", "gone.txt"]
        assert all(failure["error"] in outcome.err for failure in failures(output))
    (folder / "cut.json").write_text('{"turns": [{"text": "Mended."}]}')
    (folder / "gone.txt").unlink()
    assert run("batch", folder, "-o", output).code == 0
    assert len(results(output)) == 5
    assert not (output / "_failures.log").exists()


def test_a_second_run_does_only_what_changed(run, matcher, folder):
    output = folder / "results"
    run("batch", folder, "-o", output)
    matcher.calls.clear()
    os.utime(output / "table.csv.jsonl", (0, 0))
    assert "4 of 4 files" in run("batch", folder, "-o", output).err
    assert [dialogue.id for dialogue, _ in matcher.calls] == ["table"]


def test_a_file_replaced_by_an_older_one_is_done_again(run, matcher, folder, output):
    run("batch", folder, "-o", output)
    written = (output / "call.txt.jsonl").stat().st_mtime_ns
    (folder / "call.txt").write_text("Eve: From the archive.\n")
    while (folder / "call.txt").stat().st_mtime or (folder / "call.txt").stat().st_ctime_ns <= written:
        os.utime(folder / "call.txt", (0, 0))  # until the file system's clock has ticked
    run("batch", folder, "-o", output)
    assert "archive" in results(output)["call.txt.jsonl"]


def test_results_of_different_runs_never_mix(run, matcher, folder, output):
    run("batch", folder, "-o", output)
    assert run("batch", folder, "-o", output, "--min-confidence", 0.5).refused("min_confidence", "new output folder")
    assert run("batch", folder / "may", "-o", output).refused("made with folder")


def test_bad_usage_is_one_line(run, matcher, folder, output, tmp_path):
    (tmp_path / "empty").mkdir()
    assert run("batch", folder / "call.txt", "-o", output).refused("not a folder")
    assert run("batch", tmp_path / "empty", "-o", output).refused("no files")
    assert run("batch", folder, "-o", folder).refused("of their own")
    assert run("batch", folder, "-o", output, "--address", "auto").refused("--engine ray")
    assert run("batch", folder, "-o", folder / "call.txt" / "out").refused("cannot make", "another path")
    assert not output.exists()


def test_a_killed_run_neither_loses_nor_repeats_a_dialogue(run, tmp_path, output):
    folder = tmp_path / "calls"
    folder.mkdir()
    ids = [[f"{file}-{n}" for n in range(3)] for file in range(60)]
    for file, group in enumerate(ids):
        turns = [{"speaker": "Ana", "text": "I sent the drone in. It came back."}]
        (folder / f"{file}.jsonl").write_text("".join(json.dumps({"id": id, "turns": turns}) + "\n" for id in group))
    with subprocess.Popen([sys.executable, "-m", "aforesaid", "batch", folder, "-o", output]) as process:
        while process.poll() is None and len(list(output.glob("*.jsonl"))) < 3:
            time.sleep(0.005)
        process.kill()
    finished = {path: path.stat().st_ino for path in output.glob("*.jsonl")}
    assert 0 < len(finished) < len(ids)
    (output / ".59.jsonl.jsonl.0123abcd.part").write_text('{"id": "half a li')

    assert run("batch", folder, "-o", output).code == 0
    written = [json.loads(line)["id"] for text in results(output).values() for line in text.splitlines()]
    assert sorted(written) == sorted(id for group in ids for id in group)
    assert all(path.stat().st_ino == inode for path, inode in finished.items())
    assert not list(output.glob(".*"))


def test_both_engines_give_the_same_results(examples, shell, root, folder, tmp_path):
    """By the commands in the docs, with more files in the folder that they name."""
    pytest.importorskip("ray")
    shutil.copy(root / "examples" / "rescue.txt", folder)
    folder.rename(tmp_path / "examples")
    printed = [shell(block, tmp_path) for block in examples("batch.md", "bash")]
    assert (json.loads(printed[0])["id"], printed[1]) == ("rescue", "")
    assert len(results(tmp_path / "resolved")) == 5
    assert results(tmp_path / "resolved-on-ray") == results(tmp_path / "resolved")


@pytest.fixture(scope="module")
def ray_session():
    pytest.importorskip("ray")
    return importlib.import_module("aforesaid.integrations.ray_session")


@pytest.fixture(scope="module")
def cluster(ray_session):
    """The address of a real Ray on this machine."""
    with ray_session.local_ray():
        yield ray_session.ray.get_runtime_context().gcs_address


def test_a_running_cluster_is_joined_and_a_bad_file_recorded(cluster, folder, output):
    (folder / "cut.json").write_text('{"turns": [')
    options = ["--engine", "ray", "--address", cluster, "--workers", "1"]
    command = [sys.executable, "-m", "aforesaid", "batch", folder, "-o", output, *options]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert (done.returncode, done.stdout, len(results(output))) == (1, "", 4), done.stderr
    assert [failure["file"] for failure in failures(output)] == ["cut.json"]
    lines = [line for line in done.stderr.splitlines() if "Set ray log level" not in line]  # said before it is set
    assert len(lines) == 2 and all(line.startswith("aforesaid: ") for line in lines), done.stderr


def test_the_table_examples_in_the_docs(cluster, ray_session, run_examples, monkeypatch):
    monkeypatch.setattr(ray_session, "local_ray", nullcontext)  # it is running already
    run_examples("batch.md")


def test_a_ray_that_is_running_is_left_alone(cluster, ray_session):
    with pytest.raises(aforesaid.UsageError, match="already running"), ray_session.local_ray():
        pass
    assert ray_session.ray.is_initialized()


def test_our_ray_stays_on_loopback_and_has_no_dashboard(cluster):
    addresses, commands = set(), []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            addresses |= {end.ip for each in process.net_connections() for end in (each.laddr, each.raddr) if end}
            commands += process.cmdline()
    assert addresses
    assert addresses <= {"127.0.0.1", "::ffff:127.0.0.1", "::1"}
    assert not any(word.endswith("dashboard.py") for word in commands)
