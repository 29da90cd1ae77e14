"""Gold annotation as the trainer needs it: by word, with what each corpus leaves unknown marked as such."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from torch import Tensor

from aforesaid.core.dialogue import Dialogue, Span
from aforesaid.core.resolution import EntityType, Kind, Mention, Resolution
from aforesaid.core.tokenising import sentences_of
from aforesaid.joint.features import HE, ME, THEY, US, YOU, form_of
from aforesaid.joint.outputs import TAGS
from aforesaid.training.recipe import Source

Range = tuple[int, int]  # a first and a last word, counted through the document


@dataclass(frozen=True, slots=True)
class LabelledPhrase:
    """A labelled mention. None, or an empty set, means that the corpus does not say."""

    start: int
    end: int
    entity: int | None  # None if nothing can corefer with it
    kinds: frozenset[Kind]  # any of them is right
    type: EntityType | None = None
    agreement: frozenset[int] = frozenset()  # of 0 to 3 for he, she, it and they
    listener: bool | None = None
    members: frozenset[int] = frozenset()  # entities; on a plural's first mention only
    anchor: int | None = None  # an entity
    antecedent: Range | None = None  # of discourse deixis
    head: int | None = None  # a word
    plural: bool | None = None
    may_be: frozenset[int] = frozenset()  # other entities, to which a link is neither right nor wrong
    weight: float = 1.0  # 0 if it is only a candidate for others


@dataclass(frozen=True, slots=True)
class Document:
    source: Source
    turns: list[tuple[str | None, list[list[str]]]]  # a speaker and sentences of words
    phrases: list[LabelledPhrase]  # in text order
    tags: list[int] | None = None  # each word's class
    hints: Tensor | None = None  # the teacher's vector of each word

    @property
    def words(self) -> list[str]:
        return [word for _, sentences in self.turns for sentence in sentences for word in sentence]


class Wording:
    """A dialogue cut into sentences and words."""

    def __init__(self, dialogue: Dialogue) -> None:
        self.sentences = [sentences_of(turn) for turn in dialogue.turns]
        self.turns = [
            (turn.speaker, [[turn.text[word.start : word.end] for word in sentence.words] for sentence in split])
            for turn, split in zip(dialogue.turns, self.sentences, strict=True)
        ]
        self.lowered = [word.lower() for _, split in self.turns for sentence in split for word in sentence]
        places = [(turn, word) for turn, split in enumerate(self.sentences) for each in split for word in each.words]
        self._starts = [(turn, word.start) for turn, word in places]
        self._ends = [(turn, word.end) for turn, word in places]

    def covered(self, span: Span) -> Range:
        first = min(bisect_right(self._ends, (span.turn, span.start)), len(self._ends) - 1)
        return first, max(first, bisect_left(self._starts, (span.turn, span.end)) - 1)

    def tags(self) -> list[int]:
        tags = (
            tag for split in self.sentences for each in split for tag in each.meta.get("xpos", "_" * len(each.words))
        )
        return [TAGS.index(tag) if tag in TAGS else 0 for tag in tags]


def to_document(gold: Resolution, source: Source) -> Document:
    wording = Wording(gold.dialogue)
    words, covered = wording.lowered, wording.covered
    ranges = [covered(mention.span) for mention in gold.mentions]
    forms = [form_of(words[start : end + 1]) for start, end in ranges]
    anchors = {link.mention: gold.mentions[link.anchor].entity for link in gold.bridging}
    antecedents = {
        link.mention: (covered(link.antecedent[0].span)[0], covered(link.antecedent[-1].span)[1])
        for link in gold.deixis
        if link.antecedent
    }
    participants = _participants(gold, forms)
    all_known = source.scheme in ("bracketed", "unlabelled") or len(participants) == len(gold.dialogue.speakers)
    pronouns = [frozenset(forms[m] - HE for m in e.mentions if HE <= forms[m] <= THEY) for e in gold.entities]

    def phrase_of(mention: Mention) -> LabelledPhrase:
        notes = mention.annotation
        head = covered(notes["head word"])[0] if "head word" in notes else None
        known = LabelledPhrase(
            *ranges[mention.id], None, frozenset([mention.kind]), head=head, plural=notes.get("plural")
        )
        if mention.entity is None:
            return replace(known, weight=mention.confidence)
        entity, form, speaker = gold.entities[mention.entity], forms[mention.id], gold.turns[mention.turn].speaker
        agreement = pronouns[entity.id] or frozenset(notes.get("agreement", ()))
        if HE <= form <= THEY:
            agreement = frozenset([form - HE])
        listener = participants.get(entity.id, speaker) != speaker
        is_known = "kinds" in source.layers or len(entity.mentions) > 1
        return replace(
            known,
            entity=entity.id,
            kinds=frozenset([notes.get("kind", "referring")] if is_known else []),
            type=entity.type,
            agreement=frozenset() if form in (ME, US, YOU) else agreement,
            listener=listener if speaker is not None and (listener or all_known or form > YOU) else None,
            members=frozenset(entity.members if mention.id == entity.mentions[0] else ()),
            anchor=anchors.get(mention.id),
            antecedent=antecedents.get(mention.id),
            weight=mention.confidence,
        )

    unique = {ranges[mention.id]: phrase_of(mention) for mention in gold.mentions}
    tags = wording.tags() if source.scheme == "gum" else []
    return Document(source, wording.turns, in_order(unique.values(), words), tags if any(tags) else None)


def _participants(gold: Resolution, forms: list[int]) -> dict[int, str]:
    """The speaker that an entity is: stated, or the entity that most of their "I"s belong to."""
    stated = {entity.id: entity.speaker for entity in gold.entities if entity.speaker is not None}
    counts = Counter(
        (speaker, mention.entity)
        for mention in gold.mentions
        if forms[mention.id] == ME and mention.entity is not None and (speaker := gold.turns[mention.turn].speaker)
    )
    commonest = dict(reversed([pair for pair, _ in counts.most_common()]))
    return stated or {entity: speaker for speaker, entity in commonest.items()}


def in_order(given: Iterable[LabelledPhrase], words: list[str]) -> list[LabelledPhrase]:
    """In text order, and "Tom and Sue" gets the entity of a later "they", of which a corpus only gives the members.

    Linking to the coordination is then learned like any other link, and decoding finds the members inside it.
    """
    phrases = sorted(given, key=lambda phrase: (phrase.start, -phrase.end))
    result = list(phrases)
    for index, plural in enumerate(phrases):
        if len(plural.members) < 2:
            continue
        for earlier in range(index - 1, max(-1, index - 40), -1):
            whole = phrases[earlier]
            inside = {part.entity for part in phrases[earlier + 1 : index] if part.end <= whole.end}
            if "coordination" in whole.kinds and plural.members <= inside and "and" in words[whole.start : whole.end]:
                result[earlier] = replace(whole, entity=plural.entity, agreement=frozenset([THEY - HE]))
                break
    return result
