"""Run by check-installs in a clean environment, in a folder that holds only a copy of examples/rescue.txt."""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import aforesaid


def run(*arguments: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
    command = [Path(sys.prefix, "bin", "aforesaid"), *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8")


def output(*arguments: str, stdin: str = "") -> str:
    done = run(*arguments, stdin=stdin)
    assert (done.returncode, done.stderr) == (0, ""), done
    return done.stdout


assert Path(aforesaid.__file__).is_relative_to(sys.prefix), aforesaid.__file__
assert Path(aforesaid.__file__).with_name("py.typed").exists()
assert not any(map(find_spec, ["torch", "transformers", "spacy", "fastapi", "ray"]))

result = json.loads(output("resolve", "rescue.txt", "--to", "json"))
chains = [{result["mentions"][id]["text"] for id in entity["mentions"]} for entity in result["entities"]]
assert any({"the drone", "it"} <= chain for chain in chains), chains
assert result == aforesaid.resolve(aforesaid.read("rescue.txt")[0]).to_dict()

assert "Entities" in output("resolve", "rescue.txt")
assert "<html" in output("resolve", "rescue.txt", "--to", "html")
assert "the drone into" in output("rewrite", "rescue.txt")
assert json.loads(output("stream", stdin='{"speaker": "Ana", "text": "I am here."}\n'))["mentions"]
assert "evaluate" in output("--help")

for extra, arguments in {
    "serve": ["serve"],
    "ray": ["batch", ".", "-o", "out", "--engine", "ray"],
    "paper": ["resolve", "rescue.txt", "--system", "wcs"],
    "torch": ["resolve", "rescue.txt", "--model", "accurate"],
}.items():
    refused = run(*arguments)
    assert refused.returncode == 2 and f"aforesaid[{extra}]" in refused.stderr, refused
