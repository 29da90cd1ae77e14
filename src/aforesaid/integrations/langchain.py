"""A LangChain runnable that stands where a history-aware retriever's rewriting step does."""

from collections.abc import Mapping
from typing import Any

import aforesaid
from aforesaid.core.errors import InputError, require

require("langchain", "the LangChain runnable", "langchain_core")

from langchain_core.messages import HumanMessage, convert_to_messages  # noqa: E402
from langchain_core.runnables import Runnable, RunnableLambda  # noqa: E402

__all__ = ["standalone_question"]


def standalone_question(
    pipeline: aforesaid.Pipeline | None = None,
    *,
    fallback: Runnable[Any, str] | None = None,
    threshold: float = 0.5,
    **options: Any,
) -> Runnable[Mapping[str, Any], str]:
    """From {"input", "chat_history"} to the question as it stands alone. `options` are those of `standalone`.

    `fallback` gets the same input, and answers instead, where `needs_context` is `threshold` or more.
    """
    standalone = pipeline.standalone if pipeline else aforesaid.standalone

    def rewrite(given: Mapping[str, Any]) -> Any:
        if not (isinstance(given, Mapping) and isinstance(given.get("input"), str)):
            raise InputError('the runnable was given no question; give {"input": "...", "chat_history": [...]}')
        history = convert_to_messages(given.get("chat_history") or ())
        if not history:
            return given["input"]
        turn = standalone([*history, HumanMessage(given["input"])], **options)
        return fallback if fallback is not None and turn.needs_context >= threshold else turn.rewritten

    return RunnableLambda(rewrite, name="standalone_question")  # it invokes a runnable that `rewrite` returns
