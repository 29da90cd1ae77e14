import csv
import io

import pytest

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.core.resolution import Bridge, Deixis, Entity, Mention, Resolution, Segment
from aforesaid.render.table import COLUMNS, to_csv


def rows(*results):
    return list(csv.DictReader(io.StringIO(to_csv(results))))


def test_a_row_for_each_mention_with_its_links():
    result = Resolution(
        Dialogue("call", (Turn("Ana", 'A "car", new. That', -1.5),)),
        mentions=(
            Mention(0, 0, 0, 12, 'A "car", new', entity=0, confidence=0.5),
            Mention(1, 0, 14, 18, "That", "other"),
        ),
        entities=(Entity(0, "A car", "object", mentions=(0,)),),
        deixis=(Deixis(1, (Segment(0, 0, 13, 'A "car", new.'),)),),
        bridging=(Bridge(1, 0),),
    )
    first, second, *again = rows(result, result)
    assert [first[key] for key in ("dialogue", "speaker", "start_time", "text", "entity", "entity_name")] == [
        *("call", "Ana", "-1.5", 'A "car", new', "0", "A car")
    ]
    assert [second[key] for key in ("entity", "antecedent", "anchor")] == ["", 'A "car", new.', "0"]
    assert again == [first, second]


@pytest.mark.parametrize(
    ("text", "cell"),
    [("=1+1", "'=1+1"), (" @SUM(A1)", "' @SUM(A1)"), ("+1", "'+1"), ("-1", "'-1"), ("\x1b[2J", "\\x1b[2J")],
)
def test_no_cell_is_obeyed(text, cell):
    mention = Mention(0, 0, 0, len(text), text, entity=0)
    [row] = rows(Resolution(Dialogue(text, (Turn(text, text),)), None, (mention,), (Entity(0, text),)))
    assert {row[key] for key in ("dialogue", "speaker", "text", "entity_name")} == {cell}


def test_no_mentions_give_the_header_alone():
    assert to_csv([]) == ",".join(COLUMNS) + "\n"
