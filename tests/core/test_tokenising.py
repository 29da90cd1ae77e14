import pytest
from hypothesis import given
from hypothesis import strategies as st

from aforesaid.core.tokenising import MAX_SENTENCE_WORDS, split_sentences, split_words


def words(text):
    return [text[start:end] for start, end in split_words(text)]


def sentences(text):
    return [text[sentence.start : sentence.end] for sentence in split_sentences(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It’s  Zoë's café 👍🏽", ["It", "’s", "Zoë", "'s", "café", "👍🏽"]),
        ("don't go, Dr. Lee", ["do", "n't", "go", ",", "Dr.", "Lee"]),
        ("see https://example.org/a?b=1.", ["see", "https://example.org/a?b=1", "."]),
        ("im sure thats 3.5 at 10:30", ["i", "m", "sure", "that", "s", "3.5", "at", "10:30"]),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


def test_sentences_end_at_closing_marks_and_line_breaks():
    text = 'Mr. Oduya said "stop." We did... mostly.\n1. Check the pump'
    assert sentences(text) == ['Mr. Oduya said "stop."', "We did... mostly.", "1. Check the pump"]


def test_unpunctuated_speech_is_cut_before_a_clause():
    pieces = sentences("we walked up the long hill and " * 40)
    assert max(len(piece.split()) for piece in pieces) <= MAX_SENTENCE_WORDS
    assert {piece.split()[0] for piece in pieces[1:]} == {"and"}


@given(st.text())
def test_every_character_but_space_is_in_one_word(text):
    found = [text[word.start : word.end] for sentence in split_sentences(text) for word in sentence.words]
    assert all(found)
    assert "".join(found) == "".join(text.split())
