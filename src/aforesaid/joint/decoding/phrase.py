"""A mention while it is being decoded."""

from dataclasses import dataclass

from aforesaid.core.dialogue import Span
from aforesaid.core.pronouns import word_set
from aforesaid.core.resolution import ENTITY_TYPES, KINDS, Kind
from aforesaid.joint import outputs
from aforesaid.joint.arrays import sigmoid, softmax
from aforesaid.joint.features import MentionFacts
from aforesaid.joint.passages import Passage
from aforesaid.joint.settings import DecodingSettings

_PERSON = ENTITY_TYPES.index("person")
_POSSESSIVES = word_set("my our your his her its their 's '")


@dataclass(frozen=True, slots=True)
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

    @property
    def person(self) -> float:
        return self.types[_PERSON]


def phrases_of(passage: Passage, facts: list[MentionFacts], settings: DecodingSettings) -> list[Phrase]:
    window, traits = passage.window, passage.description.traits
    kinds = softmax(traits[:, outputs.KIND])
    referring, other_kind = kinds[:, 0].tolist(), (1 + kinds[:, 1:].argmax(axis=1)).tolist()
    types, agreement = softmax(traits[:, outputs.TYPE]).tolist(), softmax(traits[:, outputs.AGREEMENT]).tolist()
    listener = sigmoid(traits[:, outputs.LISTENER]).tolist()
    lowered = [[word.lower() for word in utterance.words] for utterance in window.utterances]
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
                kind=KINDS[other_kind[row]] if 1 - referring[row] > settings.non_referring else "referring",
                referring=referring[row],
                certainty=float(passage.certainty[row]),
                types=types[row],
                agreement=agreement[row],
                listener=listener[row],
            )
        )
        reach = max(reach, mention.end)
    return phrases
