"""An edited question or a regenerated answer forks a chat. What was said is the branch that was kept."""

from collections.abc import Mapping


def branch(parents: Mapping[str, str | None], leaf: str | None) -> list[str]:
    """The ids from the root down to `leaf`, or to the last message without a reply if `leaf` is not known."""
    if leaf not in parents:
        answered = set(parents.values())
        leaf = next((id for id in reversed(list(parents)) if id not in answered), None)
    ids: dict[str, None] = {}
    while leaf is not None and leaf in parents and leaf not in ids:
        ids[leaf] = None
        leaf = parents[leaf]
    return list(reversed(ids))
