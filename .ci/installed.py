"""Run by check-installs in a clean environment: the main job, and the job of each extra that the arguments name.

The folder holds examples/rescue.txt and a copy of tests/released/fixtures.
"""

import json
import re
import subprocess
import sys
import urllib.request
from importlib.util import find_spec
from pathlib import Path

import aforesaid
from aforesaid.core.manifest import SHIPPED, read_manifest

COMMAND = Path(sys.prefix, "bin", "aforesaid")


def run(*arguments: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run([COMMAND, *arguments], input=stdin, capture_output=True, encoding="utf-8")


def output(*arguments: str, stdin: str = "", quiet: bool = True) -> str:
    done = run(*arguments, stdin=stdin)
    assert done.returncode == 0 and not (quiet and done.stderr), done
    return done.stdout


def links_the_drone(result: dict) -> bool:
    chains = [{result["mentions"][id]["text"] for id in entity["mentions"]} for entity in result["entities"]]
    return any({"the drone", "it"} <= chain for chain in chains)


def main_job() -> None:
    assert Path(aforesaid.__file__).is_relative_to(sys.prefix), aforesaid.__file__
    assert Path(aforesaid.__file__).with_name("py.typed").exists()
    assert {read_manifest(folder).system for folder in SHIPPED.iterdir()} == {
        "joint",
        "completion",
        "wcs",
        "m2m",
        "ddr",
    }

    result = json.loads(output("resolve", "rescue.txt", "--to", "json"))
    assert links_the_drone(result), result
    assert result == aforesaid.resolve(aforesaid.read("rescue.txt")[0]).to_dict()
    assert "Entities" in output("resolve", "rescue.txt")
    assert "<html" in output("resolve", "rescue.txt", "--to", "html")
    assert "the drone into" in output("rewrite", "rescue.txt")
    assert "ibuprofen" in aforesaid.standalone("user: What is ibuprofen?\nuser: What are the side effects?").rewritten
    assert json.loads(output("stream", stdin='{"speaker": "Ana", "text": "I am here."}\n'))["mentions"]
    assert json.loads(output("evaluate", "gold.conllua", "--json"))["identity"]["conll"] > 0
    assert "evaluate" in output("--help")


def no_extra() -> None:
    assert not any(map(find_spec, ["torch", "transformers", "spacy", "fastapi", "ray"]))
    for extra, arguments in {
        "serve": ["serve"],
        "ray": ["batch", ".", "-o", "out", "--engine", "ray"],
        "paper": ["resolve", "rescue.txt", "--system", "wcs"],
        "torch": ["train", "tuned.toml"],
    }.items():
        refused = run(*arguments)
        assert refused.returncode == 2 and f"aforesaid[{extra}]" in refused.stderr, refused


def data_job() -> None:
    """With a mirror of our own, whose files have the wrong sums."""
    from http.server import BaseHTTPRequestHandler, HTTPServer
    from threading import Thread

    class Mirror(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response_only(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Mirror) as mirror:
        Thread(target=mirror.serve_forever, daemon=True).start()
        refused = run("data", "fetch", "litbank", "--mirror", f"http://127.0.0.1:{mirror.server_port}")
        mirror.shutdown()
    assert refused.returncode == 2 and "SHA-256" in refused.stderr, refused


def serve_job() -> None:
    from websockets.sync.client import connect

    turns = [{"speaker": "Ana", "text": "I sent the drone in."}, {"speaker": "Ben", "text": "Is it back?"}]
    with subprocess.Popen([COMMAND, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            address = next(found[0] for line in server.stderr if (found := re.search(r"127\.0\.0\.1:\d+", line)))
            body, headers = json.dumps({"turns": turns}).encode(), {"Content-Type": "application/json"}
            with urllib.request.urlopen(urllib.request.Request(f"http://{address}/v1/resolve", body, headers)) as reply:
                assert links_the_drone(json.load(reply))
            with connect(f"ws://{address}/v1/live") as live:
                live.send(json.dumps(turns[0]))
                assert json.loads(live.recv())["mentions"]
        finally:
            server.terminate()


def spacy_job() -> None:
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("aforesaid")
    assert nlp("Ana: I sent the drone in.\nBen: Is it back?")._.resolved_text.endswith("Is the drone back?")


def ray_job() -> None:
    output("batch", "calls", "-o", "on-ray", "--engine", "ray", "--workers", "1", quiet=False)
    assert Path("on-ray/drone.txt.jsonl").read_text() == output("resolve", "calls/drone.txt", "--to", "json")


def langchain_job() -> None:
    from aforesaid.integrations.langchain import standalone_question

    history = [("human", "I sent the drone in."), ("ai", "Good.")]
    assert standalone_question().invoke({"input": "Is it back?", "chat_history": history}) == "Is the drone back?"


def llama_index_job() -> None:
    from llama_index.core.llms import ChatMessage

    from aforesaid.integrations.llama_index import StandaloneQueryTransform

    history = [ChatMessage("I sent the drone in."), ChatMessage("Good.", role="assistant")]
    assert StandaloneQueryTransform(history).run("Is it back?").query_str == "Is the drone back?"


def torch_job() -> None:
    for kind in ("tuned", "frozen"):
        output("train", f"{kind}.toml", "-o", kind, "--threads", "1", quiet=False)
        assert links_the_drone(json.loads(output("resolve", "calls/drone.txt", "--model", kind, "--to", "json")))


def paper_job() -> None:
    for system in ("wcs", "m2m", "ddr"):
        assert aforesaid.load(system).resolve(aforesaid.read("calls/drone.txt")[0]).mentions, system


JOBS = {
    "data": data_job,
    "serve": serve_job,
    "spacy": spacy_job,
    "ray": ray_job,
    "langchain": langchain_job,
    "llama-index": llama_index_job,
    "torch": torch_job,
    "paper": paper_job,
}

if __name__ == "__main__":
    main_job()
    for job in [JOBS[extra] for extra in sys.argv[1:]] or [no_extra]:
        job()
