"""Time and memory of every system on meeting speech, beside F-coref's encoder.

    python benchmarks/speed.py --data DIR [--rows baseline accurate accurate-10x fast fast-10x wcs m2m ddr]

Each of our rows is a whole `aforesaid resolve` command in a new process, start-up included. The baseline is
distilroberta-base alone, in PyTorch fp32 over 512-subword windows, timed after it has loaded and warmed up.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from meetings import meeting_turns

from aforesaid.core.revisions import REVISIONS

BASELINE = "distilbert/distilroberta-base"
WORDS, SLOW_WORDS = 25_000, 2_500
# The options of each command, its words, and how many runs its median is taken from.
COMMANDS = {
    "accurate": ([], WORDS, 3),
    "accurate-10x": ([], 10 * WORDS, 1),
    "fast": (["--model", "fast"], WORDS, 5),
    "fast-10x": (["--model", "fast"], 10 * WORDS, 1),
    "wcs": (["--system", "wcs"], SLOW_WORDS, 1),
    "m2m": (["--system", "m2m"], SLOW_WORDS, 1),
    "ddr": (["--system", "ddr"], SLOW_WORDS, 1),
}
FIRST_ANSWER = "Ana: I sent the drone in.\nBen: Is it back?\n"


def speech(data: Path, words: int) -> list[tuple[str, str]]:
    turns = []
    for speaker, text in meeting_turns(data):
        if words <= 0:
            break
        turns.append((speaker, text))
        words -= len(text.split())
    return turns


def encode(data: Path, threads: int) -> None:
    """Print the baseline's seconds. Speaker labels are left out, which favours it."""
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    torch.set_num_threads(threads)
    tokenizer = transformers.AutoTokenizer.from_pretrained(BASELINE, revision=REVISIONS[BASELINE])
    model = transformers.AutoModel.from_pretrained(BASELINE, revision=REVISIONS[BASELINE]).eval()
    windows = torch.tensor([tokenizer(" ".join(text for _, text in speech(data, WORDS))).input_ids]).split(512, dim=1)
    with torch.inference_mode():
        model(windows[0])
        start = time.perf_counter()
        for window in windows:
            model(window)
    print(time.perf_counter() - start)


def run(command: list[str], scratch: Path) -> tuple[float, float, str]:
    """A process's seconds, its peak resident megabytes and its output. The paper's systems get an empty cache."""
    start = time.perf_counter()
    environment = os.environ | {"AFORESAID_CACHE": str(scratch)}
    process = subprocess.Popen([sys.executable, *command], env=environment, stdout=subprocess.PIPE, text=True)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), output


def resolve(text: str, arguments: list[str], runs: int, scratch: Path) -> tuple[float, float]:
    (scratch / "input.txt").write_text(text, encoding="utf-8")
    command = ["-m", "aforesaid", "resolve", str(scratch / "input.txt"), "--to", "json", *arguments]
    seconds, megabytes, _ = zip(*(run(command, scratch) for _ in range(runs)), strict=True)
    return median(seconds), max(megabytes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    parser.add_argument("--rows", nargs="+", choices=["baseline", *COMMANDS], default=["baseline", *COMMANDS])
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--encode", action="store_true", help=argparse.SUPPRESS)  # the baseline's own process
    options = parser.parse_args()
    if options.encode:
        return encode(options.data, options.threads)

    print("| System | Words | Seconds | Words a second | Times the baseline | Peak MB | First answer, s |")
    print("|---" * 7 + "|")
    baseline = None
    with tempfile.TemporaryDirectory() as name:
        scratch, threads = Path(name), ["--threads", str(options.threads)]
        for row in options.rows:
            if row == "baseline":
                _, megabytes, output = run([__file__, "--encode", "--data", str(options.data), *threads], scratch)
                words, seconds, first = WORDS, float(output), ""
                baseline = words / seconds
            else:
                arguments, words, runs = COMMANDS[row]
                first = f"{resolve(FIRST_ANSWER, arguments + threads, runs, scratch)[0]:.2f}"
                text = "".join(f"{speaker}: {said}\n" for speaker, said in speech(options.data, words))
                seconds, megabytes = resolve(text, arguments + threads, runs, scratch)
            times = f"{words / seconds / baseline:.2f}" if baseline else ""
            cells = [row, f"{words:,}", f"{seconds:.1f}", f"{words / seconds:,.0f}", times, f"{megabytes:,.0f}", first]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
