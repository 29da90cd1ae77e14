"""A mention joins the entity whose mentions hold the most probability, or starts one."""

from collections.abc import Collection, Sequence
from itertools import takewhile
from operator import mul

import numpy as np

from aforesaid.core.pronouns import PRONOUNS
from aforesaid.joint import outputs
from aforesaid.joint.arrays import Flags, Floats, softmax
from aforesaid.joint.decoding.candidates import Candidates
from aforesaid.joint.decoding.phrase import Phrase
from aforesaid.joint.decoding.referents import Referent, Referents
from aforesaid.joint.features import DEFINITE, HE, IT, ME, NAMED, SHE, THAT, THEY, US, YOU, MentionFacts
from aforesaid.joint.settings import DecodingSettings

_CONSIDERED = 6  # entities; the rest hold next to no probability
_NAME_ODDS = 3.0  # at the least, that a name said again is the same thing; the network doubts all that is far back


def ranking(none: Floats, scores: Floats, allowed: Flags, temperature: float = 1.0) -> Floats:
    """Probabilities (mentions, 1 + candidates) of "none" and of each allowed candidate."""
    return softmax(np.column_stack([none, np.where(allowed, scores, -np.inf)]) / temperature)


def antecedents(
    traits: Floats, scores: Floats, earlier: Flags, candidates: Sequence[MentionFacts], settings: DecodingSettings
) -> Floats:
    """The ranking of each mention's antecedents. The mentions are the last of the candidates.

    A pronoun also ranks the full phrases alone, so that one wrong pronoun does not lead all later ones astray. Its
    votes then fall with distance. Training rewards any mention of the right entity, however old, so without that a
    long chain of "it" would outvote the phrase that was just said.
    """
    forms, utterances, starts = np.array([(each.form, each.utterance, each.start) for each in candidates]).T
    own = slice(-len(traits), None), None
    links = ranking(traits[:, outputs.NO_ANTECEDENT], scores[..., outputs.ANTECEDENT], earlier, settings.temperature)
    full = earlier & (forms < ME)
    phrases = ranking(traits[:, outputs.NO_PHRASE], scores[..., outputs.PHRASE], full, settings.temperature)
    rest = phrases[:, :1] * links
    phrases[:, 0] = 0
    share = settings.phrase_share * (forms[own] >= HE)
    mixed: Floats = (1 - share) * links + share * (phrases + rest)

    distances = (2.0 + np.abs(utterances[own] - utterances)) * (10.0 + np.abs(starts[own] - starts))
    votes = mixed[:, 1:] * distances**-settings.recency
    votes *= (1 - mixed[:, :1]) / (votes.sum(axis=1, keepdims=True) + 1e-30)
    mixed[:, 1:] = np.where((forms[own] >= HE) & (forms[own] <= THEY), votes, mixed[:, 1:])
    return mixed


def choose_entity(
    phrase: Phrase,
    probabilities: Floats,
    candidates: Candidates,
    referents: Referents,
    settings: DecodingSettings,
    speaker: str | None,
    barred: Collection[int],
) -> tuple[int | None, float, float]:
    """The likeliest entity or None for a new one, its probability, and the probability of a new one."""
    is_third = HE <= phrase.facts.form <= THEY
    new = float(probabilities[0]) * (settings.new_pronoun if is_third else settings.new_entity) + 1e-9
    votes: dict[int | None, float] = {None: new}
    for entity, probability in candidates.likeliest(probabilities[1:], _CONSIDERED):
        referent = referents[entity]
        if entity not in barred and _may_join(phrase, referent, speaker):
            votes[entity] = probability * min(1.0, 0.02 + 2 * _agreement(phrase, referent)) ** settings.agreement
            if phrase.facts.form < ME and referent.heads and phrase.facts.head not in referent.heads:
                votes[entity] *= settings.other_head
    namesake = candidates.worded_like(phrase.facts) if _is_name(phrase) else None
    if namesake is not None and namesake not in barred and _may_join(phrase, referents[namesake], speaker):
        votes[namesake] = max(votes.get(namesake, 0.0), _NAME_ODDS * new)
    best, total = max(votes, key=votes.__getitem__), sum(votes.values())
    return best, votes[best] / total, new / total


def _is_name(phrase: Phrase) -> bool:
    """Whether it holds a capital that no sentence's start explains, as "the Zephyr contract" does."""
    words = phrase.text.split()[not phrase.before :]
    is_capital = any(word[0].isupper() and word[1:2].islower() for word in words)
    return is_capital and phrase.facts.form in (NAMED, DEFINITE) and phrase.words[0] not in PRONOUNS


def _agreement(phrase: Phrase, referent: Referent) -> float:
    """The chance that one of he, she, it and they would do for both. It says nothing of "we" and "you"."""
    form = phrase.facts.form
    if ME <= form <= YOU or referent.speaker is not None:
        return 1.0
    if HE <= form <= THEY:
        return referent.agreement[form - HE] / max(referent.count, 1)
    return sum(map(mul, phrase.agreement, referent.agreement)) / max(referent.count, 1)


def _may_join(phrase: Phrase, referent: Referent, speaker: str | None) -> bool:
    form = phrase.facts.form
    if referent.coordination is not None:
        return form not in (ME, HE, SHE) and not phrase.nested
    if referent.speaker is None:
        return True
    if phrase.facts.quoted:
        return form != ME or referent.speaker != speaker or _quotes_self(phrase)
    if form in (HE, SHE):
        return referent.speaker != speaker
    return form not in (US, YOU, IT, THEY, THAT)  # a "you" that gets here is impersonal


def _quotes_self(phrase: Phrase) -> bool:
    """Whether the quotation is led by a clause such as "I told him", with no other subject after the "I"."""
    lead = list(takewhile(lambda word: word != '"', phrase.before))
    return len(lead) < len(phrase.before) and "i" in lead[-5:] and not {"he", "she", "they", "you"} & set(lead[-3:])
