"""The CoNLL-2012 format of OntoNotes and LitBank: identity chains in the last column."""

import re
from collections import defaultdict
from collections.abc import Sequence

from aforesaid.core.resolution import Resolution
from aforesaid.corpora.reading.draft import Draft, Markable, malformed

WORD, SPEAKER = 3, 9
_BEGIN = re.compile(r"#\s*begin document\s*(?:\((.*)\)|([^;]*));?\s*(?:part\s+(\S+))?")
_BRACKET = re.compile(r"(\(?)([^()|]+)(\)?)")
_BLANK = ("", "-", "_")

Row = tuple[int, list[str]]


def parse_conll2012(text: str, name: str, default_id: str) -> list[Resolution]:
    results = []
    draft: Draft | None = None
    sentences: list[list[Row]] = []
    begun = 0
    for number, line in enumerate(text.split("\n"), start=1):
        if begin := _BEGIN.match(line):
            if draft:
                break
            draft, sentences, begun = _draft(begin[1] or begin[2] or default_id, begin[3]), [[]], number
        elif draft and re.match(r"#\s*end document", line):
            results.append(_document(draft, [rows for rows in sentences if rows], name))
            draft = None
        elif not line.strip():
            sentences.append([])
        elif not line.startswith("#"):
            if draft is None:
                raise malformed(name, number, "a CoNLL-2012 row stands outside '#begin document' and '#end document'")
            sentences[-1].append((number, _cells(line)))
    if draft:
        raise malformed(name, begun, "this document has no '#end document'")
    return results


def _draft(document: str, part: str | None) -> Draft:
    """The parts of one document are separate dialogues, so those after the first add their number to its id."""
    if part is None or not part.strip("0"):
        return Draft(document, {"part": part} if part not in (None, "000") else {})
    return Draft(f"{document}:{part}", {"document": document, "part": part})


def _cells(line: str) -> list[str]:
    cells = line.split()
    if line.endswith("\t") and not re.fullmatch(r"[-()|\d]+", cells[-1]):
        cells.append("-")  # LitBank leaves the last column empty
    return cells


def _document(draft: Draft, sentences: Sequence[Sequence[Row]], name: str) -> Resolution:
    opened: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for rows in sentences:
        cells = rows[0][1]
        speaker = cells[SPEAKER] if len(cells) > SPEAKER + 1 and cells[SPEAKER] not in _BLANK else None
        if not draft.is_speaking(speaker):
            draft.start_turn(speaker)
        for position, (line, cells) in enumerate(rows, start=len(draft.words)):
            if len(cells) < 2:
                raise malformed(name, line, "a CoNLL-2012 row has at least two columns")
            for opens, entity, closes in _BRACKET.findall("" if cells[-1] in _BLANK else cells[-1]):
                if opens:
                    opened[entity].append((line, position))
                if closes and opened[entity]:
                    draft.mark((opened[entity].pop()[1], position), Markable(entity))
                elif closes:
                    raise malformed(name, line, f"a mention of entity {entity[:40]} ends that never began")
                elif not opens:
                    raise malformed(name, line, f"the last column, {cells[-1][:40]!r}, is not a list of brackets")
        forms = [cells[WORD] if len(cells) > WORD + 1 else "_" for _, cells in rows]
        middle = tuple(tuple(cells[WORD + 1 : -1]) for _, cells in rows)
        draft.add_sentence(forms, {"conll2012_columns": middle})
    if unclosed := [line for stack in opened.values() for line, _ in stack]:
        raise malformed(name, min(unclosed), "a mention begins that never ends")
    return draft.finish()
