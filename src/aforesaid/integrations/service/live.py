"""Live conversations over WebSockets, in the messages of `aforesaid stream`."""

import json
from contextlib import suppress
from functools import partial

from fastapi import HTTPException, WebSocket, WebSocketDisconnect, status
from pydantic import ValidationError

from aforesaid.api import Pipeline
from aforesaid.core.errors import AforesaidError, InputError
from aforesaid.core.update import skipped
from aforesaid.integrations.service.refusals import RETRY, first_fault, problem, refusal
from aforesaid.integrations.service.schemas import RewriteQuery
from aforesaid.integrations.service.workers import Workers
from aforesaid.live import Conversation
from aforesaid.render.escaping import json_line
from aforesaid.transcripts import MessageReader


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
        messages = MessageReader()
        while (message := await socket.receive())["type"] == "websocket.receive":
            line = message.get("text") or message.get("bytes") or ""
            try:
                await socket.send_text(await self._workers.run(partial(_update, conversation, messages, line)))
            except HTTPException as error:
                await socket.send_text(json_line(problem(error.detail)))
                if error.status_code == 500:  # the turn may be half taken in
                    await socket.close(status.WS_1011_INTERNAL_ERROR)
                    return


def _update(conversation: Conversation, messages: MessageReader, line: str | bytes) -> str:
    try:
        message = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError('the message is not JSON; send {"speaker": "Ana", "text": "Hello."}') from error
    if (turn := messages.read(message)) is None:
        return json_line(skipped())
    update = conversation.add(turn.speaker, turn.text, start_time=turn.start_time, end_time=turn.end_time)
    return json_line(update.to_dict())
