"""Starting or joining Ray without its calls to other hosts.

Left alone, Ray 2.61 makes these:

- it finds its own address by opening a socket to a public DNS server, unless it is told to stay on one machine;
- it sends usage statistics, and Ray Data asks a Prometheus server for some of them;
- on a machine with TPUs, it asks Google's metadata server about them;
- its dashboard process asks three clouds' metadata addresses where it runs, even with the dashboard and the usage
  statistics off.

If a later Ray renames what is patched here, the patch fails before anything starts.
"""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest import mock

import ray

from aforesaid.core.errors import UsageError


@contextmanager
def local_ray() -> Iterator[None]:
    """A Ray of our own that stays on loopback. It has no dashboard process, which Ray Data does not need."""
    with (
        mock.patch("ray._private.services.start_api_server", return_value=(None, None)),
        _session(address="local", include_dashboard=False, resources={"TPU": 0}),  # a given count is not detected
    ):
        yield


@contextmanager
def joined_ray(address: str) -> Iterator[None]:
    """A running cluster, of which this machine is a node. What its own processes do is its owner's choice."""
    if address == "local" or "://" in address:
        raise UsageError(f"--address {address}: give auto or the head's HOST:PORT, and run on a node of the cluster")
    with _session(address=address):
        yield


@contextmanager
def _session(*, address: str, **options: Any) -> Iterator[None]:
    if ray.is_initialized():
        raise UsageError("Ray is already running in this process; use that one, or call ray.shutdown() first")
    settings = {
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # despite its name, on Linux too
        "RAY_BACKEND_LOG_LEVEL": os.environ.get("RAY_BACKEND_LOG_LEVEL", "fatal"),  # Ray Data's own actors trip "error"
    }
    with (
        mock.patch.dict(os.environ, settings),
        mock.patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),  # read from the above at import
    ):
        try:
            try:
                ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **options)
            except (ConnectionError, ValueError) as error:
                raise UsageError(f"cannot reach Ray at {address!r} ({error}); check it with 'ray status'") from error
            yield
        finally:
            ray.shutdown()
