"""GUM's annotation in CODI-CRAC's terms, as far as its syntax tells.

GUM chains clauses, predicates and coordinations like any other mention and leaves empty pronouns unmarked. Here a
clause becomes the antecedent of discourse deixis, and the others get their non-referring kinds.
"""

from dataclasses import replace
from typing import NamedTuple

from aforesaid.core.assembly import assemble
from aforesaid.core.dialogue import Span, Word
from aforesaid.core.resolution import Deixis, Kind, Mention, Resolution, Segment
from aforesaid.english import word_set
from aforesaid.english.pronouns import PRO_FORMS

_QUANTIFIERS = word_set("nothing anything nobody anybody anyone none no every each")
_ANAPHORS = word_set("that this it which")
_HE, _SHE, _IT, _THEY = range(4)


class ParsedWord(NamedTuple):
    word: Word
    text: str
    upos: str
    feats: str
    relation: str
    head: Word | None


def convert_gum(gold: Resolution) -> Resolution:
    tokens = [_tokens(gold, turn) for turn in range(len(gold.turns))]
    mentions: list[Mention] = []
    deixis: list[Deixis] = []
    clauses: dict[int | None, Mention] = {}  # by entity, while it has no other mention
    seen: set[int | None] = set()
    for mention in gold.mentions:
        inside = [token for token in tokens[mention.turn] if mention.start <= token.word.start < mention.end]
        words = {token.word for token in inside}
        head = next(token for token in inside if token.head not in words)
        if _is_clause(head, inside):
            if mention.entity not in seen:
                clauses[mention.entity] = mention
            continue
        kind = _kind(head, inside, tokens[mention.turn])
        plural = kind == "coordination" or "Number=Plur" in head.feats
        syntax = {
            "head word": Span(mention.turn, *head.word),
            "plural": plural if plural or "Number=Sing" in head.feats else None,
        }
        if kind not in ("referring", "coordination"):
            mentions.append(replace(mention, kind=kind, entity=None, annotation=syntax))
            continue
        seen.add(mention.entity)
        if (clause := clauses.pop(mention.entity, None)) and inside[0].text in _ANAPHORS:
            deixis.append(Deixis(mention.id, (Segment(*clause.span, clause.text),)))
        agreement = (_THEY,) if kind == "coordination" else _agreement(head, mention.annotation.get("type"))
        mentions.append(replace(mention, annotation={"agreement": agreement, "kind": kind, **syntax}))
    marked = {mention.span for mention in mentions}
    for turn, words_of_turn in enumerate(tokens):
        for token in words_of_turn:
            if (token.text == "it" or token.relation == "expl") and (turn, *token.word) not in marked:
                mentions.append(Mention(len(gold.mentions) + len(mentions), turn, *token.word, token.text, "expletive"))
    return assemble(gold.dialogue, mentions, entities=gold.entities, deixis=deixis, bridging=gold.bridging)


def _tokens(gold: Resolution, turn: int) -> list[ParsedWord]:
    text = gold.turns[turn].text
    return [
        ParsedWord(word, text[word.start : word.end].lower(), upos, feats, relation, _governor(sentence.words, head))
        for sentence in gold.turns[turn].sentences or ()
        for word, upos, feats, relation, head in zip(
            sentence.words,
            *(sentence.meta.get(key, "_" * len(sentence.words)) for key in ("upos", "feats", "deprel", "head")),
            strict=True,
        )
    ]


def _governor(words: tuple[Word, ...], head: str) -> Word | None:
    return words[int(head) - 1] if head.isdigit() and head != "0" else None


def _relations(head: ParsedWord, among: list[ParsedWord]) -> set[str]:
    return {token.relation.partition(":")[0] for token in among if token.head == head.word}


def _is_clause(head: ParsedWord, inside: list[ParsedWord]) -> bool:
    return head.upos in ("VERB", "AUX") or bool(_relations(head, inside) & {"cop", "nsubj"})


def _kind(head: ParsedWord, inside: list[ParsedWord], turn: list[ParsedWord]) -> Kind:
    if head.relation == "expl":
        return "expletive"
    if {"conj"} <= _relations(head, inside) and any(token.relation == "cc" for token in inside):
        return "coordination"
    around = _relations(head, turn)
    if "cop" in around and "case" not in around and head.upos != "PROPN" and head.text not in PRO_FORMS:
        return "predicate"
    return "quantifier" if inside[0].text in _QUANTIFIERS else "referring"


def _agreement(head: ParsedWord, entity_type: str | None) -> tuple[int, ...]:
    if "Number=Plur" in head.feats:
        return (_THEY,) if head.upos != "PROPN" else (_IT, _THEY)
    if "Number=Sing" not in head.feats:
        return ()
    by_type = {"person": (_HE, _SHE), "animal": (_HE, _SHE, _IT), "organization": (_IT, _THEY)}
    return by_type.get(entity_type or "", (_IT,))
