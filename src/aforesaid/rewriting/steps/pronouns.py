"""A name for he, she, it, they, or a demonstrative."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from aforesaid.core.resolution import Mention
from aforesaid.english.nouns import TIME_NOUNS
from aforesaid.english.pronouns import DEMONSTRATIVE, THIRD
from aforesaid.english.stems import stems_in
from aforesaid.rewriting.edits import Edit
from aforesaid.rewriting.english import grammar
from aforesaid.rewriting.naming import Name
from aforesaid.rewriting.scene import Scene, points

_SAY = 0.7  # the completion model's share in a name's confidence; chosen on dev chats


def propose(scene: Scene) -> Iterator[Sequence[Edit]]:
    wordings = {mention.text.lower() for mention in scene.update.mentions if not points(mention)}
    least = scene.options.min_confidence
    for mention, entity in scene.links(0 if scene.completion else least):
        name = _name_for(mention, entity, scene)
        if name is None or not name.text or name.text.lower() in wordings:
            continue
        context, confidence = scene.context(mention), _confidence(mention, name, scene)
        if confidence >= least and not grammar.resists_a_name(context):
            scene.named.add(entity)
            edits = grammar.substitution(context, name, entity, scene.namer)
            yield [replace(edit, confidence=confidence) for edit in edits]


def _confidence(mention: Mention, name: Name, scene: Scene) -> float:
    """In a follow-up, the completion model tells right names from wrong ones better than the resolver does."""
    if mention.checked:
        return 1.0
    chances = scene.completion.chances if scene.completion else {}
    known = [chances[stem] for stem in stems_in(name.text) if stem in chances]
    return round(_SAY * max(known) + (1 - _SAY) * mention.confidence, 4) if known else mention.confidence


def _name_for(mention: Mention, entity: int, scene: Scene) -> Name | None:
    """What to say instead of `mention`, or None to leave it."""
    word, known = mention.text.lower(), scene.memory.recall(entity)
    is_speaker = known.speaker is not None and known.speaker == scene.turn.speaker
    if not (word in THIRD or points(mention)) or word.endswith(("self", "selves")) or is_speaker or scene.names(entity):
        return None
    name = scene.namer.name(entity)
    if name is None or (word.startswith(("these", "those")) and not name.plural):
        return None
    if known.members and not mention.checked and not word.startswith(("the", "those")):
        return None  # "it" for "the printer and the scanner" is a mistake of the resolver's
    return name if word in THIRD | DEMONSTRATIVE or _says_more(mention, scene) else None


def _says_more(mention: Mention, scene: Scene) -> bool:
    """Is the entity's name worth more than a phrase such as "that company", which it would replace?"""
    own, best = scene.phrases.get(mention.id), scene.memory.recall(mention.entity).phrase
    if own is None or best is None:
        return own is None and best is not None and mention.text.lower().endswith((" one", " ones"))
    if own.pieces[-1].key in TIME_NOUNS:
        return False
    return best.content > own.content or (best.rank > own.rank and not best.content <= own.content)
