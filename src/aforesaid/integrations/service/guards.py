"""The checks that come before a request is parsed: the bearer token and the size and pace of the body."""

import asyncio
import secrets
from contextlib import suppress

from fastapi import HTTPException, status
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from aforesaid.integrations.service.limits import Limits
from aforesaid.integrations.service.refusals import refusal

OPEN_PATHS = frozenset({"/", "/healthz", "/docs", "/openapi.json"})
VIEWER_PATH = "/docs/viewer"  # its files are open too
DRAIN_SECONDS = 2


def too_large(limit: int) -> HTTPException:
    return HTTPException(413, f"the request is over {limit / 1e6:g} MB; send less, or raise --max-body-mb")


class Guards:
    """ASGI middleware. It holds wherever the service is mounted, whatever the server's own limits."""

    def __init__(self, app: ASGIApp, *, token: str | None, limits: Limits) -> None:
        self.app = app
        self.token = token
        self.limits = limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        if error := self._objection(scope["path"].removeprefix(scope.get("root_path", "")), headers):
            if scope["type"] == "http" and "expect" not in headers:
                await _drain(receive)
            await refusal(error.status_code, error.detail, error.headers)(scope, receive, send)
            return
        await self.app(scope, self._body(receive) if scope["type"] == "http" else self._messages(receive, send), send)

    def _body(self, receive: Receive) -> Receive:
        """A body is counted as it arrives, since a chunked one declares no length."""
        received = 0
        deadline: float | None = asyncio.get_running_loop().time() + self.limits.seconds

        async def counted() -> Message:
            nonlocal received, deadline
            try:
                async with asyncio.timeout_at(deadline):
                    message = await receive()
            except TimeoutError:
                cause = f"the body did not arrive in {self.limits.seconds:g} s; send it faster, or raise --max-seconds"
                raise HTTPException(408, cause, {"Connection": "close"}) from None
            if not message.get("more_body"):
                deadline = None
            received += len(message.get("body", b""))
            if received > self.limits.body_bytes:
                if message.get("more_body"):
                    await _drain(receive)
                raise too_large(self.limits.body_bytes)
            return message

        return counted

    def _messages(self, receive: Receive, send: Send) -> Receive:
        async def measured() -> Message:
            message = await receive()
            if len(message.get("bytes") or (message.get("text") or "").encode()) <= self.limits.body_bytes:
                return message
            closing = {"code": status.WS_1009_MESSAGE_TOO_BIG, "reason": too_large(self.limits.body_bytes).detail}
            with suppress(OSError):  # the client may have left already
                await send({"type": "websocket.close", **closing})
            return {"type": "websocket.disconnect", **closing}

        return measured

    def _objection(self, path: str, headers: Headers) -> HTTPException | None:
        is_open = path in OPEN_PATHS or path.startswith(f"{VIEWER_PATH}/")
        if self.token is not None and not is_open and not _proves(self.token, headers):
            message = "the token is missing or wrong; send the header 'Authorization: Bearer TOKEN'"
            return HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
        limit = self.limits.body_bytes
        return too_large(limit) if int(headers.get("content-length", 0)) > limit else None


def _proves(token: str, headers: Headers) -> bool:
    """A browser can give a WebSocket no header but its subprotocols, so one of those may hold the token in hex."""
    scheme, _, given = headers.get("authorization", "").partition(" ")
    proofs = [(given, token)] if scheme.lower() == "bearer" else []
    proofs += [
        (each, f"bearer.{token.encode().hex()}") for each in headers.get("sec-websocket-protocol", "").split(",")
    ]
    return any(secrets.compare_digest(proof.strip().encode("latin-1"), right.encode()) for proof, right in proofs)


async def _drain(receive: Receive) -> None:
    """Throw away the rest of a body. A client that is still sending would see a reset in place of our answer."""
    with suppress(TimeoutError):
        async with asyncio.timeout(DRAIN_SECONDS):
            while (await receive()).get("more_body"):
                pass
