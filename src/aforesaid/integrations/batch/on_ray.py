"""The Ray engine: the same work on Ray Data, with one model to an actor."""

import json
import logging
import math
import os
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any
from unittest import mock

import ray

from aforesaid.core.errors import UsageError
from aforesaid.integrations.batch.job import Job, Outcome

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
    with local_ray() if address is None else _cluster(address):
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


@contextmanager
def local_ray() -> Iterator[None]:
    """A Ray of our own that stays on this machine: on loopback, with no usage statistics and no dashboard.

    Even with those two off, Ray starts the dashboard's process, which asks the cloud providers' metadata addresses
    where it is running. No option stops that, so the process is not started. Ray Data does not need it.
    """
    with (
        mock.patch.dict(os.environ, RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0"),
        mock.patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),  # read from the above at import
        mock.patch("ray._private.services.start_api_server", return_value=(None, None)),
    ):
        try:
            ray.init(address="local", include_dashboard=False, logging_level=logging.ERROR, log_to_driver=False)
            yield
        finally:
            ray.shutdown()


@contextmanager
def _cluster(address: str) -> Iterator[None]:
    if address == "local" or "://" in address:
        raise UsageError(f"--address {address}: give auto or the head's HOST:PORT, and run on a node of the cluster")
    try:
        ray.init(address=address, logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, ValueError) as error:
        raise UsageError(f"--address {address}: cannot join a Ray cluster there ({error})") from error
    try:
        yield
    finally:
        ray.shutdown()
