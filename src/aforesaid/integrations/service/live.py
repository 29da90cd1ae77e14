"""Live conversations over WebSockets, in the messages of `aforesaid stream`."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from fastapi import HTTPException, WebSocket, WebSocketDisconnect, status
from pydantic import ValidationError
from starlette.requests import ClientDisconnect
from starlette.types import Message

from aforesaid.api import Pipeline
from aforesaid.core.errors import AforesaidError, InputError
from aforesaid.core.update import skipped
from aforesaid.integrations.service.limits import SHORT_BYTES, Limits
from aforesaid.integrations.service.refusals import RETRY, first_fault, problem, refusal
from aforesaid.integrations.service.schemas import RewriteQuery
from aforesaid.integrations.service.workers import Workers
from aforesaid.live import Conversation
from aforesaid.render.escaping import json_line
from aforesaid.transcripts import MessageReader

SUBPROTOCOL = "aforesaid"  # a browser that offers its token as one needs another to be chosen


class LiveRoom:
    """A fixed number of places. A conversation holds one from its handshake until its socket closes or falls idle."""

    def __init__(self, pipeline: Pipeline, workers: Workers, limits: Limits) -> None:
        self._pipeline = pipeline
        self._workers = workers
        self._limits = limits
        self._free = limits.live

    async def host(self, socket: WebSocket) -> None:
        if self._free == 0:
            await socket.send_denial_response(refusal(503, "too many live conversations; try again shortly", RETRY))
            return
        try:
            options = RewriteQuery.model_validate(dict(socket.query_params))
            conversation = self._pipeline.conversation(**options.options())
        except (ValidationError, AforesaidError) as error:
            cause = first_fault(error.errors()) if isinstance(error, ValidationError) else str(error)
            await socket.send_denial_response(refusal(422, cause))
            return
        self._free -= 1
        try:
            with suppress(WebSocketDisconnect, ClientDisconnect, TimeoutError):
                await socket.accept(SUBPROTOCOL if SUBPROTOCOL in socket.scope.get("subprotocols", ()) else None)
                await self._converse(socket, conversation)
        finally:
            self._free += 1

    async def _converse(self, socket: WebSocket, conversation: Conversation) -> None:
        """The next message is awaited while a turn is resolved, since it may say that the client has left."""
        messages, idle = MessageReader(), self._limits.idle_seconds
        incoming = asyncio.create_task(socket.receive())
        try:
            while (await asyncio.wait([incoming], timeout=idle))[0]:
                if _has_left(incoming):
                    return
                line = incoming.result().get("text") or incoming.result().get("bytes") or ""
                incoming = asyncio.create_task(socket.receive())
                work = partial(_update, conversation, messages, line)
                answer, code = await self._answer(work, short=len(line) <= SHORT_BYTES, incoming=incoming)
                if _has_left(incoming):
                    return
                async with asyncio.timeout(idle):  # a client that reads nothing is idle too
                    await socket.send_text(answer)
                    if code in (500, 504):  # the turn may be half taken in
                        await socket.close(status.WS_1011_INTERNAL_ERROR)
                        return
            async with asyncio.timeout(idle):
                await socket.close(status.WS_1001_GOING_AWAY, f"silent for {idle:g} s; raise --idle-seconds for longer")
        finally:
            incoming.cancel()

    async def _answer(
        self, work: Callable[[], str], *, short: bool, incoming: asyncio.Task[Message]
    ) -> tuple[str, int]:
        """The message to send, and the status that a request would have had."""
        try:
            return await self._workers.run(work, short=short, left=partial(_leaving, incoming)), 200
        except HTTPException as error:
            return json_line(problem(error.detail)), error.status_code


def _has_left(incoming: asyncio.Task[Message]) -> bool:
    return incoming.done() and incoming.result()["type"] == "websocket.disconnect"


async def _leaving(incoming: asyncio.Task[Message]) -> None:
    await asyncio.wait([incoming])
    if not _has_left(incoming):
        await asyncio.Event().wait()


def _update(conversation: Conversation, messages: MessageReader, line: str | bytes) -> str:
    try:
        message = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError('the message is not JSON; send {"speaker": "Ana", "text": "Hello."}') from error
    if (turn := messages.read(message)) is None:
        return json_line(skipped())
    update = conversation.add(turn.speaker, turn.text, start_time=turn.start_time, end_time=turn.end_time)
    return json_line(update.to_dict())
