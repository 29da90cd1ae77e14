"""Gold annotation as the trainer needs it: by word, with what each corpus leaves unknown marked as such."""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass, replace

from torch import Tensor

from aforesaid.core.dialogue import Span
from aforesaid.core.resolution import EntityType, Kind, Mention, Resolution
from aforesaid.core.tokenising import sentences_of
from aforesaid.joint.features import HE, ME, THEY, US, YOU, form_of
from aforesaid.training.recipe import Source

Range = tuple[int, int]  # a first and a last word, counted through the document


@dataclass(frozen=True, slots=True)
class Phrase:
    """A labelled mention. None, or an empty `agreement`, means that the corpus does not say."""

    start: int
    end: int
    entity: int | None  # None if nothing can corefer with it
    kind: Kind | None
    type: EntityType | None = None
    agreement: frozenset[int] = frozenset()  # of 0 to 3 for he, she, it and they
    listener: bool | None = None
    members: frozenset[int] = frozenset()  # entities; on a plural's first mention only
    anchor: int | None = None  # an entity
    antecedent: Range | None = None  # of discourse deixis
    weight: float = 1.0


@dataclass(frozen=True, slots=True)
class Document:
    source: Source
    turns: list[tuple[str | None, list[list[str]]]]  # a speaker and sentences of words
    phrases: list[Phrase]  # in text order
    hints: Tensor | None = None  # the teacher's vector of each word

    @property
    def words(self) -> list[str]:
        return [word for _, sentences in self.turns for sentence in sentences for word in sentence]


def to_document(gold: Resolution, source: Source) -> Document:
    sentences = [sentences_of(turn) for turn in gold.turns]
    places = [(index, word) for index, turn in enumerate(sentences) for sentence in turn for word in sentence.words]
    starts = [(turn, word.start) for turn, word in places]
    ends = [(turn, word.end) for turn, word in places]
    words = [gold.turns[turn].text[word.start : word.end].lower() for turn, word in places]

    def covered(span: Span) -> Range:
        first = min(bisect_right(ends, (span.turn, span.start)), len(words) - 1)
        return first, max(first, bisect_left(starts, (span.turn, span.end)) - 1)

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

    def phrase_of(mention: Mention) -> Phrase:
        if mention.entity is None:
            return Phrase(*ranges[mention.id], None, mention.kind, weight=mention.confidence)
        entity, form, speaker = gold.entities[mention.entity], forms[mention.id], gold.turns[mention.turn].speaker
        agreement = pronouns[entity.id] or frozenset(mention.annotation.get("agreement", ()))
        if HE <= form <= THEY:
            agreement = frozenset([form - HE])
        listener = participants.get(entity.id, speaker) != speaker
        is_known = "kinds" in source.layers or len(entity.mentions) > 1
        return Phrase(
            *ranges[mention.id],
            entity.id,
            kind=mention.annotation.get("kind", "referring") if is_known else None,
            type=entity.type,
            agreement=frozenset() if form in (ME, US, YOU) else agreement,
            listener=listener if speaker is not None and (listener or all_known or form > YOU) else None,
            members=frozenset(entity.members if mention.id == entity.mentions[0] else ()),
            anchor=anchors.get(mention.id),
            antecedent=antecedents.get(mention.id),
            weight=mention.confidence,
        )

    unique = {ranges[mention.id]: phrase_of(mention) for mention in gold.mentions}
    return Document(
        source,
        [
            (turn.speaker, [[turn.text[word.start : word.end] for word in sentence.words] for sentence in split])
            for turn, split in zip(gold.turns, sentences, strict=True)
        ],
        _with_coordinations(sorted(unique.values(), key=lambda phrase: (phrase.start, -phrase.end)), words),
    )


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


def _with_coordinations(phrases: list[Phrase], words: list[str]) -> list[Phrase]:
    """Give "Tom and Sue" the entity of a later "they", which CODI-CRAC only says has those two members.

    Linking to the coordination is then learned like any other link, and decoding finds the members inside it.
    """
    result = list(phrases)
    for index, plural in enumerate(phrases):
        if len(plural.members) < 2:
            continue
        for earlier in range(index - 1, max(-1, index - 40), -1):
            whole = phrases[earlier]
            inside = {part.entity for part in phrases[earlier + 1 : index] if part.end <= whole.end}
            if whole.kind == "coordination" and plural.members <= inside and "and" in words[whole.start : whole.end]:
                result[earlier] = replace(whole, entity=plural.entity, agreement=frozenset([THEY - HE]))
                break
    return result
