"""A response against its key: the links that it got wrong and those that it missed.

Phrases are matched by their exact characters. This is a reading aid; the figures of record are the scorer's.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from aforesaid.core.dialogue import Span
from aforesaid.core.resolution import Resolution
from aforesaid.english.pronouns import PRO_FORMS
from aforesaid.render.html.view import Chain, Highlight, Link, Row, View, counted, quoted, shortened

Verdict = Literal["wrong", "missed"]
SIGNS: dict[Verdict, str] = {"wrong": "✕", "missed": "?"}


@dataclass(frozen=True, slots=True)
class Mistake:
    """`given` is where the response's link leads from `span`, and `gold` where the key's does. One may be empty."""

    span: Span
    relation: str
    given: tuple[Span, ...]
    gold: tuple[Span, ...]

    @property
    def verdict(self) -> Verdict:
        return "wrong" if self.given else "missed"

    @property
    def name(self) -> str:
        return f"{self.verdict} {self.relation}"


def compared(keys: Sequence[Resolution], responses: Sequence[Resolution]) -> list[View]:
    """A relation that no key marks is not judged, since the corpus does not annotate it."""
    judged = [relation for relation, find in _RELATIONS.items() if any(map(find, keys))]
    return [
        _view(key, response, [*_identity(key, response), *_others(key, response, judged)])
        for key, response in zip(keys, responses, strict=True)
    ]


def _identity(key: Resolution, response: Resolution) -> Iterator[Mistake]:
    """A link leads to the latest earlier mention of the chain, and is right if the key has both in one chain.

    Mentions that the key lacks are passed over where there is another, so that one of them is not two mistakes.
    """
    entities = {mention.span: mention.entity for mention in key.mentions}
    gold = _antecedents(key, lambda span: True)
    given = _antecedents(response, entities.__contains__)
    for span in gold | given:
        entity = entities.get(span)
        if not (span in given and entity is not None and entities.get(given[span][0]) == entity):
            yield Mistake(span, "link", given.get(span, ()), gold.get(span, ()))


def _antecedents(result: Resolution, preferred: Callable[[Span], bool]) -> dict[Span, tuple[Span, ...]]:
    found: dict[Span, tuple[Span, ...]] = {}
    for entity in result.entities:
        latest = None
        for span in (result.mentions[id].span for id in entity.mentions):
            if latest:
                found[span] = (latest,)
            if latest is None or preferred(span) or not preferred(latest):
                latest = span
    return found


def _deixis(result: Resolution) -> dict[Span, tuple[Span, ...]]:
    return {result.mentions[link.mention].span: tuple(s.span for s in link.antecedent) for link in result.deixis}


def _bridging(result: Resolution) -> dict[Span, tuple[Span, ...]]:
    """Of an anaphor's several anchors the latest counts, as in the scorer."""
    links = sorted(result.bridging, key=lambda link: link.anchor)
    return {result.mentions[link.mention].span: (result.mentions[link.anchor].span,) for link in links}


def _plurals(result: Resolution) -> dict[Span, tuple[Span, ...]]:
    def first(entity: int) -> Span:
        return result.mentions[result.entities[entity].mentions[0]].span

    return {first(entity.id): tuple(map(first, entity.members)) for entity in result.entities if entity.members}


_RELATIONS = {"deixis": _deixis, "bridge": _bridging, "plural": _plurals}


def _others(key: Resolution, response: Resolution, relations: Sequence[str]) -> Iterator[Mistake]:
    """Any mention of the right entity will do as an anchor or a member."""
    entities = {mention.span: mention.entity for mention in key.mentions if mention.entity is not None}

    def meaning(spans: Sequence[Span]) -> set[int | Span]:
        return {entities.get(span, span) for span in spans}

    for relation in relations:
        gold, given = _RELATIONS[relation](key), _RELATIONS[relation](response)
        if relation == "plural":  # members belong to the entity, wherever the response's chain starts
            by_entity = {entities[span]: span for span in gold}
            given = {by_entity.get(entities.get(span, -1), span): members for span, members in given.items()}
        for span in gold | given:
            if meaning(given.get(span, ())) != meaning(gold.get(span, ())):
                yield Mistake(span, relation, given.get(span, ()), gold.get(span, ()))


def _view(key: Resolution, response: Resolution, mistakes: Sequence[Mistake]) -> View:
    """The response's phrases and chains, followed by the phrases that only the key has."""
    in_key = {mention.span: mention for mention in key.mentions}
    found = {mention.span for mention in response.mentions}
    extra = [mention for mention in response.mentions if mention.span not in in_key]
    lacking = [mention for span, mention in in_key.items() if span not in found]
    phrases = [
        Highlight(m.span, m.text, m.entity, "plain", quiet=True)
        if m.span in in_key
        else Highlight(m.span, m.text, m.entity, "plain extra", "+", True, "Not a mention in the gold")
        for m in response.mentions
    ]
    phrases += [
        Highlight(m.span, m.text, None, "plain lacking", "−", True, "A mention only in the gold") for m in lacking
    ]
    positions = {phrase.span: index for index, phrase in enumerate(phrases)}

    def named(span: Span) -> str:
        """A pronoun says little by itself, so it comes with the name that the key has for it."""
        text = key.turns[span.turn].text[span.start : span.end]
        entity = in_key[span].entity if span in in_key else None
        name = text if entity is None or text.lower() not in PRO_FORMS else key.entities[entity].name
        return quoted(text) + ("" if name.lower() in PRO_FORMS or name == text else f" ({name})")

    def words(spans: Sequence[Span]) -> str:
        return shortened(" + ".join(map(named, spans)))

    rows = []
    for mistake in sorted(mistakes, key=lambda mistake: mistake.span):
        index = positions[mistake.span]
        phrase, sign = phrases[index], SIGNS[mistake.verdict]
        links = [Link("wrong", mistake.name.capitalize(), words(mistake.given), mistake.given)] if mistake.given else []
        label = "Gold" if mistake.given else mistake.name.capitalize()
        links.append(Link("gold", label, words(mistake.gold) or "no link", mistake.gold))
        if phrase.style != "wrong":
            phrase = replace(phrase, style=mistake.verdict, sign=sign, quiet=False)
        phrases[index] = replace(phrase, links=(*phrase.links, *links))
        detail = f"{mistake.name} to {words(mistake.given or mistake.gold)}"
        rows.append(Row(shortened(phrase.text), detail, mistake.verdict, sign, (index,)))
    rows += [
        Row(shortened(phrase.text), phrase.note.lower(), "plain", phrase.sign, (index,), True)
        for index, phrase in enumerate(phrases)
        if phrase.quiet and phrase.sign
    ]
    verdicts = Counter(mistake.verdict for mistake in mistakes)
    return View(
        dialogue=key.dialogue,
        summary=(
            *(counted(verdicts[verdict], f"{verdict} link") for verdict in SIGNS),
            counted(len(extra), "extra mention"),
            counted(len(lacking), "missed mention"),
            *filter(None, [response.model]),
        ),
        phrases=phrases,
        chains=[Chain(shortened(entity.name), "plain", entity.mentions) for entity in response.entities],
        rows=sorted(rows, key=lambda row: phrases[row.phrases[0]].span),
    )
