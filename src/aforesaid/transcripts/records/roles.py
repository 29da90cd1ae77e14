"""Which roles speak. Instructions, tool calls and their results are not speech."""

from collections.abc import Collection

_SILENT = frozenset({"system", "tool", "function", "ipython", "observation", "functioncall"})
_OF_CHATBOTS = _SILENT | {"developer", "user", "human", "assistant", "ai", "model", "bot", "gpt", "chatbot"}


def is_silent(role: str, roles: Collection[str]) -> bool:
    """`roles` are all those of the conversation: a "developer" instructs a chatbot, but among people is one of them."""
    return role in _SILENT or (role == "developer" and all(other in _OF_CHATBOTS for other in roles))
