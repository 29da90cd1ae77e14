"""Live conversations over WebSockets, in the messages of `aforesaid stream`."""

from contextlib import suppress
from functools import partial

from fastapi import HTTPException, WebSocket, WebSocketDisconnect, status
from pydantic import ValidationError

from aforesaid.api import Pipeline
from aforesaid.core.errors import AforesaidError, InputError
from aforesaid.integrations.service.refusals import RETRY, first_fault, problem, refusal
from aforesaid.integrations.service.schemas import LiveTurn, RewriteQuery
from aforesaid.integrations.service.workers import Workers
from aforesaid.live import Conversation
from aforesaid.render.escaping import json_line


class LiveRoom:
    """A fixed number of places. A conversation holds one from its handshake until its socket closes."""

    def __init__(self, pipeline: Pipeline, workers: Workers, *, places: int) -> None:
        self._pipeline = pipeline
        self._workers = workers
        self._free = places

    async def host(self, socket: WebSocket) -> None:
        if self._free == 0:
            await socket.send_denial_response(refusal(503, "too many live conversations; try again shortly", RETRY))
            return
        try:
            options = RewriteQuery.model_validate(dict(socket.query_params))
            conversation = self._pipeline.conversation(**options.model_dump(exclude_none=True))
        except (ValidationError, AforesaidError) as error:
            cause = first_fault(error.errors()) if isinstance(error, ValidationError) else str(error)
            await socket.send_denial_response(refusal(422, cause))
            return
        self._free -= 1
        try:
            with suppress(WebSocketDisconnect):
                await socket.accept()
                await self._converse(socket, conversation)
        finally:
            self._free += 1

    async def _converse(self, socket: WebSocket, conversation: Conversation) -> None:
        while (message := await socket.receive())["type"] == "websocket.receive":
            line = message.get("text") or message.get("bytes") or ""
            try:
                await socket.send_text(await self._workers.run(partial(_update, conversation, line)))
            except HTTPException as error:
                await socket.send_text(json_line(problem(error.detail)))
                if error.status_code == 500:  # the turn may be half taken in
                    await socket.close(status.WS_1011_INTERNAL_ERROR)
                    return


def _update(conversation: Conversation, line: str | bytes) -> str:
    try:
        turn = LiveTurn.model_validate_json(line)
    except ValidationError as error:
        raise InputError(f'{first_fault(error.errors())}; send {{"speaker": "Ana", "text": "Hello."}}') from error
    return json_line(conversation.add(**turn.model_dump()).to_dict())
