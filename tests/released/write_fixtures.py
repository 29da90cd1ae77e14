"""How the generated files in fixtures/ were made, by version 0.1.0 (commit d565161):

    PYTHONPATH=THAT_CHECKOUT/src python tests/released/write_fixtures.py

They stand for what users have stored, so they are never written again. A later release adds files of its own.
"""

import json
import os
import shutil
import string
import subprocess
import sys
import tempfile
from pathlib import Path

import torch
from tokenizers import BertWordPieceTokenizer
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

import aforesaid
from aforesaid.training.bracketed import read_bracketed

CALLS = ("calls/drone.txt", "calls/may/car.txt")


def command(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "aforesaid", *map(str, arguments)], check=True)


def write_json(path: Path, content: object) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(content) + "\n")


def write_encoder() -> None:
    letters = [*string.ascii_lowercase, *string.punctuation]
    words = sorted(set("".join(c if c.isalpha() else " " for c in Path("talk.txt").read_text().lower()).split()))
    pieces = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", *letters, *(f"##{c}" for c in letters), *words])
    Path("encoder").mkdir()
    BertWordPieceTokenizer({piece: index for index, piece in enumerate(pieces)}).save("encoder/tokenizer.json")
    PreTrainedTokenizerFast(tokenizer_file="encoder/tokenizer.json").save_pretrained("encoder")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(pieces), initializer_range=0.1, **sizes)).save_pretrained("encoder")


def write_tiny_model(kind: str, scratch: Path) -> None:
    """Its folder, its answers, and a conversation with the update that follows it."""
    command("train", f"{kind}.toml", "-o", scratch / kind, "--threads", 1)
    pipeline = aforesaid.load(model=shutil.copytree(scratch / kind, f"models/{kind}"))
    dialogues = [aforesaid.read(call)[0] for call in CALLS]
    answers = {
        way: [pipeline.resolve(dialogue, incremental=way == "incremental").to_dict() for dialogue in dialogues]
        for way in ("whole", "incremental")
    }
    first, second = dialogues[0].turns
    live = pipeline.conversation()
    live.add(first.speaker, first.text)
    live.save(f"conversations/{kind}.json")
    write_json(Path(f"answers/{kind}.json"), answers | {"update": live.add(second.speaker, second.text).to_dict()})


def write_conversation(model: str) -> None:
    live = aforesaid.load(model=model).conversation(name_speakers=True)
    updates = [live.add(turn.speaker, turn.text).to_dict() for turn in aforesaid.read("meeting.json")[0].turns]
    live.save(f"conversations/{model}.json")
    write_json(Path(f"conversations/{model}.updates.json"), updates)


def write_batch(name: str, *options: str) -> None:
    """As if it was stopped after one file. The tests put the inputs' path in place of FOLDER."""
    output = Path("batches", name)
    command("batch", "calls", "-o", output, "--workers", 1, *options)
    shutil.rmtree(output / "may")
    settings = output / "_settings.json"
    settings.write_text(settings.read_text().replace(str(Path("calls").resolve()), "FOLDER"))


def main(scratch: Path) -> None:
    os.chdir(Path(__file__).parent / "fixtures")
    Path("conversations").mkdir()
    write_encoder()
    (scratch / "gold.jsonl").write_text(
        "".join(json.dumps(g.to_dict()) + "\n" for g in read_bracketed(Path("talk.txt")))
    )
    command("convert", scratch / "gold.jsonl", "-o", "gold.conllua")
    command("resolve", "meeting.json", "-o", "result.json")
    for kind in ("tuned", "frozen"):
        write_tiny_model(kind, scratch)
        write_batch(kind, "--model", f"models/{kind}")
    for model in ("fast", "accurate"):
        write_conversation(model)
        write_batch(model, "--model", model)
    for system in ("wcs", "m2m", "ddr"):
        write_batch(system, "--system", system)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
