"""Whatever a reader is given, it returns dialogues that later stages can use, or raises our error."""

import json
import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aforesaid.core.errors import InputError
from aforesaid.core.resolution import Resolution
from aforesaid.core.tokenising import sentences_of
from aforesaid.results import results_in
from aforesaid.transcripts import FORMATS, Source, from_python, parse_source

SAMPLES = [path.read_bytes() for path in sorted((Path(__file__).parent / "samples").glob("*/*"))]
PIECES = [
    *"\n\n\t :,;|\"'*#-<>[]{}\\é👍\x1b",
    "Ana",
    "text",
    "0:04",
    " --> ",
    "WEBVTT",
    "<v ",
    "1/2/24, 9:00 - ",
    "```",
]
KEYS = """
    turns text speaker role content type id meta schema mentions entities segments start end words results channels
    alternatives transcript transcripts items utterances status Transcript Content ParticipantRole timestamp
""".split()  # noqa: SIM905

texts = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
    max_leaves=12,
)


@st.composite
def damaged_samples(draw):
    sample = draw(st.sampled_from(SAMPLES))
    start = draw(st.integers(0, len(sample)))
    return sample[:start] + draw(texts).encode() + sample[start + draw(st.sampled_from([0, 1, 9, 9999])) :]


def check(data, format=None):
    doubts = []
    try:
        results_in(Source("input", data)) if format is None else None
        dialogues = parse_source(Source("input", data), doubts.append, format=format)
    except InputError as error:
        assert str(error).startswith("input")
        assert "\n" not in str(error)
        return
    assert all(doubt.startswith("input") and "\n" not in doubt for doubt in doubts)
    assert any(dialogue.turns for dialogue in dialogues)
    for dialogue in dialogues:
        json.dumps(Resolution(dialogue).to_dict(), ensure_ascii=False, allow_nan=False).encode()
        for turn in dialogue.turns:
            words = [turn.text[start:end] for sentence in sentences_of(turn) for start, end in sentence.words]
            assert "".join("".join(words).split()) == "".join(turn.text.split())


inputs = damaged_samples() | texts.map(str.encode) | values.map(lambda value: json.dumps(value).encode()) | st.binary()


@settings(max_examples=300)
@given(inputs)
def test_detection_reads_or_refuses(data):
    check(data)


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=8)
@given(data=inputs)
def test_each_reader_reads_or_refuses(format, data):
    check(data, format)


@st.composite
def damaged_exports(draw):
    """A JSON sample with any value in the place of one of its own."""
    root = holder = json.loads(
        draw(st.sampled_from([sample for sample in SAMPLES if sample[:3] in (b"{\n ", b"[\n ")]))
    )
    while True:
        key = draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (isinstance(holder[key], dict | list) and holder[key] and draw(st.integers(0, 4))):
            holder[key] = draw(values)
            return json.dumps(root).encode()
        holder = holder[key]


@settings(max_examples=200)
@given(damaged_exports())
def test_an_export_with_a_wrong_value_is_read_or_refused(data):
    check(data)


@pytest.mark.filterwarnings("ignore::aforesaid.ReadingWarning")
@given(st.lists(st.tuples(st.none() | st.text(min_size=1, max_size=8), st.text()), min_size=1, max_size=4))
def test_pairs_are_kept_exactly(pairs):
    assert [(turn.speaker, turn.text) for turn in from_python(pairs).turns] == pairs


@pytest.mark.parametrize("width", range(28, 80, 3))
def test_wrapping_at_any_width_changes_no_speaker_or_word(width, read):
    pairs = [
        ("Ana", "We meet at 10:30 on Monday: bring the plan, and remember one rule: nobody tells Maria Lopez."),
        ("Dr. Osei", "The ratio was 3:1, see https://example.org/a for the figures: they surprised Ben: he left."),
        ("Cy", "Fine. My answer: no."),
        ("Ana", "Then here is my question: who tells her?"),
    ]
    [dialogue] = read("\n".join(textwrap.fill(f"{name}: {text}", width) for name, text in pairs))
    assert [(turn.speaker, turn.text) for turn in dialogue.turns] == pairs
