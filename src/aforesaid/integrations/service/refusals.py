"""One shape for every request that is turned away: the error line of `aforesaid stream`."""

import logging
import traceback
from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import HTTPException, Response

from aforesaid.core.resolution import SCHEMA
from aforesaid.render.escaping import json_line

RETRY = {"Retry-After": "1"}

log = logging.getLogger("aforesaid.service")


def answer(content: Mapping[str, Any], status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """The same bytes as the command writes."""
    return Response(json_line(content), status, headers, media_type="application/json")


def problem(message: str) -> dict[str, Any]:
    return {"schema": SCHEMA, "error": message}


def refusal(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return answer(problem(message), status, headers)


def our_fault(error: Exception) -> HTTPException:
    """Log where a bug struck, but not its message, which could quote the transcript."""
    log.error("unexpected %s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return HTTPException(500, f"unexpected {type(error).__name__}; this is a bug, and the service's log shows where")


def first_fault(faults: Sequence[Mapping[str, Any]]) -> str:
    """The place and cause of the first of pydantic's complaints, such as "body.turns.0.text: Field required"."""
    return f"{'.'.join(map(str, faults[0]['loc'])) or 'the message'}: {faults[0]['msg']}"
