"""What a follow-up leaves out. The model is in completion/."""

import re
from collections.abc import Iterator, Sequence

from aforesaid.english.function_words import FUNCTION_WORDS
from aforesaid.rewriting.edits import Edit
from aforesaid.rewriting.scene import Scene

LONGEST_TURN = 80  # words; a longer one says enough itself
CHATBOTS = frozenset({"assistant", "ai", "model", "bot", "gpt", "chatbot"})  # whose answers are left as they are


def propose(scene: Scene) -> Iterator[Sequence[Edit]]:
    turn = scene.turn
    if scene.completer is None or str(turn.speaker).lower() in CHATBOTS or len(turn.text.split()) > LONGEST_TURN:
        return
    if completion := scene.completer.complete(scene.memory.history, turn, scene.options.min_confidence):
        scene.lacks = completion.lacks
        said = {word for edit in scene.edits for word in content_of(edit.text)}
        yield from ([edit] for edit in completion.edits if not content_of(edit.text) & said)


def content_of(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W_]+", text.lower()) if word not in FUNCTION_WORDS} - {
        ""
    }
