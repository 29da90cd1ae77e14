"""The whole of a printed list for a plural pronoun, where the models point into that list."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median_low

from aforesaid.core.resolution import Mention
from aforesaid.english.pronouns import PLURAL_PRO_FORMS
from aforesaid.english.stems import stems_in
from aforesaid.rewriting.edits import Edit
from aforesaid.rewriting.english import grammar
from aforesaid.rewriting.naming import listed
from aforesaid.rewriting.scene import Scene


def propose(scene: Scene) -> Iterator[Sequence[Edit]]:
    said = stems_in(scene.turn.text) if scene.memory.lists else set()
    lists = [names for names in scene.memory.lists if not any(stems_in(name) <= said for name in names)]
    for mention, entity in scene.links(0) if lists else ():
        if mention.text.lower() not in PLURAL_PRO_FORMS or mention.checked or scene.names(entity):
            continue
        confidence, names = max((_confidence(mention, names, scene), names) for names in lists)
        context = scene.context(mention)
        if confidence and confidence >= scene.options.min_confidence and not grammar.resists_a_name(context):
            scene.named.add(entity)
            edits = grammar.substitution(context, listed(names), entity, scene.namer)
            yield [replace(edit, confidence=confidence) for edit in edits]
            return


def _confidence(mention: Mention, names: Sequence[str], scene: Scene) -> float:
    """In a follow-up, that most items are needed. Otherwise, that the resolver's link to one of them is right."""
    items = [stems_in(each) for each in names]
    chances = scene.completion.chances if scene.completion else {}
    shared = set.intersection(*items)
    known = [max(own) for item in items if (own := [chances[stem] for stem in item - shared if stem in chances])]
    if len(known) > 1:
        return round(median_low(known), 4)
    name = scene.namer.name(mention.entity)
    linked = stems_in(name.text) if name else set()
    return mention.confidence * any(2 * len(item & linked) > len(item) for item in items)
