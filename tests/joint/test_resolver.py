"""What holds for any input, with the shipped weights."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import aforesaid
from aforesaid import Dialogue, Turn

PIECES = """I you it she they that we my the drone a kettle Ben Ana and is sent said " , . ? 's é 👍 \n"""
TEXTS = st.lists(st.sampled_from(PIECES.split(" ")), max_size=25).map(" ".join) | st.text(max_size=30)
DIALOGUES = st.lists(st.builds(Turn, st.sampled_from(["Ana", "Ben Ortiz", "spk_0", None]), TEXTS), max_size=8)


@pytest.fixture(scope="module")
def meeting(root):
    turns = aforesaid.read(root / "examples" / "rescue.txt")[0].turns
    return Dialogue("long", turns * 12)


@given(turns=DIALOGUES, incremental=st.booleans())
def test_results_are_well_formed(pipeline, turns, incremental):
    result = pipeline.resolve(Dialogue("d", tuple(turns)), incremental=incremental)
    json.dumps(result.to_dict(), allow_nan=False)
    for position, mention in enumerate(result.mentions):
        assert mention.id == position
        assert turns[mention.turn].text[mention.start : mention.end] == mention.text != ""
        assert (mention.entity is None) == (mention.kind != "referring")
    for first, second in combinations(result.mentions, 2):
        assert first.turn != second.turn or not first.start < second.start < first.end < second.end
        assert first.span != second.span
    for entity in result.entities:
        assert entity.name and entity.id not in entity.members
        assert {result.mentions[id].entity for id in entity.mentions} == {entity.id}
    speakers = [entity.speaker for entity in result.entities if entity.speaker]
    assert len(speakers) == len(set(speakers))
    assert all(link.anchor < link.mention for link in result.bridging)
    assert all(0 <= each.confidence <= 1 for each in (*result.mentions, *result.deixis, *result.bridging))


def test_the_result_depends_on_neither_threads_nor_other_inputs(pipeline, meeting):
    alone = aforesaid.load(threads=1).resolve(meeting)
    assert aforesaid.load(threads=3).resolve(meeting) == alone
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(pipeline.resolve, [meeting, [("Zed", "Is it on?")], meeting]))
    assert results[0] == results[2] == alone


def test_a_turn_longer_than_the_window_is_read_to_its_end(pipeline):
    text = "so i took the van to the depot and " * 150 + "then i went home"
    result = pipeline.resolve([("Ana", text)])
    (speaker,) = (entity for entity in result.entities if entity.speaker)
    assert result.mentions[speaker.mentions[-1]].start == text.rindex("i ")


def test_given_mentions_are_the_only_ones(pipeline):
    spans = [(0, 7, 16), (1, 3, 5)]
    result = pipeline.resolve([("Ana", "I sent the drone in."), ("Ben", "Is it back?")], mentions=spans)
    assert [(mention.span, mention.entity) for mention in result.mentions] == [(span, 0) for span in spans]
