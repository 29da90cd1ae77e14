import pytest
from hypothesis import given
from hypothesis import strategies as st

from aforesaid.joint.settings import Inputs
from aforesaid.joint.spelling import join, quotations, respell
from aforesaid.joint.windows import Cursor


@pytest.fixture(scope="module")
def subwords(pipeline):
    return pipeline.resolver.subwords


@pytest.mark.parametrize(
    ("corpus", "typed"),
    [
        ("it s fine , Ill go", " it's fine, I'll go"),
        ("she said “ do nt ” twice", ' she said "don\'t" twice'),
        ("$ 5 ( or so )", " $5 (or so)"),
    ],
)
def test_corpus_text_is_spelled_as_people_type(corpus, typed):
    words = respell(corpus.split())
    text, starts = join(words, quotations(words))
    assert text == typed
    assert all(text.startswith(word, start) for word, start in zip(words, starts, strict=True))


def test_a_mark_stands_where_the_speaker_changes(subwords):
    cursor = Cursor()
    turns = [cursor.read(speaker, [["yes"]], subwords) for speaker in ("Ana", "Ana", "Ben", None)]
    assert [subwords.tokenizer.decode(turn[0].subwords).replace(" ", "").lower() for turn in turns] == [
        "a:yes",
        "yes",
        "b:yes",
        "yes",
    ]


@given(lengths=st.lists(st.integers(1, 300), min_size=1, max_size=8), size=st.integers(1, 448))
def test_windows_hold_each_word_once_and_fit_the_encoder(subwords, lengths, size):
    cursor = Cursor()
    utterances = cursor.read("Ana", [["unpronounceably"] * length for length in lengths], subwords)
    windows = list(cursor.windows(utterances, subwords, Inputs(window=size, context=128, pronoun_context=384)))
    positions = [window.origin + first for window in windows for first in window.firsts]
    assert len(positions) == sum(lengths)
    assert positions == sorted(set(positions))
    assert max(len(window.ids) for window in windows) <= 512
    for window in windows:
        assert (window.owners[window.spans[:, 0]] == window.owners[window.spans[:, 1]]).all()


def test_fillers_and_markdown_marks_are_not_read_and_bound_no_mention(subwords):
    cursor = Cursor()
    said = [("Ana", "Um , the uh ** red ** van"), ("Ben", "Mm - hmm ."), ("Ana", "left")]
    utterances = [each for speaker, text in said for each in cursor.read(speaker, [text.split()], subwords)]
    (window,) = cursor.windows(utterances, subwords, Inputs())
    assert subwords.tokenizer.decode(window.ids.tolist()).strip() == "A: the red van left"
    assert set(window.spans.ravel().tolist()) == {2, 5, 7, 12}


@pytest.mark.parametrize(("word", "context"), [("Sue", 4), ("she", 20)])
def test_a_live_turn_with_a_pronoun_sees_further_back(subwords, word, context):
    cursor, inputs = Cursor(), Inputs(live_context=4, pronoun_context=20)
    for words in (["yes"] * 30, [word, "left"]):
        (window,) = cursor.windows(cursor.read("Ana", [words], subwords), subwords, inputs, live=True)
    assert window.firsts[0] == 1 + context
