"""Is a batch of short dialogues nearly as fast, word for word, as one long dialogue?

    python benchmarks/batch.py --data DIR [--model fast] [--dialogues 1000] [--ray]

DIR is as `aforesaid data fetch` lays it out. The meetings of codicrac/dev/ami, repeated as needed, are cut into
dialogues of six turns, and the long one is the same turns run together. Each figure is for a whole command on all
cores, start-up included, and is the best of `--repeats` runs.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from aforesaid.corpora import read_split

TURNS = 6


def write(path: Path, dialogues: list[list[dict]]) -> Path:
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps({"turns": turns}) + "\n" for turns in dialogues), encoding="utf-8")
    return path


def seconds(arguments: list, output: Path) -> float:
    output.mkdir()
    start = time.perf_counter()
    command = [sys.executable, "-m", "aforesaid", *arguments, "-o", output / "results"]
    done = subprocess.run(command, capture_output=True, text=True)
    taken = time.perf_counter() - start
    if done.returncode:
        sys.exit(done.stderr)
    shutil.rmtree(output)
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--model", default="fast", help="fast, accurate or a model folder")
    parser.add_argument("--dialogues", type=int, default=1000)
    parser.add_argument("--repeats", type=int, default=2)
    parser.add_argument("--ray", action="store_true", help="also time the Ray engine")
    options = parser.parse_args()

    meetings = read_split(options.data, "codicrac/dev/ami")
    spoken = cycle({"speaker": turn.speaker, "text": turn.text} for meeting in meetings for turn in meeting.turns)
    short = [list(islice(spoken, TURNS)) for _ in range(options.dialogues)]
    turns = [turn for dialogue in short for turn in dialogue]
    words = sum(len(turn["text"].split()) for turn in turns)
    print(f"{words:,} words, {words / len(short):.0f} to a short dialogue\n")

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for number, dialogue in enumerate(short):
            write(scratch / "files" / f"{number}.json", [dialogue])
        runs = {
            "resolve, one long dialogue": ["resolve", write(scratch / "long.json", [turns]), "--to", "json"],
            f"batch, {len(short):,} files": ["batch", scratch / "files"],
            f"batch, one file of {len(short):,}": ["batch", write(scratch / "lines" / "all.jsonl", short).parent],
        }
        if options.ray:
            runs[f"batch on Ray, {len(short):,} files"] = ["batch", scratch / "files", "--engine", "ray"]
        print("| Run | Seconds | Words a second | Share of the long one's |\n|---|---|---|---|")
        baseline = None
        for label, arguments in runs.items():
            taken = min(
                seconds([*arguments, "--model", options.model], scratch / "out") for _ in range(options.repeats)
            )
            baseline = baseline or taken
            print(f"| {label} | {taken:.1f} | {words / taken:,.0f} | {baseline / taken:.0%} |", flush=True)


if __name__ == "__main__":
    main()
