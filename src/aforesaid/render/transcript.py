"""Rewritten turns as a plain transcript."""

from collections.abc import Mapping, Sequence
from typing import Any


def to_transcript(dialogues: Sequence[Mapping[str, Any]]) -> str:
    """Several dialogues each get their id as a heading."""
    blocks = []
    for dialogue in dialogues:
        lines = [f"# {dialogue['id']}"] if len(dialogues) > 1 else []
        for turn in dialogue["turns"]:
            lines.append(turn["rewritten"] if turn["speaker"] is None else f"{turn['speaker']}: {turn['rewritten']}")
        blocks.append("".join(line + "\n" for line in lines))
    return "\n".join(blocks)
