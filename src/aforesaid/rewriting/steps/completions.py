"""What a follow-up leaves out. The model is in completion/."""

from collections.abc import Iterator, Sequence

from aforesaid.core.resolution import Mention
from aforesaid.english.pronouns import THIRD
from aforesaid.english.stems import stems_in
from aforesaid.rewriting.edits import Edit
from aforesaid.rewriting.scene import Scene


def propose(scene: Scene) -> Iterator[Sequence[Edit]]:
    """What an earlier step said is not said again, and a word stays if it needs no name."""
    if scene.completion is None:
        return
    said = {stem for edit in scene.edits for stem in stems_in(edit.text)}
    for edit in scene.completion.edits:
        replaced = (each for each in scene.mentions.values() if edit.start <= each.start < edit.end)
        if said.isdisjoint(stems_in(edit.text)) and not any(_needs_no_name(each, scene) for each in replaced):
            yield [edit]


def _needs_no_name(mention: Mention, scene: Scene) -> bool:
    """It refers to nothing, or is a pronoun for something that the turn names."""
    is_idle = mention.entity is None or (mention.text.lower() in THIRD and scene.names(mention.entity))
    return is_idle and (mention.checked or mention.confidence >= 0.5)
