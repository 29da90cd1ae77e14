"""The Ray engine: the same work on Ray Data, with one model to an actor."""

import json
import logging
import math
from collections.abc import Generator, Mapping, Sequence
from typing import Any

import ray

from aforesaid.integrations.batch.job import Job, Outcome
from aforesaid.integrations.ray_session import joined_ray, local_ray

FILES_IN_A_BLOCK = 16  # results come back a block at a time, so this is the most that a kill costs an actor
MAX_BLOCKS = 10_000


class ResolveFiles:
    """Rows travel as ASCII JSON, because Arrow refuses file names that are not valid Unicode."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.pipeline = job.load()

    def __call__(self, row: Mapping[str, Any]) -> dict[str, Any]:
        return {"outcome": json.dumps(self.job.run(self.pipeline, json.loads(row["name"])))}


def outcomes(
    job: Job, names: Sequence[str], *, workers: int | None, address: str | None
) -> Generator[Outcome, None, None]:
    """Yield each file's outcome. Without `workers`, there are as many actors as the cluster's cores allow."""
    if not names:
        return
    with local_ray() if address is None else joined_ray(address):
        context = ray.data.DataContext.get_current()
        context.enable_progress_bars = False
        logging.getLogger("ray.data").setLevel(logging.ERROR)
        cores = int(ray.cluster_resources().get("CPU", 1))
        room = max(1, cores // job.threads)
        actors = min(workers or room, len(names))
        blocks = min(max(actors, math.ceil(len(names) / FILES_IN_A_BLOCK)), MAX_BLOCKS)
        files = ray.data.from_items([{"name": json.dumps(name)} for name in names], override_num_blocks=blocks)
        resolved = files.map(
            ResolveFiles,
            fn_constructor_args=(job,),
            compute=ray.data.ActorPoolStrategy(min_size=min(actors, room), max_size=actors),
            num_cpus=min(job.threads, cores),
        )
        for block in resolved.iter_batches(batch_size=None, prefetch_batches=0):
            yield from (Outcome(*json.loads(outcome)) for outcome in block["outcome"])
