"""`needs_context`: the probability that a turn, once edited, still does not stand alone."""

from math import prod

from aforesaid.english.pronouns import DEMONSTRATIVE, THIRD
from aforesaid.english.stems import stems_in
from aforesaid.rewriting.scene import Completion, Scene


def needs_context(scene: Scene) -> float:
    """It stands alone if every edit is right and nothing more is missing."""
    right = prod(edit.confidence for edit in scene.edits if edit.kind != "agreement")
    whole = _nothing_points_out(scene) if scene.completion is None else _nothing_is_missing(scene, scene.completion)
    return round(1 - right * whole, 4)


def _nothing_is_missing(scene: Scene, completion: Completion) -> float:
    """An addition that was not made may still be needed, and so may the likeliest word for a turn left as typed."""
    said = {stem for edit in scene.edits for stem in stems_in(edit.text)}
    unmade = (edit.confidence for edit in completion.edits if said.isdisjoint(stems_in(edit.text)))
    return (1 - completion.lacks) * (1 - max(unmade if scene.edits else completion.chances.values(), default=0))


def _nothing_points_out(scene: Scene) -> float:
    """Without the completion model, only a pronoun or a bridge that is left shows what a turn lacks."""
    edited = {edit.start for edit in scene.edits}
    left = {id: mention for id, mention in scene.mentions.items() if mention.start not in edited}
    pronouns = (each for each in left.values() if each.text.lower() in THIRD | DEMONSTRATIVE)
    bridges = (link for link in scene.update.bridging if link.mention in left and link.anchor not in scene.mentions)
    harmless = prod(each.confidence * (each.entity is None or scene.names(each.entity)) for each in pronouns)
    return harmless * prod(1 - link.confidence for link in bridges)
