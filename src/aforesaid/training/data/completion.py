"""A partly labelled excerpt as a document: its labels, among the phrases that a model found in it."""

from collections.abc import Iterable
from dataclasses import replace

from aforesaid.core.resolution import Kind, Resolution
from aforesaid.joint.features import HE, ME, THEY, form_of, head_of
from aforesaid.training.data.documents import Document, LabelledPhrase, Range, Wording, in_order
from aforesaid.training.data.partial import Answer, Label
from aforesaid.training.recipe import Source

_UNKNOWN = 0  # the entity of every pronoun that has no label
_REFERRING: frozenset[Kind] = frozenset(["referring"])
_KINDS: dict[Answer, frozenset[Kind]] = {"nothing": frozenset(["expletive", "idiom"]), "no phrase": frozenset()}


def completed(found: Resolution, labels: Iterable[Label], source: Source) -> Document:
    """Only the labelled pronouns are learned from. The model's phrases are their candidates.

    A label names the nearest phrase alone. Earlier ones count as the same entity if they have its head word and the
    model chained them too, and as neither right nor wrong if only one of the two holds.
    """
    wording = Wording(found.dialogue)
    words = wording.lowered
    chains = {wording.covered(mention.span): mention.entity for mention in found.mentions}
    kinds = {wording.covered(mention.span): mention.kind for mention in found.mentions}
    entities: dict[tuple[object, int], int] = {}  # by chain and head word
    phrases: dict[Range, LabelledPhrase] = {}

    def candidate(span: Range) -> LabelledPhrase:
        own = words[span[0] : span[1] + 1]
        chain = span if chains.get(span) is None else chains[span]
        entity = _UNKNOWN if form_of(own) >= HE else entities.setdefault((chain, head_of(own)), len(entities) + 1)
        return phrases.setdefault(
            span, LabelledPhrase(*span, entity, frozenset([kinds.get(span, "referring")]), weight=0.0)
        )

    def akin(span: Range) -> set[int]:
        head = head_of(words[span[0] : span[1] + 1])
        return {entity for key, entity in entities.items() if key[1] == head or key[0] == chains.get(span)}

    for span in chains:
        candidate(span)
    unnamed: dict[int, set[int]] = {}  # by form, the entities of earlier pronouns that have no phrase
    for label in sorted(labels):
        span = wording.covered(label.pronoun)
        form = form_of(words[span[0] : span[1] + 1])
        antecedents = [_closest(wording.covered(each), chains, words) for each in label.antecedents]
        theirs = frozenset(candidate(each).entity or _UNKNOWN for each in antecedents)
        entity = min(theirs) if len(theirs) == 1 else entities.setdefault((span, 0), len(entities) + 1)
        if not theirs and label.answer != "nothing":
            unnamed.setdefault(form, set()).add(entity)
        may_be = akin(antecedents[0]) if len(theirs) == 1 else set() if theirs else unnamed.get(form, set())
        phrases[span] = LabelledPhrase(
            *span,
            None if label.answer == "nothing" else entity,
            _KINDS.get(label.answer, _REFERRING),
            agreement=frozenset([form - HE] if HE <= form <= THEY else []),
            members=theirs if len(theirs) > 1 else frozenset(),
            may_be=frozenset({_UNKNOWN, *may_be}),
            weight=float(entity != _UNKNOWN),
        )
    ordered = in_order(phrases.values(), words)
    return Document(replace(source, layers=("members",)), wording.turns, ordered)


def _closest(labelled: Range, found: Iterable[Range], words: list[str]) -> Range:
    """The found phrase that a loosely bounded label means: one with its head word, or else most of its words."""
    head = head_of(words[labelled[0] : labelled[1] + 1])

    def likeness(span: Range) -> float:
        shared = min(span[1], labelled[1]) - max(span[0], labelled[0]) + 1
        own = words[span[0] : span[1] + 1]
        if shared <= 0 or form_of(own) >= ME:
            return 0.0
        return shared / (max(span[1], labelled[1]) - min(span[0], labelled[0]) + 1) + 0.5 * (head_of(own) == head)

    best = max(found, key=likeness, default=labelled)
    return best if likeness(best) >= 0.5 else labelled
