"""Deciding, a turn at a time, which mentions give way to a name."""

from bisect import bisect_left, insort
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from aforesaid.core.dialogue import Turn
from aforesaid.core.pronouns import DEMONSTRATIVE, FIRST_SINGULAR, SECOND, THIRD
from aforesaid.core.resolution import Mention
from aforesaid.core.stopping import checkpoint
from aforesaid.core.update import Update
from aforesaid.rewriting import glosses, grammar, lexicon
from aforesaid.rewriting.context import Context
from aforesaid.rewriting.edits import Edit, RewrittenTurn, apply_edits
from aforesaid.rewriting.markdown import code_ranges
from aforesaid.rewriting.memory import Memory
from aforesaid.rewriting.naming import Name, Namer
from aforesaid.rewriting.options import Options
from aforesaid.rewriting.phrases import Phrase, phrase_of
from aforesaid.rewriting.survey import Survey

MAX_POINTING_WORDS = 3  # "that old server" may need a name; a longer phrase says enough itself


class Rewriter:
    """Rewrites one conversation. It never looks ahead, so whole dialogues and live ones get the same treatment."""

    def __init__(self, options: Options, state: Mapping[str, Any] | None = None) -> None:
        self._options = options
        self._memory = Memory() if state is None else Memory.from_dict(state)

    def add(self, turn: Turn, update: Update) -> RewrittenTurn:
        """Rewrite the next turn, given what a resolver found in it."""
        phrases = self._learn(turn, update)
        return apply_edits(turn, _TurnEditor(turn, update, phrases, self._memory, self._options).edits())

    def state(self) -> dict[str, Any]:
        """All that is needed to go on elsewhere, as JSON values."""
        return self._memory.to_dict()

    def _learn(self, turn: Turn, update: Update) -> dict[int, Phrase]:
        """Remember the turn, and give the phrase of each mention that has one."""
        memory, threshold = self._memory, self._options.min_confidence
        memory.speakers.append(turn.speaker)
        for merge in update.merges:
            memory.note_merge(merge)
        for entity in update.entities:
            memory.note_entity(entity)
        types = {entity.id: entity.type for entity in update.entities}
        owners = {
            mention.start: mention.entity
            for mention in update.mentions
            if mention.entity is not None
            and mention.text.lower() in lexicon.POSSESSIVE_DETERMINERS
            and mention.confidence >= threshold
        }
        phrases = {}
        survey = Survey(turn.text, update.mentions)
        for mention in update.mentions:
            checkpoint()
            if mention.entity is None:
                continue
            memory.note_mention(mention.id, mention.entity)
            if mention.text.lower() in lexicon.FUNCTION_WORDS and (
                survey.all_capitals or not mention.text[1:].isupper()
            ):
                continue
            context = Context.around(survey, mention)
            if phrase := phrase_of(context, turn.speaker, types.get(mention.entity), owners):
                phrases[mention.id] = phrase
                memory.note_phrase(mention.entity, phrase, sure=mention.confidence >= threshold)
        return phrases


