import importlib
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import nullcontext, suppress

import psutil
import pytest

import aforesaid

FAST = ("--model", "fast")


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
    (folder / "call.txt").write_bytes((folder / "call.txt").read_bytes())
    os.utime(output / "call.txt.jsonl", (0, 0))
    (folder / "table.csv").write_text("speaker,text\nAna,The gate is open.\nBen,Shut it.\n")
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


def test_a_file_that_grows_while_it_is_resolved_is_done_again(run, matcher, monkeypatch, folder, output):
    resolve = matcher.resolve

    def resolve_and_grow(dialogue, **options):
        if dialogue.id == "table" and len(dialogue.turns) == 2:
            with (folder / "table.csv").open("a") as table:
                table.write("Ana,Afterthought.\n")
        return resolve(dialogue, **options)

    monkeypatch.setattr(matcher, "resolve", resolve_and_grow)
    for has_it in (False, True):
        run("batch", folder, "-o", output)
        assert ("Afterthought" in results(output)["table.csv.jsonl"]) == has_it


def as_format_1(output):
    (output / "_digests.log").unlink()
    settings = json.loads((output / "_settings.json").read_text())
    (output / "_settings.json").write_text(json.dumps(settings | {"format": 1}))


@pytest.mark.parametrize("format", [1, 2])
def test_a_folder_swapped_for_an_older_one_is_done_again_where_it_differs(run, matcher, folder, output, format):
    other = shutil.copytree(folder, folder.with_name("other"))
    (other / "may" / "call.txt").write_text("Eve: Tim called.\nRaj: Is he late?\n")
    run("batch", folder, "-o", output)
    if format == 1:
        as_format_1(output)
    shutil.rmtree(folder)
    other.rename(folder)
    for done in (3, 4):
        assert f"({done} in an earlier run)" in run("batch", folder, "-o", output).err
    assert "Tim" in results(output)["may/call.txt.jsonl"]
    assert json.loads((output / "_settings.json").read_text())["format"] == 2


def test_damaged_results_and_a_cut_record_are_done_again(run, matcher, folder, output):
    run("batch", folder, "-o", output)
    whole = results(output)
    (output / "call.txt.jsonl").write_text("")
    with (output / "_digests.log").open("a") as log:
        log.write('{"file": "table.csv", "inp')
    for done in (3, 4):
        assert f"({done} in an earlier run)" in run("batch", folder, "-o", output).err
    assert results(output) == whole


def test_a_newer_format_is_refused(run, matcher, folder, output):
    output.mkdir()
    (output / "_settings.json").write_text('{"format": 3}')
    assert run("batch", folder, "-o", output).refused("format 3 is newer", "upgrade")


def test_linked_folders_are_read_once_and_loops_are_named(run, matcher, folder, output, tmp_path):
    (tmp_path / "archive").mkdir()
    (tmp_path / "archive" / "old.txt").write_text("Ana: Hello.\nBen: Hi.\n")
    links = {"june": tmp_path / "archive", "june/back": folder, "latest": folder / "may", "up": tmp_path, "out": output}
    output.mkdir()
    for name, target in links.items():
        (folder / name).symlink_to(target)
    for _ in range(2):
        outcome = run("batch", folder, "-o", output)
        assert (outcome.code, len(results(output)), "june/old.txt.jsonl" in results(output)) == (0, 5, True)
        assert all(f"{folder / name}: skipped" in outcome.err for name in ("june/back", "latest", "up"))


@pytest.mark.parametrize("above", [False, True])
def test_the_results_of_a_deleted_input_are_named_and_kept(run, matcher, folder, output, above):
    output = folder.parent if above else output
    run("batch", folder, "-o", output)
    (folder / "may" / "call.txt").unlink()
    outcome = run("batch", folder, "-o", output)
    warning, _ = outcome.err.splitlines()
    assert f"{output / 'may' / 'call.txt.jsonl'}: its input is no longer" in warning
    assert (outcome.code, (output / "may" / "call.txt.jsonl").exists()) == (0, True)


def test_the_longest_names_get_results(run, matcher, folder, output):
    for name in ("a" * 248 + ".txt", "a" * 249 + ".txt", "語" * 83 + ".txt"):
        (folder / name).write_text("Ana: Hello.\nBen: Hi.\n")
    assert run("batch", folder, "-o", output).code == 0
    assert len(results(output)) == 7
    assert run("batch", folder, "-o", output).err.endswith(f"of 7 files into {output} (7 in an earlier run)\n")


def test_results_that_cannot_be_written_fail_alone(run, matcher, folder, output):
    output.mkdir()
    (output / "may").write_text("in the way")
    outcome = run("batch", folder, "-o", output)
    assert (outcome.code, len(results(output))) == (1, 3)
    [failure] = failures(output)
    assert failure["error"].startswith(f"{output / 'may' / 'call.txt.jsonl'}: cannot write it")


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
    with subprocess.Popen([sys.executable, "-m", "aforesaid", "batch", folder, "-o", output, *FAST]) as process:
        while process.poll() is None and len(list(output.glob("*.jsonl"))) < 3:
            time.sleep(0.005)
        process.kill()
    finished = {path: path.stat().st_ino for path in output.glob("*.jsonl")}
    assert 0 < len(finished) < len(ids)
    (output / ".59.jsonl.jsonl.0123abcd.part").write_text('{"id": "half a li')

    assert run("batch", folder, "-o", output, *FAST).code == 0
    written = [json.loads(line)["id"] for text in results(output).values() for line in text.splitlines()]
    assert sorted(written) == sorted(id for group in ids for id in group)
    assert all(path.stat().st_ino == inode for path, inode in finished.items())
    assert not list(output.glob(".*"))


def test_files_that_grow_under_a_paused_run_are_brought_up_to_date(run, tmp_path, output):
    """Wherever the pause falls, each file is finished, in hand or not yet read, and all must end alike."""
    folder = tmp_path / "calls"
    folder.mkdir()
    paths = [folder / f"{file}.txt" for file in range(12)]
    for path in paths:
        path.write_text("Ana: I sent the drone in.\nBen: Is it back?\n")
    with subprocess.Popen([sys.executable, "-m", "aforesaid", "batch", folder, "-o", output, *FAST]) as process:
        while process.poll() is None and not list(output.glob("*.jsonl")):
            time.sleep(0.005)
        process.send_signal(signal.SIGSTOP)
        try:
            for path in paths:
                with path.open("a") as file:
                    file.write("Ana: Afterthought.\n")
        finally:
            process.send_signal(signal.SIGCONT)
    assert run("batch", folder, "-o", output, *FAST).code == 0
    assert ["Afterthought" in text for text in results(output).values()] == [True] * len(paths)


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
