"""A mention while it is being decoded."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

from aforesaid.core.dialogue import Span
from aforesaid.core.resolution import ENTITY_TYPES, KINDS, Kind
from aforesaid.core.syntax import Syntax
from aforesaid.english.function_words import POSSESSIVE_DETERMINERS
from aforesaid.joint import outputs
from aforesaid.joint.arrays import sigmoid, softmax
from aforesaid.joint.features import MentionFacts
from aforesaid.joint.passages import Passage
from aforesaid.joint.settings import Thresholds

_PERSON = ENTITY_TYPES.index("person")
_POSSESSIVES = POSSESSIVE_DETERMINERS | {"'s", "'"}


class Exchange(NamedTuple):
    """Between whom a phrase is said on the radio. `owner` is the participant whose "our" or "your" opens it."""

    speaker: str | None
    addressees: tuple[str, ...]
    owner: str | None

    @property
    def stations(self) -> set[str | None]:
        return {self.speaker, *self.addressees}


@dataclass(slots=True)
class Phrase:
    row: int  # in the passage
    facts: MentionFacts
    span: Span
    text: str
    words: list[str]  # its own, and those before and after it in its utterance, in lower case
    before: list[str]
    after: list[str]
    nested: bool  # inside another mention
    owns: bool  # the mention that it opens, as "her" does in "her mother"
    given: bool  # by the caller, and so not to be left out
    kind: Kind
    referring: float  # this and the rest are probabilities
    certainty: float
    types: list[float]
    agreement: list[float]
    listener: float
    syntax: Syntax | None = None
    exchange: Exchange | None = None  # set just before it is decided, and only on the radio

    @property
    def person(self) -> float:
        return self.types[_PERSON]


def phrases_of(passage: Passage, facts: list[MentionFacts], thresholds: Thresholds) -> list[Phrase]:
    window, traits = passage.window, passage.description.traits
    kinds = softmax(traits[:, outputs.KIND])
    referring, other_kind = kinds[:, 0].tolist(), (1 + kinds[:, 1:].argmax(axis=1)).tolist()
    types, agreement = softmax(traits[:, outputs.TYPE]).tolist(), softmax(traits[:, outputs.AGREEMENT]).tolist()
    listener = sigmoid(traits[:, outputs.LISTENER]).tolist()
    lowered = [[word.lower() for word in utterance.words] for utterance in window.utterances]
    syntax = _syntax_of(passage)
    phrases = []
    reach = -1
    for row, (mention, span) in enumerate(zip(facts, passage.ranges, strict=True)):
        index = mention.utterance - window.utterances[0].index
        words, offset = lowered[index], window.utterances[index].offset
        first, end = mention.start - offset, mention.end - offset + 1
        phrases.append(
            Phrase(
                row=row,
                facts=mention,
                span=span,
                text=passage.places[index].turn.text[span.start : span.end],
                words=words[first:end],
                before=words[:first],
                after=words[end:],
                nested=mention.end <= reach,
                owns=row > 0 and facts[row - 1].start == mention.start and words[end - 1] in _POSSESSIVES,
                given=passage.places[index].given is not None,
                kind=KINDS[other_kind[row]] if 1 - referring[row] > thresholds.non_referring else "referring",
                referring=referring[row],
                certainty=float(passage.certainty[row]),
                types=types[row],
                agreement=agreement[row],
                listener=listener[row],
                syntax=syntax[row],
            )
        )
        reach = max(reach, mention.end)
    return phrases


def _syntax_of(passage: Passage) -> Sequence[Syntax | None]:
    _, _, _, _, _, tags, heads, plurals = passage.description
    if tags is None or heads is None or plurals is None:
        return [None] * len(passage.spans)
    window, classes = passage.window, [outputs.TAGS[tag] for tag in tags.argmax(axis=1).tolist()]
    words = [word for place in passage.places for word in place.words]
    sentences = [
        (tuple(compress(words[first : last + 1], each.read)), tuple(compress(classes[first : last + 1], each.read)))
        for each, (first, last) in zip(window.utterances, window.bounds.tolist(), strict=True)
    ]
    owners = window.owners[passage.spans[:, 0]].tolist()
    rows = zip(owners, heads.argmax(axis=1).tolist(), (plurals > 0).tolist(), strict=False)
    return [Syntax(sentences[owner][0], sentences[owner][1], words[head].start, plural) for owner, head, plural in rows]
