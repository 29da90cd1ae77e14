from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import aforesaid
from aforesaid import Dialogue, Resolution, Turn

LONG = "Ana: {I}@A sent {the drone}a in. {It}a has a camera. {Its}a battery is low. {It}a must come back soon."


def texts(source, words, **options):
    return [chunk.text for chunk in aforesaid.chunks(source, words, **options)]


def unresolved(*turns):
    return Resolution(Dialogue("call", tuple(Turn(*turn) for turn in turns)))


def test_each_part_of_a_split_turn_names_its_pronouns_once(marked):
    result = marked(LONG)
    assert texts(result, 7) == [
        "Ana: I sent the drone in.",
        "Ana: The drone has a camera.",
        "Ana: The drone's battery is low.",
        "Ana: The drone must come back soon.",
    ]
    assert texts(result, 11) == [
        "Ana: I sent the drone in. It has a camera.",
        "Ana: The drone's battery is low. It must come back soon.",
    ]


def test_a_chunk_has_its_speakers_times_entities_and_source(marked):
    result = marked("Ana: {Helen}h met {Marcus}m.", "Ben: Did {they}h+m see {it}x?", "Ana: {I}@A think so.")
    turns = tuple(replace(turn, start_time=10.0 * at, end_time=10.0 * at + 5) for at, turn in enumerate(result.turns))
    result = replace(result, dialogue=replace(result.dialogue, turns=turns))
    assert aforesaid.chunks(result, 11)[1].to_dict() == {
        "schema": 1,
        "id": "test",
        "index": 1,
        "text": "Ana: I think so.",
        "original": "Ana: I think so.",
        "speakers": ["Ana"],
        "start_time": 20.0,
        "end_time": 25.0,
        "entities": ["Ana"],
        "spans": [{"turn": 2, "start": 0, "end": 11}],
    }
    first = aforesaid.chunks(result, 11)[0]
    assert (first.speakers, first.start_time, first.end_time) == (("Ana", "Ben"), 0.0, 15.0)
    assert first.original == "Ana: Helen met Marcus.\nBen: Did they see it?"
    assert aforesaid.chunks(result, 4)[1].entities == ("Helen", "Marcus")


def test_a_long_sentence_stays_whole():
    sentence = f"We {'went on and ' * 30}stopped."
    assert texts(unresolved((None, f"Hello. {sentence} Bye.")), 5) == ["Hello.", sentence, "Bye."]


def test_an_initial_or_an_abbreviation_ends_no_chunk():
    sentences = ["Ask John F. Kennedy of Acme Inc. about No. 5 today.", "Use plan B.", "It works."]
    assert texts(unresolved((None, " ".join(sentences))), 2) == sentences


@pytest.mark.parametrize("ending", ["", "."])
def test_unpunctuated_speech_is_cut_before_a_clause(ending):
    cut = texts(unresolved(("spk_0", "and we went down to the old river bank " * 40 + ending)), 30)
    assert all(text.startswith("spk_0: and we") and len(text.split()) <= 30 for text in cut)


def test_a_pronoun_is_named_after_a_cut_in_unpunctuated_speech(marked):
    result = marked("A: so we sent {the big red drone}a in and {it}a found a door and {it}a came back")
    cut = texts(result, 10)
    assert len(cut) > 1
    assert all(
        "the big red drone" in text and len(text.split()) <= 10 for text in cut if " it " in text or "came" in text
    )


def test_code_that_is_cut_stays_code(marked):
    result = marked("A: Start {the server}a.\n```\nfirst line here\nrun {it}a now\n```")
    assert "A: run it now\n```" in texts(result, 5)


WORDS = st.sampled_from(["so", "and", "It", "went.", "well?", '"No."', "Dr.", "J.", "\n", "\n\n", " ", "...", "é😀"])
TURNS = st.tuples(st.sampled_from(["Ana", "Team 2", None]), st.lists(WORDS, max_size=40).map(" ".join))


@given(st.lists(TURNS, max_size=5), st.integers(1, 30))
def test_no_text_is_lost_or_repeated(turns, words):
    chunks = aforesaid.chunks(unresolved(*turns), words)
    kept = [(turn, word) for chunk in chunks for turn, a, b in chunk.spans for word in turns[turn][1][a:b].split()]
    assert kept == [(turn, word) for turn, (_, text) in enumerate(turns) for word in text.split()]
    assert [chunk.index for chunk in chunks] == list(range(len(chunks)))
    assert all(chunk.text == chunk.original for chunk in chunks)
    assert all(len(chunk.text.split()) <= words or len(chunk.spans) == 1 for chunk in chunks)


def test_the_options_of_rewriting(marked):
    assert texts(marked(LONG), 7, name_speakers=True)[0] == "Ana: Ana sent the drone in."
    assert texts(marked(LONG), 7, min_confidence=0.95)[1] == "Ana: It has a camera."


@pytest.mark.parametrize("options", [{"words": 0}, {"words": 2.5}, {"words": True}, {"complete": True}, {"size": 9}])
def test_a_wrong_option_is_refused(options):
    with pytest.raises(aforesaid.UsageError, match=next(iter(options))):
        aforesaid.chunks("Ana: Hi", **options)


def test_it_takes_text_messages_and_a_path(pipeline, tmp_path):
    text = "user: I sent the drone in.\nassistant: Is it back?"
    (tmp_path / "chat.txt").write_text(text)
    messages = [dict(zip(("role", "content"), line.split(": "), strict=True)) for line in text.splitlines()]
    for source in (text, messages, tmp_path / "chat.txt"):
        assert [chunk.text for chunk in pipeline.chunks(source)] == [text.replace(" it ", " the drone ")]


def test_the_examples_in_the_docs(run_examples):
    run_examples("search.md")
