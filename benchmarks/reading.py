"""What does reading a large transcript cost?

    python benchmarks/reading.py [--megabytes 10] [FORMAT ...]

Each file is made up of short turns, a tenth of them with an emoji, and is read in a process of its own. Memory is the
growth in that process's peak resident size, and time is processor time. It runs on Linux and macOS.
"""

import argparse
import json
import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import aforesaid

START = datetime(2024, 3, 13, tzinfo=UTC)
SPEAKERS = ("Ana", "Ben", "Cleo")
SENTENCES = ("I think that part {} is bent.", "Did you send them box {}?", "Yes, and {} came back to us.")


class Layout(NamedTuple):
    """How to write a turn, given its speaker, text and time, and what goes round the turns."""

    turn: Callable[[str, str, datetime], str]
    opening: str = ""
    between: str = "\n"
    closing: str = "\n"


def record(speaker: str, text: str, _: datetime) -> str:
    return json.dumps({"speaker": speaker, "text": text}, ensure_ascii=False)


def cue(speaker: str, text: str, at: datetime) -> str:
    clock = f"{(at - START) // timedelta(hours=1):02}:{at:%M:%S}"
    return f"{clock}.000 --> {clock}.900\n<v {speaker}>{text}</v>\n"


LAYOUTS = {
    "text": Layout(lambda speaker, text, _: f"{speaker}: {text}"),
    "json": Layout(record, "[", ",\n", "]"),
    "jsonl": Layout(record),
    "csv": Layout(lambda speaker, text, _: f'{speaker},"{text}"', "speaker,text\n"),
    "vtt": Layout(cue, "WEBVTT\n\n"),
    "whatsapp": Layout(lambda speaker, text, at: f"[{at:%d/%m/%Y, %H:%M:%S}] {speaker}: {text}"),
}


def write(path: Path, layout: Layout, size: float) -> None:
    with path.open("wb") as file:
        number, written = 0, file.write(layout.opening.encode())
        while written < size:
            text = SENTENCES[number % len(SENTENCES)].format(number) + (" 👍" if number % 10 == 0 else "")
            turn = layout.turn(SPEAKERS[number % len(SPEAKERS)], text, START + timedelta(seconds=number))
            written += file.write(f"{layout.between if number else ''}{turn}".encode())
            number += 1
        file.write(layout.closing.encode())


def peak_bytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def cost(small: Path, large: Path) -> tuple[int, float]:
    """The bytes and seconds that the large file takes, once the small one has loaded the code."""
    aforesaid.read(small)
    before, start = peak_bytes(), time.process_time()
    aforesaid.read(large)
    return peak_bytes() - before, time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("formats", nargs="*", metavar="FORMAT", help=f"any of {', '.join(LAYOUTS)}; by default all")
    parser.add_argument("--megabytes", type=float, default=10)
    arguments = parser.parse_args()
    if unknown := set(arguments.formats) - LAYOUTS.keys():
        parser.error(f"there is no format {min(unknown)}")
    print("| Format | MB of memory for each MB | Seconds for each MB |\n|---|---|---|")
    for name in arguments.formats or LAYOUTS:
        with tempfile.TemporaryDirectory() as folder, multiprocessing.get_context("spawn").Pool(1) as pool:
            small, large = Path(folder, "small"), Path(folder, "large")
            write(small, LAYOUTS[name], 2000)
            write(large, LAYOUTS[name], arguments.megabytes * 1e6)
            memory, seconds = pool.apply(cost, (small, large))
            size = large.stat().st_size
        print(f"| `{name}` | {memory / size:.1f} | {seconds / size * 1e6:.1f} |", flush=True)


if __name__ == "__main__":
    main()
