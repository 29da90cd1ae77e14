"""What a follow-up leaves out. The model is in completion/."""

from collections.abc import Iterator, Sequence

from aforesaid.core.resolution import Mention
from aforesaid.english.stems import stems_in
from aforesaid.rewriting.edits import Edit
from aforesaid.rewriting.scene import Scene


def propose(scene: Scene) -> Iterator[Sequence[Edit]]:
    """What an earlier step said is not said again, and a word that refers to nothing stays."""
    if scene.completion is None:
        return
    said = {stem for edit in scene.edits for stem in stems_in(edit.text)}
    for edit in scene.completion.edits:
        replaced = (each for each in scene.mentions.values() if edit.start <= each.start < edit.end)
        if said.isdisjoint(stems_in(edit.text)) and not any(map(_is_empty, replaced)):
            yield [edit]


def _is_empty(mention: Mention) -> bool:
    return mention.entity is None and (mention.checked or mention.confidence >= 0.5)
