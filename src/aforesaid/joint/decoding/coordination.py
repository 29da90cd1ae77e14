"""A coordination such as "Tom and Sue" refers to nothing until a later "they" takes it up."""

from dataclasses import dataclass

from aforesaid.joint.decoding.phrase import Phrase
from aforesaid.joint.decoding.referents import Referent
from aforesaid.joint.features import IT


@dataclass
class Coordination:
    """Its entity waits, and gathers the conjuncts as members."""

    phrase: Phrase
    referent: Referent
    reach: int = -1  # where its latest conjunct ends

    def __post_init__(self) -> None:
        self.referent.take(self.phrase)
        self.referent.coordination = self.phrase.facts.number

    def offer(self, phrase: Phrase, entity: int) -> None:
        """Take a later mention as a member, if it is a conjunct."""
        is_conjunct = self.reach < phrase.facts.end <= self.phrase.facts.end and not phrase.owns
        if is_conjunct and entity not in self.referent.members:
            self.referent.members.append(entity)
            self.reach = phrase.facts.end


def take_up(referent: Referent, phrase: Phrase) -> None:
    """A waiting entity becomes a real one. To "it", as in "fish and chips", it is a single thing."""
    referent.coordination = None
    if phrase.facts.form == IT or len(referent.members) < 2:
        referent.members = []
