"""A script that uses every command, option and exit code of version 0.1.0. test_stored.py has `train`."""

import csv
import json
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

import aforesaid

COMMAND = [sys.executable, "-m", "aforesaid"]
TABLE = "call,who,said\n1,spk_0,I sent the drone in.\n1,spk_1,Is it back?\n"
INPUT = "--from csv --speaker-column who --text-column said --id-column call --speakers spk_0=Ana,spk_1=Ben"
MODEL = "--system joint --model fast --threads 1 --min-confidence 0.1"
REWRITING = "--name-speakers --gloss-deixis --gloss-bridging"
SCORING = "--json --no-singletons --no-split-antecedents"
SCORES = {"identity", "deixis", "bridging", "non_referring", "mentions"}
FORMATS = (
    "text vtt srt teams otter zoom-chat whatsapp irc whisper aws-transcribe aws-call-analytics deepgram assemblyai "
    "json csv conllua corefud conll2012"
)
COLUMNS = (
    "dialogue turn speaker start_time mention start end text kind entity entity_name entity_type confidence members "
    "antecedent anchor anchor_text"
)


@pytest.fixture
def output(run):
    """What a command line prints. It must succeed."""
    Path("tables").mkdir()
    Path("tables/call.dat").write_text(TABLE)

    def output(line, stdin=""):
        outcome = run(*line.split(), stdin=stdin)
        assert outcome.code == 0, outcome.err
        return outcome.out

    return output


def speakers(text):
    return [turn["speaker"] for turn in json.loads(text)["turns"]]


def test_version_help_and_bad_usage(run, output):
    assert aforesaid.__version__ in output("--version")
    assert "--gold-mentions" in output("resolve --help")
    assert run("resolve", "absent.txt").refused("absent.txt")


def test_resolve(output):
    assert speakers(output(f"resolve - {INPUT} {MODEL} --incremental --to json", TABLE)) == ["Ana", "Ben"]
    results = [output(f"{command} gold.conllua --to json") for command in ("convert", "resolve --gold-mentions")]
    gold, given = ([mention["text"] for mention in json.loads(each.splitlines()[0])["mentions"]] for each in results)
    assert given == gold


@pytest.mark.parametrize(
    ("to", "ending"),
    [
        *[("text", "txt"), ("json", "json"), ("json", "jsonl"), ("html", "html"), ("csv", "csv")],
        *[("conllua", "conllua"), ("corefud", "conllu"), ("conll2012", "conll")],
    ],
)
@pytest.mark.parametrize("command", ["resolve", "convert"])
def test_an_ending_chooses_the_format(output, command, to, ending):
    printed = output(f"{command} result.json --to {to}")
    output(f"{command} result.json --output out.{ending}")
    assert "airport" in printed
    assert Path(f"out.{ending}").read_text(encoding="utf-8") == printed


def test_convert(output):
    output(f"convert tables/call.dat {INPUT} -o out.json")
    assert speakers(Path("out.json").read_text()) == ["Ana", "Ben"]
    assert set(next(csv.reader(output("convert result.json --to csv").splitlines()))) >= set(COLUMNS.split())


def test_a_wrong_format_lists_the_right_ones(run):
    assert set(re.findall(r"[\w-]+", run("resolve", "calls/drone.txt", "--from", "absent").err)) >= set(FORMATS.split())


def test_rewrite(output):
    output(f"rewrite tables/call.dat {INPUT} {MODEL} {REWRITING} --incremental --to json -o out.json")
    rewritten = json.loads(Path("out.json").read_bytes())
    assert (rewritten["schema"], rewritten["id"]) == (1, "1")
    assert [turn["rewritten"] for turn in rewritten["turns"]] == ["Ana sent the drone in.", "Is the drone back?"]
    assert "Is the drone back?" in output(f"rewrite tables/call.dat {INPUT} --to text")


def test_stream(output):
    lines = (
        '{"speaker": "Ana", "text": "I left.", "start_time": 0, "end_time": 1}\nbad\n{"role": "Ben", "content": "Oh."}'
    )
    first, bad, second = map(json.loads, output(f"stream {MODEL} {REWRITING} --state new.json", lines).splitlines())
    assert (first["rewritten"], second["turn"]) == ("Ana left.", 1)
    assert bad.keys() >= {"schema", "error"}
    assert Path("new.json").exists()


def test_batch(run, output):
    Path("tables/bad.dat").write_text("no,such,columns\n1,2,3\n")
    assert run(*f"batch tables -o out {INPUT} {MODEL} --incremental --engine local --workers 1".split()).code == 1
    assert speakers(Path("out/call.dat.jsonl").read_text()) == ["Ana", "Ben"]
    failure = json.loads(Path("out/_failures.log").read_bytes())
    assert (failure["format"], failure["file"], bool(failure["error"])) == (1, "bad.dat", True)


def test_batch_on_a_running_ray():
    ray = pytest.importorskip("ray")
    from aforesaid.integrations.ray_session import local_ray

    with local_ray():
        options = ["--engine", "ray", "--address", ray.get_runtime_context().gcs_address, "--workers", "1"]
        subprocess.run([*COMMAND, "batch", "calls", "-o", "out", *options], check=True, timeout=600)
    assert speakers(Path("out/drone.txt.jsonl").read_text()) == ["Ana", "Ben"]


def test_serve():
    httpx = pytest.importorskip("httpx")
    options = (
        "--host 127.0.0.1 --port 0 --token secret --max-body-mb 0.001 --workers 1 --queue 1 --max-live 1 "
        "--system joint --model fast --threads 1"
    )
    with subprocess.Popen([*COMMAND, "serve", *options.split()], stderr=subprocess.PIPE, text=True) as server:
        try:
            url = next(found[0] for line in server.stderr if (found := re.search(r"http://127\.0\.0\.1:\d+", line)))
            with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
                assert client.get("/healthz").json().keys() >= {"status", "model", "version"}
                assert client.post("/v1/page", content="Hi.").status_code == 401
                client.headers["Authorization"] = "Bearer secret"
                assert [client.post("/v1/page", content="Hi. " * n).status_code for n in (1, 500)] == [200, 413]
        finally:
            server.terminate()


def test_score(output):
    scores = json.loads(output(f"score gold.conllua gold.conllua --from conllua {SCORING}"))
    assert scores.keys() >= SCORES
    assert scores["identity"].keys() >= {"muc", "bcubed", "ceafe", "ceafm", "lea", "blanc", "conll"}
    assert scores["identity"]["muc"] == {"recall": 100, "precision": 100, "f1": 100}


@pytest.mark.parametrize("options", ["--gold-mentions", "--raw --incremental"])
def test_evaluate(output, options):
    line = f"evaluate gold --data . {MODEL} {SCORING} {options} --calibration --seed 1 --html page.html"
    keys = {"schema", "corpus", "model", "options", "pronouns", "intervals", "documents", "calibration"}
    assert json.loads(output(line)).keys() >= keys | SCORES
    assert "drone" in Path("page.html").read_text(encoding="utf-8")


def test_data_fetch_asks_the_mirror(run, monkeypatch):
    pytest.importorskip("pooch")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    asked = []

    class Empty(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Empty) as mirror:
        threading.Thread(target=mirror.serve_forever, args=(0.01,), daemon=True).start()
        outcome = run(
            "data", "fetch", "litbank", "--data", "data", "--mirror", f"http://127.0.0.1:{mirror.server_port}"
        )
        mirror.shutdown()
    assert outcome.code == 2
    assert asked[0].startswith("/dbamman/litbank/")
