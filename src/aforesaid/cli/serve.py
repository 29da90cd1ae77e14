"""`aforesaid serve`: the HTTP service."""

import ipaddress
from typing import Annotated

import typer

from aforesaid import api
from aforesaid.cli import console, options
from aforesaid.core.errors import UsageError, require
from aforesaid.integrations.service.limits import Limits


def command(
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = 8000,
    token: Annotated[
        str | None, typer.Option(metavar="SECRET", envvar="AFORESAID_TOKEN", help="Ask callers for this bearer token.")
    ] = None,
    max_body_mb: Annotated[
        float, typer.Option(metavar="MB", min=0.001, max=200, help="Larger requests get 413.")
    ] = Limits.body_bytes / 1e6,
    workers: Annotated[
        int, typer.Option(metavar="N", min=1, help="Long requests resolved at once, beside as many short ones.")
    ] = Limits.workers,
    queue: Annotated[
        int, typer.Option(metavar="N", min=0, help="Requests of each kind that may wait; more get 503.")
    ] = Limits.queue,
    max_live: Annotated[int, typer.Option(metavar="N", min=0, help="Live conversations at once.")] = Limits.live,
    max_seconds: Annotated[
        float, typer.Option(metavar="S", min=0.001, max=1e9, help="Requests that take longer get 504.")
    ] = Limits.seconds,
    idle_seconds: Annotated[
        float, typer.Option(metavar="S", min=0.001, max=1e9, help="Close a live conversation after this much silence.")
    ] = Limits.idle_seconds,
    shutdown_seconds: Annotated[
        float, typer.Option(metavar="S", min=0, max=1e9, help="How long requests may go on once the service must stop.")
    ] = Limits.shutdown_seconds,
    system: options.System = None,
    model: options.Model = None,
    threads: options.Threads = None,
) -> None:
    """Serve the resolver over HTTP, with a page to try it."""
    require("serve", "aforesaid serve", "fastapi", "fastapi_offline", "uvicorn", "websockets")
    from aforesaid.integrations.service import app, server

    if token is not None and not token.strip():
        raise UsageError("the token is empty; give a secret, or leave --token out")
    limits = Limits(
        body_bytes=round(max_body_mb * 1e6),
        workers=workers,
        queue=queue,
        live=max_live,
        seconds=max_seconds,
        idle_seconds=idle_seconds,
        shutdown_seconds=shutdown_seconds,
    )
    service = app.create_app(api.load(system, model, threads), token=token and token.strip(), limits=limits)
    with server.listen(host, port) as listener:
        if token is None and not ipaddress.ip_address(listener.getsockname()[0]).is_loopback:
            console.warn(f"anyone who can reach {host} can use the service; set AFORESAID_TOKEN to guard it")
        console.say(f"serving on {server.url_of(listener)} (Ctrl+C stops it)")
        server.run(service, listener, limits)
