"""A LlamaIndex query transform that makes a follow-up stand alone."""

from collections.abc import Sequence
from typing import Any

import aforesaid
from aforesaid.core.errors import require

require("llama-index", "the LlamaIndex query transform", "llama_index")

from llama_index.core.indices.query.query_transform.base import BaseQueryTransform  # noqa: E402
from llama_index.core.llms import ChatMessage  # noqa: E402
from llama_index.core.memory import BaseMemory  # noqa: E402
from llama_index.core.schema import QueryBundle  # noqa: E402

__all__ = ["StandaloneQueryTransform"]


class StandaloneQueryTransform(BaseQueryTransform):
    """`chat_history` is a memory or a list that you keep up to date. A run's metadata may give another by that name.

    `fallback` transforms the query instead where `needs_context` is `threshold` or more. `options` are `standalone`'s.
    """

    def __init__(
        self,
        chat_history: BaseMemory | Sequence[ChatMessage] = (),
        pipeline: aforesaid.Pipeline | None = None,
        *,
        fallback: BaseQueryTransform | None = None,
        threshold: float = 0.5,
        **options: Any,
    ) -> None:
        super().__init__()
        self._history, self._fallback, self._threshold, self._options = chat_history, fallback, threshold, options
        self._standalone = pipeline.standalone if pipeline else aforesaid.standalone

    def _run(self, query_bundle: QueryBundle, metadata: dict[str, Any]) -> QueryBundle:
        source, question = metadata.get("chat_history", self._history), ChatMessage(query_bundle.query_str)
        history = list(source.get_all() if isinstance(source, BaseMemory) else source)
        if history and (history[-1].role, history[-1].content) == (question.role, question.content):
            history.pop()  # a chat engine may have stored the question already
        if not history:
            return query_bundle
        turn = self._standalone([*history, question], **self._options)
        if self._fallback is not None and turn.needs_context >= self._threshold:
            return self._fallback.run(query_bundle, metadata)
        return QueryBundle(turn.rewritten) if turn.edits else query_bundle

    def _get_prompts(self) -> dict[str, Any]:
        return {}

    def _update_prompts(self, prompts_dict: dict[str, Any]) -> None:
        """It has none."""
