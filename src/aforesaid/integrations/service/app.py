"""The routes of the service."""

import io
import zipfile
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request, Response, Security, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

import aforesaid
from aforesaid.integrations.service import pages, schemas
from aforesaid.integrations.service.guards import VIEWER_PATH, Guards
from aforesaid.integrations.service.limits import SHORT_BYTES, Limits
from aforesaid.integrations.service.live import LiveRoom
from aforesaid.integrations.service.refusals import answer, first_fault, refusal
from aforesaid.integrations.service.workers import Workers
from aforesaid.render.html import to_html
from aforesaid.results import json_schema
from aforesaid.rewriting import rewrites_to_dict
from aforesaid.transcripts import from_python

DESCRIPTION = """Says what the words in an English conversation refer to.

The WebSocket at `/v1/live` takes one turn a message, `{"speaker", "text"}`, and answers each with an update."""

REFUSALS = {
    401: "The token is missing or wrong.",
    408: "The body did not arrive in time.",
    413: "The body is too large, packed or unpacked.",
    422: "The request is malformed.",
    503: "The queue is full, or the service is shutting down.",
    504: "There was no answer in time.",
}
RAW_BODY = {
    "requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}
}
RESULT = {"responses": {"200": {"content": {"application/json": {"schema": json_schema()}}}}}


def create_app(pipeline: aforesaid.Pipeline, *, token: str | None = None, limits: Limits | None = None) -> FastAPI:
    """The ASGI application. With a `token`, everything under /v1 asks for it."""
    limits = limits or Limits()
    app = FastAPIOffline(
        title="aforesaid",
        version=aforesaid.__version__,
        description=DESCRIPTION,
        redoc_url=None,
        static_url=VIEWER_PATH,
        swagger_ui_parameters={"validatorUrl": None},  # or the viewer would send the address to swagger.io
    )
    app.add_middleware(Guards, token=token, limits=limits)
    app.exception_handler(HTTPException)(_refuse)
    app.exception_handler(RequestValidationError)(_refuse_malformed)
    app.exception_handler(ClientDisconnect)(lambda *_: Response(status_code=400))
    workers = app.state.workers = Workers(limits)
    room = LiveRoom(pipeline, workers, limits)
    documented: dict[str, Any] = {
        "responses": {status: {"model": schemas.Problem, "description": text} for status, text in REFUSALS.items()},
        "dependencies": [Security(HTTPBearer(auto_error=False))] if token else [],  # Guards does the checking
    }

    async def run(work: Callable[[], Response], request: Request) -> Response:
        body = await request.body()
        is_short = len(body) <= SHORT_BYTES and not zipfile.is_zipfile(io.BytesIO(body))
        return await workers.run(work, short=is_short, left=partial(_disconnection, request))

    @app.post("/v1/resolve", openapi_extra=RESULT, **documented)
    async def resolve(
        request: Request, dialogue: schemas.Dialogue, options: Annotated[schemas.ResolveQuery, Query()]
    ) -> Response:
        """What each phrase refers to, as `aforesaid resolve --to json` writes it."""

        def work() -> Response:
            doubts: list[str] = []
            given = from_python(dialogue.model_dump(exclude_unset=True), doubts.append, "http")
            return _with_doubts(answer(pipeline.resolve(given, **options.options(dialogue.roster)).to_dict()), doubts)

        return await run(work, request)

    @app.post("/v1/rewrite", response_model=schemas.Rewrites, **documented)
    async def rewrite(
        request: Request, dialogue: schemas.Dialogue, options: Annotated[schemas.RewriteQuery, Query()]
    ) -> Response:
        """Each turn as it would stand alone, as `aforesaid rewrite --to json` writes it."""

        def work() -> Response:
            doubts: list[str] = []
            given = from_python(dialogue.model_dump(exclude_unset=True), doubts.append, "http")
            choices = options.options(dialogue.roster)
            result = pipeline.resolve(given, roster=choices.pop("roster"))
            turns = pipeline.rewrite(result, **choices)
            return _with_doubts(answer(rewrites_to_dict(result, turns)), doubts)

        return await run(work, request)

    @app.post("/v1/page", response_class=HTMLResponse, openapi_extra=RAW_BODY, **documented)
    async def page(request: Request, options: Annotated[schemas.PageQuery, Query()]) -> Response:
        """The page for a transcript in any format, sent as the file's own bytes."""
        data = await request.body()

        def work() -> Response:
            doubts: list[str] = []
            content = to_html(pages.results_for(pipeline, data, options, limits, doubts.append))
            return _with_doubts(HTMLResponse(content.encode(errors="replace")), doubts)

        return await run(work, request)

    @app.websocket("/v1/live")
    async def live(socket: WebSocket) -> None:
        await room.host(socket)

    @app.get("/healthz")
    async def health() -> schemas.Health:
        """Answers at once, however busy the workers are."""
        return schemas.Health(status="ok", model=pipeline.name, version=aforesaid.__version__)

    app.include_router(pages.router(pipeline, limits, run))
    return app


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _with_doubts(response: Response, doubts: list[str]) -> Response:
    """Warnings about the reading go back to the sender, and not to the log, since they quote the transcript."""
    for doubt in doubts[:10]:
        response.headers.append("Aforesaid-Warning", doubt.encode("unicode_escape").decode()[:1000])
    return response


async def _refuse(request: Request, error: HTTPException) -> Response:
    if error.status_code == 400:  # FastAPI's word for a body that breaks the JSON parser
        return refusal(422, "body: it is not UTF-8 JSON, or is nested too deeply; /docs shows the shape")
    return refusal(error.status_code, error.detail, error.headers)


async def _refuse_malformed(request: Request, error: RequestValidationError) -> Response:
    """FastAPI's own answer would send the whole transcript back."""
    remedy = "send Content-Type: application/json" if isinstance(error.body, bytes) else "/docs shows the shape"
    return refusal(422, f"{first_fault(error.errors())}; {remedy}")
