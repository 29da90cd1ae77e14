"""Meetings with identity and bridging alone, one JSON object a line, in inclusive word positions."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from aforesaid.core.errors import InputError
from aforesaid.core.resolution import Resolution
from aforesaid.corpora.reading.draft import Draft, Markable
from aforesaid.english.pronouns import FIRST_SINGULAR


def parse_clusters(text: str, name: str) -> list[Resolution]:
    results = []
    for number, line in enumerate(text.split("\n"), start=1):
        try:
            if line.strip():
                results.append(_document(json.loads(line)))
        except (ValueError, LookupError, TypeError, StopIteration) as error:
            raise InputError(
                f"{name}, line {number}: not an annotated dialogue; each line needs an id, sentences and clusters"
            ) from error
    return results


def _document(record: Mapping[str, Any]) -> Resolution:
    draft = Draft(str(record["id"]))
    sentences = record["sentences"]
    words: list[tuple[str, str | None]] = []
    for forms, speaker in zip(sentences, record.get("speakers") or [None] * len(sentences), strict=True):
        if not forms:
            continue
        if not draft.is_speaking(speaker):
            draft.start_turn(speaker)
        draft.add_sentence(forms, {})
        words.extend((form, speaker) for form in forms)
    for entity, cluster in enumerate(record["clusters"]):
        for first, last in cluster:
            draft.mark((first, last), Markable(str(entity)))
    _separate_speakers(draft, words)
    draft.bridging.extend((tuple(anaphor), tuple(anchor), None) for anaphor, anchor in record.get("bridging", ()))
    return draft.finish()


def _separate_speakers(draft: Draft, words: Sequence[tuple[str, str | None]]) -> None:
    """Leave a chain to the speaker who says "I" most in it, and move each other "I" to its own speaker's chain."""
    selves = [
        (markable, speaker)
        for (first, last), markable in draft.markables.items()
        if first == last and words[first][0].lower() in FIRST_SINGULAR and (speaker := words[first][1])
    ]
    counts: dict[tuple[str, str], int] = defaultdict(int)
    for markable, speaker in selves:
        counts[markable.entity, speaker] += 1
    owner: dict[str, str] = {}
    home: dict[str, str] = {}
    for (entity, speaker), _ in Counter(counts).most_common():
        if owner.setdefault(entity, speaker) == speaker:
            home.setdefault(speaker, entity)
    for markable, speaker in selves:
        if owner[markable.entity] != speaker:
            markable.entity = home.get(speaker, f"speaker {speaker}")
