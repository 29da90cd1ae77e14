"""Meeting speech for the benchmarks of speed."""

import json
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path


def meeting_turns(data: Path) -> Iterator[tuple[str, str]]:
    """The speakers and texts of DIR/unlabelled/ami.jsonl, one meeting after another, without end."""
    with (data / "unlabelled" / "ami.jsonl").open(encoding="utf-8") as lines:
        return cycle([(turn["speaker"], turn["text"]) for line in lines for turn in json.loads(line)["turns"]])
