"""The front page, and the routes that only it uses. They are no part of the API, and may change with the page."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse

from aforesaid import corpora, transcripts
from aforesaid.api import Pipeline
from aforesaid.core.resolution import Resolution
from aforesaid.integrations.service.guards import too_large
from aforesaid.integrations.service.limits import Limits
from aforesaid.integrations.service.refusals import answer
from aforesaid.integrations.service.schemas import PageQuery
from aforesaid.reading import Reader
from aforesaid.render.html import app_html, data_json, edits_of, page_data

Run = Callable[[Callable[[], Response], Request], Awaitable[Response]]

SHOWN_DOUBTS = 10


def results_for(
    pipeline: Pipeline, data: bytes, options: PageQuery, limits: Limits, warn: Callable[[str], None]
) -> list[Resolution]:
    """What a page shows of a file's bytes."""
    reader = Reader(**options.model_dump(exclude={"name", "as_annotated"}))
    documents = reader.parse(_source(options.name, data, limits), warn)
    if sum(len(turn.text) for document in documents for turn in document.turns) > limits.body_bytes:
        raise too_large(limits.body_bytes)  # a workbook can repeat one string in any number of cells
    return [each if options.as_annotated and each.mentions else pipeline.resolve(each.dialogue) for each in documents]


def router(pipeline: Pipeline, limits: Limits, run: Run) -> APIRouter:
    """`run` does a request's work on one of the service's threads."""
    routes = APIRouter(include_in_schema=False)

    @routes.get("/")
    def home() -> Response:
        return HTMLResponse(app_html(pipeline.name, sorted({*transcripts.FORMATS, *corpora.FORMATS})))

    @routes.post("/v1/page/data")
    async def data(request: Request, options: Annotated[PageQuery, Query()]) -> Response:
        """What the answer of /v1/page would hold, and the doubts about the reading."""
        body = await request.body()

        def work() -> Response:
            doubts: list[str] = []
            content = page_data(results_for(pipeline, body, options, limits, doubts.append))
            return Response(data_json(content | {"warnings": doubts[:SHOWN_DOUBTS]}), media_type="application/json")

        return await run(work, request)

    @routes.post("/v1/page/edits")
    async def edits(request: Request) -> Response:
        """The rewrites of a corrected result."""
        source = _source("the result", await request.body(), limits)

        def work() -> Response:
            results = Reader(format="json").parse(source, lambda _: None)
            return answer({"edits": edits_of(results[0])})

        return await run(work, request)

    @routes.post("/v1/page/token", status_code=204)
    def token() -> None:
        """The guards answer this. A browser does not say why a WebSocket was refused."""

    return routes


def _source(name: str, data: bytes, limits: Limits) -> transcripts.Source:
    return transcripts.Source(name, data, transcripts.Options(caller="http"), max_bytes=limits.body_bytes)
