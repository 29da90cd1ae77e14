"""A question and its answer as one item, as in LangChain's `chat_history`: a pair, or {"human": ..., "ai": ...}."""

import re
from collections.abc import Iterator, Mapping, Sequence

from aforesaid.transcripts.nodes import Node
from aforesaid.transcripts.records.columns import spelling
from aforesaid.transcripts.speech.labels import is_name

_ASKERS = ("human", "user")
_ANSWERERS = ("ai", "assistant", "bot")
_ASKING = re.compile(r"(?i)(?:wh(?:at|o|y|en|ere|ich)|how|is|are|can|could|does|tell|give|explain|please)\b.* .* ")


def is_keyed_by_role(value: object) -> bool:
    if not isinstance(value, Mapping) or len(value) != 2 or not all(isinstance(text, str) for text in value.values()):
        return False
    keys = {spelling(str(key)) for key in value}
    return not keys.isdisjoint(_ASKERS) and not keys.isdisjoint(_ANSWERERS)


def are_exchanges(items: Sequence[Node]) -> bool:
    """Pairs are (speaker, text), unless their first halves never recur, and are sentences or in a `chat_history`."""
    values = [item.value for item in items]
    if all(map(is_keyed_by_role, values)):
        return True
    if not all(isinstance(pair, list | tuple) and len(pair) == 2 and isinstance(pair[0], str) for pair in values):
        return False
    firsts = [pair[0].strip() for pair in values]
    is_history = spelling(items[0].path).endswith("chathistory0") and spelling(firsts[0]) not in (*_ASKERS, "system")
    are_names = 3 * sum(map(_is_sentence, firsts)) < len(firsts) and (not is_history or all(map(is_name, firsts)))
    return not are_names and len(set(firsts)) > 0.8 * len(firsts)


def messages_of(exchange: Node) -> Iterator[Node]:
    if isinstance(exchange.value, Mapping):
        halves = sorted(exchange.fields(), key=lambda field: spelling(field[0]) in _ANSWERERS)
    else:
        halves = list(zip(("human", "ai"), exchange.each(), strict=False))
    if len(halves) != 2:
        raise exchange.expected("a question and its answer")
    for role, text in halves:
        yield text._replace(value={"role": role, "content": text.value})


def _is_sentence(text: str) -> bool:
    is_long = text.count(" ") > 6
    if " " not in text or (is_name(text) and not is_long and not text.endswith("?")):
        return False
    return is_long or text[-1] in "?!." or bool(_ASKING.match(text))
