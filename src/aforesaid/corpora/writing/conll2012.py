"""CoNLL-2012, which holds words, speakers and identity chains alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from aforesaid.corpora.reading.conll2012 import SPEAKER, WORD
from aforesaid.corpora.writing.sheet import Line, Sheet, unspaced


def write_conll2012(sheets: Sequence[Sheet]) -> Iterator[str]:
    for sheet in sheets:
        document, part = _name(sheet)
        yield f"#begin document ({document}); part {part}"
        sheet.drop_crossing(within_entities=True)
        brackets = _brackets(sheet)
        for line in sheet.lines():
            for index, word in enumerate(line.words):
                cells = [document.lstrip("#"), part.lstrip("0") or "0", str(index), sheet.grid.forms[word]]
                yield "\t".join(map(unspaced, [*cells, *_middle(line, index), "|".join(brackets[word]) or "-"]))
            yield ""
        yield "#end document"


def _name(sheet: Sheet) -> tuple[str, str]:
    """The document and part that the reader made this id from, if it did."""
    document, part = sheet.result.meta.get("document"), str(sheet.result.meta.get("part", ""))
    if part.isdigit() and sheet.id == f"{document}:{part}":
        return str(document), part
    return sheet.id, part if set(part) == {"0"} else "000"


def _middle(line: Line, index: int) -> list[str]:
    """The columns between the word and its brackets: the source's own, or tag, parse, lemma, frame, sense and names."""
    meta = line.sentence.meta
    blank = [meta["xpos"][index] if "xpos" in meta else "-", "-", "-", "-", "-", "-", "*"]
    cells = list(meta["conll2012_columns"][index]) if "conll2012_columns" in meta else blank
    speaker = SPEAKER - WORD - 1
    if line.turn.speaker is not None:
        cells += blank[len(cells) :]
        cells[speaker] = line.turn.speaker
    return cells


def _brackets(sheet: Sheet) -> dict[int, list[str]]:
    brackets: dict[int, list[str]] = defaultdict(list)
    referring = [(*sheet.extents[each.id], each.entity) for each in sheet.mentions() if each.entity is not None]
    for first, last, entity in referring:
        brackets[first].append(f"({entity})" if first == last else f"({entity}")
    for first, last, entity in reversed(referring):
        if last > first:
            brackets[last].append(f"{entity})")
    return brackets
