"""A participant's name for "I" and "you"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from aforesaid.core.pronouns import FIRST_SINGULAR
from aforesaid.rewriting.edits import Edit
from aforesaid.rewriting.english import grammar, lexicon
from aforesaid.rewriting.english.context import Context
from aforesaid.rewriting.scene import Scene

_LISTENER = ("you", "your", "yours")


def propose(scene: Scene) -> Iterator[Sequence[Edit]]:
    for mention, entity in scene.sure_links() if scene.options.name_speakers else ():
        word, known = mention.text.lower(), scene.memory.recall(entity)
        fitting = FIRST_SINGULAR - {"myself"} if known.speaker == scene.turn.speaker else _LISTENER
        if known.speaker is None or word not in fitting:
            continue
        context, name = scene.context(mention), scene.namer.participant(known)
        if name.text and not _keeps_its_pronoun(context, name.text):
            own, *verbs = grammar.substitution(context, name, entity, scene.namer)
            yield [replace(edit, confidence=mention.confidence) for edit in (replace(own, kind="speaker"), *verbs)]


def _keeps_its_pronoun(context: Context, name: str) -> bool:
    """Beside a reflexive, a name would need "himself" or "herself", and the speaker's gender is unknown."""
    reflexive = {"i": "myself", "you": "yourself"}.get(context.word)
    has_reflexive = any(token.text == reflexive for token in context.after)
    is_quoted = context.turn.in_quotation(context.start)
    return has_reflexive or is_quoted or _is_set_phrase(context) or _introduces(context, name)


def _is_set_phrase(context: Context) -> bool:
    pair = (context.word, context.next().text)
    aside = pair in (("you", "know"), ("i", "mean"), ("you", "see")) and context.next(2).text == ","
    group = context.word == "you" and context.next().text in ("guys", "all", "both", "two")
    return (
        group
        or pair in (("my", "god"), ("my", "gosh"), ("my", "goodness"))
        or (aside and not context.previous().is_word)
        or context.previous().text in ("thank", "excuse", "bless")
    )


def _introduces(context: Context, name: str) -> bool:
    """The "I" of "I'm Jo Park"."""
    verb, said = (context.clitic, context.next()) if context.clitic else (context.next(), context.next(2))
    return verb.text in ("m", "am") and (said.tag in lexicon.NAMES or said.text in name.lower().split())