class _TurnEditor:
    """The edits of one turn. It keeps track of the entities that the turn names, since once is enough."""

    def __init__(
        self, turn: Turn, update: Update, phrases: Mapping[int, Phrase], memory: Memory, options: Options
    ) -> None:
        self._turn, self._update, self._phrases, self._memory, self._options = turn, update, phrases, memory, options
        self._namer = Namer(memory, turn.speaker, "’" if "’" in turn.text else "'", options.name_speakers)
        self._survey = Survey(turn.text, update.mentions)
        code = {offset for span in code_ranges(turn.text) for offset in span}
        self._mentions = {mention.id: mention for mention in update.mentions if mention.start not in code}
        self._named = {
            memory.current(mention.entity)
            for mention in update.mentions
            if mention.entity is not None and mention.id in phrases and not _points(mention)
        }
        self._wordings = {mention.text.lower() for mention in update.mentions if not _points(mention)}

    def edits(self) -> list[Edit]:
        """Each group of edits is made whole or not at all, and an earlier group has the right of way."""
        made: list[Edit] = []
        for group in (*self._replacements(), *self._glosses()):
            if not any(_collides(edit, made) for edit in group):
                for edit in group:
                    insort(made, edit, key=lambda other: (other.start, other.end))
        return made

    def _replacements(self) -> Iterator[Sequence[Edit]]:
        deictic = {link.mention for link in self._update.deixis}
        for mention in self._mentions.values():
            if mention.entity is None or mention.id in deictic or mention.confidence < self._options.min_confidence:
                continue
            entity = self._memory.current(mention.entity)
            name = self._name_for(mention, entity)
            if name is None or not name.text:
                continue
            context = self._context(mention)
            if not grammar.resists_a_name(context):
                self._named.add(entity)
                yield grammar.substitution(context, name, entity, self._namer)

    def _name_for(self, mention: Mention, entity: int) -> Name | None:
        """What to say instead of `mention`, or None to leave it."""
        word = mention.text.lower()
        known = self._memory.recall(entity)
        is_speaker = known.speaker is not None and known.speaker == self._turn.speaker
        if word.endswith(("self", "selves")):
            return None
        if word in FIRST_SINGULAR or word in ("you", "your", "yours"):
            fits = known.speaker is not None and is_speaker == (word not in SECOND)
            return self._namer.participant(known) if self._options.name_speakers and fits else None
        if not (word in THIRD or _points(mention)) or is_speaker or self._is_named(entity):
            return None
        name = self._namer.name(entity)
        if name is None or name.text.lower() in self._wordings:
            return None
        if word.startswith(("these", "those")) and not name.plural:
            return None
        if known.members and not word.startswith(("the", "those")):
            return None  # "it" for "the printer and the scanner" is a mistake of the resolver's
        return name if word in THIRD | DEMONSTRATIVE or self._says_more(name, mention) else None

    def _is_named(self, entity: int) -> bool:
        members = {self._memory.current(member) for member in self._memory.recall(entity).members}
        return entity in self._named or (len(members) > 1 and members <= self._named)

    def _says_more(self, name: Name, mention: Mention) -> bool:
        """Is `name` worth more than a phrase such as "that company", which it would replace?"""
        own = self._phrases.get(mention.id)
        best = self._memory.recall(mention.entity).phrase
        if own is None or best is None:
            return own is None and best is not None and mention.text.lower().endswith((" one", " ones"))
        if own.pieces[-1].key in lexicon.TIME_NOUNS:
            return False
        return best.content > own.content or (best.rank > own.rank and not best.content <= own.content)

    def _glosses(self) -> Iterator[Sequence[Edit]]:
        options = self._options
        found: list[tuple[int, float, str]] = []
        for deixis in self._update.deixis if options.gloss_deixis else ():
            if deixis.antecedent:
                gloss = glosses.quotation(deixis.antecedent, self._other_speaker(deixis.antecedent[0].turn))
                found.append((deixis.mention, deixis.confidence, gloss))
        for bridge in self._update.bridging if options.gloss_bridging else ():
            if anchor := self._namer.name(self._memory.entity_of_mention.get(bridge.anchor)):
                found.append((bridge.mention, bridge.confidence, f"of {anchor.text}"))
        for identifier, confidence, gloss in found:
            mention = self._mentions.get(identifier)
            if mention and mention.entity is not None and gloss and confidence >= options.min_confidence:
                yield [glosses.glossed(self._context(mention), gloss, self._memory.current(mention.entity))]

    def _other_speaker(self, turn: int) -> str | None:
        """Who spoke an earlier turn, unless it is the present speaker or too long ago."""
        back = self._update.turn - turn + 1
        speaker = self._memory.speakers[-back] if 0 < back <= len(self._memory.speakers) else None
        return None if speaker == self._turn.speaker else speaker

    def _context(self, mention: Mention) -> Context:
        return Context.around(self._survey, mention)


def _collides(edit: Edit, made: Sequence[Edit]) -> bool:
    """`made` is in order and without overlaps, so only the last that starts before the edit's end can reach it."""
    before = bisect_left(made, edit.end, key=lambda other: other.start)
    return before > 0 and edit.overlaps(made[before - 1])


def _points(mention: Mention) -> bool:
    """Is it a demonstrative, alone or before a short description?"""
    words = mention.text.lower().split()
    return 0 < len(words) <= MAX_POINTING_WORDS and words[0] in DEMONSTRATIVE
