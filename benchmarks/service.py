"""Does the service hold many clients with no error and flat memory?

    python benchmarks/service.py [--model accurate] [--clients 8] [--requests 2000]

A real `aforesaid serve` runs on loopback. Each client keeps one connection and sends its next request as soon as it has
an answer. Requests alternate between /v1/resolve and /v1/rewrite, and each holds two to eight turns drawn from
examples/rescue.txt, so that few are alike. Memory is the server's resident size.
"""

import argparse
import http.client
import json
import random
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import psutil

import aforesaid

STAGES = 4
[EXAMPLE] = aforesaid.read(Path(__file__).parent.parent / "examples" / "rescue.txt")


def client(port: int, numbers: range) -> list[tuple[float, bool]]:
    """The milliseconds that each request took, and whether it was answered with its own turns."""
    outcomes = []
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        for number in numbers:
            chance = random.Random(number)
            turns = chance.choices(EXAMPLE.turns, k=chance.randint(2, 8))
            body = json.dumps({"id": str(number), "turns": [turn.to_dict() for turn in turns]}).encode()
            start = time.perf_counter()
            path = "/v1/rewrite" if number % 2 else "/v1/resolve"
            connection.request("POST", path, body, {"Content-Type": "application/json"})
            response = connection.getresponse()
            answer = json.load(response)
            taken = 1000 * (time.perf_counter() - start)
            heard = [turn["text"] for turn in answer.get("turns", ())]
            outcomes.append((taken, response.status == 200 and heard == [turn.text for turn in turns]))
    return outcomes


def measure(port: int, server: psutil.Process, clients: int, requests: int) -> int:
    """Print a row for each stage of the run, and give the number of errors."""
    print("| Requests | Errors | A second | Median ms | 99th percentile ms | Memory MB |\n|---|---|---|---|---|---|")
    total = 0
    for stage in range(STAGES):
        numbers = range(requests * stage // STAGES, requests * (stage + 1) // STAGES)
        start = time.perf_counter()
        with ThreadPoolExecutor(clients) as pool:
            shares = [pool.submit(client, port, numbers[each::clients]) for each in range(clients)]
        rate = len(numbers) / (time.perf_counter() - start)
        times, right = zip(*(outcome for share in shares for outcome in share.result()), strict=True)
        median, slowest = np.percentile(times, [50, 99])
        total += right.count(False)
        print(
            f"| {numbers.start + 1:,} to {numbers.stop:,} | {right.count(False)} | {rate:.0f} | {median:.0f} "
            f"| {slowest:.0f} | {server.memory_info().rss / 1e6:.0f} |",
            flush=True,
        )
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", default="accurate", help="accurate, fast or a model folder")
    parser.add_argument("--clients", type=int, default=8)
    parser.add_argument("--requests", type=int, default=2000)
    options = parser.parse_args()

    command = [sys.executable, "-m", "aforesaid", "serve", "--port", "0", "--model", options.model]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            greeting = server.stderr.readline()
            port = re.search(r"http://127\.0\.0\.1:(\d+)", greeting) or sys.exit(greeting)
            errors = measure(int(port[1]), psutil.Process(server.pid), options.clients, options.requests)
        finally:
            server.terminate()
    sys.exit(bool(errors))


if __name__ == "__main__":
    main()
