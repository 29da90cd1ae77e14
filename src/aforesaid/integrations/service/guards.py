"""The checks that come before a request is parsed: the bearer token and the size of the body."""

import asyncio
import secrets
from contextlib import suppress

from fastapi import HTTPException
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from aforesaid.integrations.service.refusals import refusal

OPEN_PATHS = frozenset({"/", "/healthz", "/docs", "/openapi.json"})
DRAIN_SECONDS = 2


def too_large(limit: int) -> HTTPException:
    return HTTPException(413, f"the request is over {limit / 1e6:g} MB; send less, or raise --max-body-mb")


class Guards:
    """ASGI middleware. A body is counted as it arrives, since a chunked one declares no length."""

    def __init__(self, app: ASGIApp, *, token: str | None, body_bytes: int) -> None:
        self.app = app
        self.token = token
        self.body_bytes = body_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        if error := self._objection(scope["path"], headers):
            if scope["type"] == "http" and "expect" not in headers:
                await _drain(receive)
            await refusal(error.status_code, error.detail, error.headers)(scope, receive, send)
            return
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > self.body_bytes:
                if message.get("more_body"):
                    await _drain(receive)
                raise too_large(self.body_bytes)
            return message

        await self.app(scope, counted, send)

    def _objection(self, path: str, headers: Headers) -> HTTPException | None:
        if self.token is not None and path not in OPEN_PATHS:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            matches = secrets.compare_digest(given.strip().encode("latin-1"), self.token.encode())
            if not matches or scheme.lower() != "bearer":
                message = "the token is missing or wrong; send the header 'Authorization: Bearer TOKEN'"
                return HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
        return too_large(self.body_bytes) if int(headers.get("content-length", 0)) > self.body_bytes else None


async def _drain(receive: Receive) -> None:
    """Throw away the rest of a body. A client that is still sending would see a reset in place of our answer."""
    with suppress(TimeoutError):
        async with asyncio.timeout(DRAIN_SECONDS):
            while (await receive()).get("more_body"):
                pass
