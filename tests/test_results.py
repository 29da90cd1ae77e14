"""Saved results: reading them back, and their JSON Schema."""

import json
from dataclasses import replace

import jsonschema
import pytest

from aforesaid.core.dialogue import Dialogue, Sentence, Turn, Word
from aforesaid.core.errors import InputError
from aforesaid.core.resolution import Bridge, Deixis, Entity, Mention, Resolution, Segment
from aforesaid.results import json_schema, parse_result, results_in
from aforesaid.transcripts import Source, from_python, parse_source

RESULT = Resolution(
    Dialogue("call", (Turn("Ana", "A car. That door.", 1.5, None, {"time": "x", "n": [1]}),), {"model": "m"}),
    "joint/fast-1",
    (Mention(0, 0, 0, 5, "A car", entity=0, confidence=0.5), Mention(1, 0, 7, 11, "That", "other")),
    (Entity(0, "A car", "object", mentions=(0,)),),
    (Deixis(1, (Segment(0, 0, 6, "A car."),), 0.8),),
    (Bridge(1, 0, "part", 0.6),),
)


def edited(path, value):
    saved = part = RESULT.to_dict()
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        part = part[step]
    part[last] = value
    return saved


def test_our_results_read_back_whole():
    line = json.dumps(RESULT.to_dict())
    assert json.loads(line) == RESULT.to_dict()
    assert parse_result(RESULT.to_dict()) == RESULT
    assert results_in(Source("out", f"{line}\n{line}\n".encode())) == [RESULT, RESULT]
    assert parse_source(Source("out", line.encode())) == [RESULT.dialogue] == [from_python(RESULT.to_dict())]
    assert results_in(Source("out", b'{"turns": [{"speaker": "Ana", "text": "Hi"}]}')) is None
    assert results_in(Source("out", b"Ana: Hi")) is None


def test_internal_fields_are_neither_written_nor_read():
    assert "sentences" not in Turn("Ana", "Hi", sentences=(Sentence((Word(0, 2),)),)).to_dict()
    assert "annotation" not in replace(RESULT.mentions[0], annotation={"head": 1}).to_dict()
    assert parse_result(edited("turns.0.sentences", [{"words": [[0, 99]]}])) == RESULT


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("mentions.0.text", None),
        ("mentions.0.kind", None),
        ("mentions.1.confidence", None),
        ("deixis.0.antecedent.0.text", None),
        ("entities.0.members", None),
        ("turns.0.start_time", "1.5"),
        ("mentions.0.comment", "mine"),
    ],
)
def test_a_result_may_be_edited_loosely(path, value):
    assert parse_result(edited(path, value)) == RESULT


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("mentions.0.end", 4, "mentions[0]: its text is not at its offsets"),
        ("mentions.0.start", -17, "mentions[0]: its text is not at its offsets"),
        ("mentions.0.start", "one", "mentions[0].start is 'one' but must be int"),
        ("mentions.0.start", None, "the key mentions[0].start is missing"),
        ("mentions.0.turn", 1, "mentions[0].turn: expected a whole number below 1"),
        ("mentions.0.entity", 3, "mentions[0].entity: expected a whole number below 1"),
        ("mentions.0.kind", "odd", "mentions[0].kind is 'odd' but must be 'referring' or 'expletive'"),
        ("mentions.1.id", 5, "mentions[1].id: expected its position"),
        ("mentions.1", 5, "mentions[1] is 5 but must be an object"),
        ("entities.0.type", "car", "entities[0].type is 'car' but must be 'person' or"),
        ("entities.0.mentions", [0, 2], "entities[0].mentions[1]: expected a whole number below 2"),
        ("deixis.0.antecedent.0.end", 99, "deixis[0].antecedent[0]: its text"),
        ("bridging.0.anchor", -1, "bridging[0].anchor: expected a whole number below 2"),
        ("turns.0.meta", [], "turns[0].meta is [] but must be an object"),
        ("schema", 2, "upgrade"),
    ],
)
def test_a_damaged_result_is_refused(path, value, words):
    with pytest.raises(InputError) as refusal:
        parse_result(edited(path, value))
    assert words in str(refusal.value)


def test_the_published_schema_is_current(root):
    assert json.loads((root / "docs/result.schema.json").read_bytes()) == json_schema(), "run make schema"


def test_the_schema_has_every_key_that_is_written():
    saved, keys = RESULT.to_dict(), json_schema()["properties"]
    assert keys.keys() == saved.keys()
    for part in ("turns", "mentions", "entities", "deixis", "bridging"):
        assert list(keys[part]["items"]["properties"]) == list(saved[part][0])


def test_new_and_released_results_fit_the_schema(root, pipeline):
    released = root / "tests/released/fixtures"
    paths = [released / "result.json", *released.glob("batches/*/*.jsonl")]
    results = [json.loads(path.read_bytes()) for path in paths]
    results += [RESULT.to_dict(), pipeline.resolve("Ana: I sent the drone in.\nBen: Is it back?").to_dict()]
    for result in results:
        jsonschema.validate(result, json_schema())
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(edited("mentions.0.kind", "odd"), json_schema())
