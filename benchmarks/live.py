"""Does a live turn cost the same late in a long meeting as early on?

    python benchmarks/live.py --data DIR [--model accurate] [--turns 5000] [--threads 2]

Meetings from DIR/unlabelled/ami.jsonl run on as one conversation. Turns differ in length from one stretch to the
next, so early and late are compared on the same words: the turns after a warm-up are played once more at the end.
Memory is the process's resident size.
"""

import argparse
import json
import time
from itertools import islice
from pathlib import Path

import numpy as np
import psutil
from meetings import meeting_turns

import aforesaid
from aforesaid.live import Conversation

WARM_UP = 50
SAMPLE = 500


def play(conversation: Conversation, turns: list[tuple[str, str]]) -> list[float]:
    """The milliseconds that each turn takes, rewriting included."""
    times = []
    for speaker, text in turns:
        start = time.perf_counter()
        conversation.add(speaker, text)
        times.append(1000 * (time.perf_counter() - start))
    return times


def resident_megabytes() -> float:
    return psutil.Process().memory_info().rss / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    parser.add_argument("--model", help="accurate, fast or a model folder")
    parser.add_argument("--turns", type=int, default=5000)
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()
    if options.turns < WARM_UP + 2 * SAMPLE:
        parser.error(f"--turns must be at least {WARM_UP + 2 * SAMPLE}")

    turns = list(islice(meeting_turns(options.data), options.turns - SAMPLE))
    sample = turns[WARM_UP : WARM_UP + SAMPLE]
    resolver = aforesaid.load(model=options.model, threads=options.threads)
    conversation = resolver.conversation()
    times = play(conversation, turns[:WARM_UP])
    early = play(conversation, sample)
    early_memory = resident_megabytes()
    times += early + play(conversation, turns[WARM_UP + SAMPLE :])
    late = play(conversation, sample)
    late_memory = resident_megabytes()
    times += late

    words = [len(text.split()) for _, text in turns + sample]
    print(f"{resolver.name}, {options.threads} threads, {len(times):,} turns of {np.mean(words):.1f} words on average")
    for label, stretch in (("all", times), ("early", early), ("late", late)):
        median, tail = np.percentile(stretch, [50, 99])
        print(f"{label:6} median {median:6.1f} ms   mean {np.mean(stretch):6.1f} ms   99th percentile {tail:6.1f} ms")
    print(f"late over early: median {np.median(late) / np.median(early):.2f}, mean {sum(late) / sum(early):.2f}")
    print(f"memory: {early_memory:.0f} MB early, {late_memory:.0f} MB late ({late_memory / early_memory - 1:+.1%})")
    print(f"saved state: {len(json.dumps(conversation.to_dict(), separators=(',', ':'))) / 1e3:,.0f} kB")


if __name__ == "__main__":
    main()
