"""Putting the service on a port, with uvicorn."""

import math
import os
import socket

import uvicorn
from fastapi import FastAPI

from aforesaid.core.errors import UsageError
from aforesaid.integrations.service.limits import Limits
from aforesaid.integrations.service.workers import Workers

SPARE_CONNECTIONS = 512  # beyond the queues and the live conversations; each can hold one body in memory
INTERRUPTED = 130


def listen(host: str, port: int) -> socket.socket:
    """Bind here, not in uvicorn, so that a port in use is one line and port 0 can be told to the user."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise UsageError(f"cannot listen on {host}:{port} ({cause}); choose another --host or --port") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms for an ACK
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if listener.family == socket.AF_INET6 else f"http://{host}:{port}"


def run(app: FastAPI, listener: socket.socket, limits: Limits) -> None:
    """Serve until interrupted. There is no access log, since a request's address can hold a file's name."""
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        ws_max_size=limits.body_bytes,
        limit_concurrency=2 * (limits.workers + limits.queue) + limits.live + SPARE_CONNECTIONS,
        timeout_graceful_shutdown=math.ceil(limits.shutdown_seconds) + 1,  # for clients that stall
    )
    workers: Workers = app.state.workers
    try:
        _Server(config, workers).run(sockets=[listener])
    finally:
        if workers.unfinished:  # Python would wait for the threads, and not all work has checkpoints
            os._exit(INTERRUPTED)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, workers: Workers) -> None:
        super().__init__(config)
        self._workers = workers

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._workers.close()
        await super().shutdown(sockets)
