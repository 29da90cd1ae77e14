from dataclasses import replace

import pytest

import aforesaid
from aforesaid.core.finding.wording import SoughtName


def found(result, name, **options):
    return [(mention.turn, mention.text) for mention in result.mentions_of(name, **options)]


@pytest.mark.parametrize(
    ("name", "text", "written"),
    [
        ("the Agena", "your AGENA, agena's and Agena-7", ["AGENA", "agena", "Agena"]),
        ("radar", "radar lock-on, radars, a radarscope, subradar", ["radar", "radars"]),
        ("lock-on", "a lock on, a Lock-On, a lock. On we go", ["lock on", "Lock-On"]),
        ("Engine 4", "engine four, Engine-4, Engine4", ["engine four", "Engine-4", "Engine4"]),
        ("Engine 4", "Engine 7, Engine 41, Engine 4.5, Engine 4b, the engine. Four", []),
        ("unit 20", "unit twenty two and unit twenty", ["unit twenty"]),
        ("unit 22", "unit twenty-two", ["unit twenty-two"]),
        ("UGV 1", "u g v one, U.G.V. 1, UGV 2", ["u g v one", "U.G.V. 1"]),
        ("the 2nd victim", "the first victim, the second victim", ["second victim"]),
        ("Don", "I don't know, Don", ["Don"]),
        ("Adam", "Adams, madam, Adam", ["Adam"]),
        ("jose", "José", ["José"]),
        ("Dr. Lee", "dr lee and Dr. Lee", ["dr lee", "Dr. Lee"]),
        ("C++", "C, C# and c++", ["c++"]),
        ("the US", "tell us of the US", ["US"]),
        ("Kestrel 400", "the **Kestrel** 400", ["Kestrel** 400"]),
    ],
)
def test_how_a_name_may_be_written(name, text, written):
    assert [text[start:end] for start, end in SoughtName(name).places(text)] == written


@pytest.mark.parametrize("name", ["", "  ", "?!", None])
def test_a_name_needs_a_word(marked, name):
    with pytest.raises(aforesaid.UsageError, match="no word"):
        marked("A: Hi").mentions_of(name)


def test_pronouns_and_descriptions_are_followed_in_every_entity_of_the_name(marked):
    result = marked("A: {The Agena}a is up.", "B: Is {it}a, {the target}a, near {the Moon}b?", "A: {agena}c, {it}c is.")
    assert found(result, "an agena") == [(0, "The Agena"), (1, "it"), (1, "the target"), (2, "agena"), (2, "it")]
    assert found(result, "Mars") == []


def test_a_compound_is_found_and_not_followed(marked):
    result = marked("A: We have {solid radar lock-on}a.", "B: Keep {it}a.", "A: Turn radar off.")
    assert found(result, "radar") == [(0, "solid radar lock-on"), (2, "radar")]
    assert [mention.id for mention in result.mentions_of("radar")] == [0, -1]
    assert found(result, "lock-on") == [(0, "solid radar lock-on"), (1, "it")]


@pytest.mark.parametrize("phrase", ["{{Helen}h's sister}s", "{Helen's sister}s", "{the sister of Helen}s"])
def test_what_a_thing_owns_is_not_the_thing(marked, phrase):
    assert [turn for turn, _ in found(marked(f"A: I met {phrase}.", "B: How is {she}s?"), "Helen")] == [0]


def test_part_of_a_name_and_a_plural_that_includes_it(marked):
    result = marked("A: {Helen Park}h and {Marcus}m left.", "B: Is {she}h back? Is {he}m?", "A: {They}h+m are.")
    assert found(result, "helen") == [(0, "Helen Park"), (1, "she"), (2, "They")]


def test_numbered_things_stay_apart_though_the_resolver_joined_them(marked):
    result = marked(
        "A: {Engine 4}a is out and {it}a is full.",
        "B: {Engine 7}a is here, and {the truck}a needs {its}a hose.",
        "A: {engine four}a says {it}a is back.",
    )
    assert found(result, "Engine 4") == [(0, "Engine 4"), (0, "it"), (2, "engine four"), (2, "it")]
    assert found(result, "Engine 7") == [(1, "Engine 7"), (1, "the truck"), (1, "its")]
    assert len(found(result, "engine")) == 7


def test_a_doubtful_link_does_not_bring_its_whole_chain(marked):
    result = marked(
        "A: {The computer}a is on, and {it}a hums.", "B: Is {the radar}a~ on? Is {it}a~? {The computer}a is."
    )
    assert found(result, "radar") == [(1, "the radar"), (1, "it")]
    assert found(result, "radar", min_confidence=0.5) == [(1, "the radar")]


def test_a_participant(marked):
    result = marked("Will Ortiz: {I}@W will go.", "Ana: Thank {you}@W. {I}@A stay.", "Will Ortiz: Fine, {Will}@A.")
    assert found(result, "will") == [(0, "I"), (1, "you"), (2, "Will")]


def test_a_person_is_not_the_verb_of_the_same_spelling(marked):
    assert found(marked("Mark: {I}@M am here.", "Ana: Then mark the spot."), "Mark") == [(0, "I")]


def test_a_renamed_entity_is_found_under_both_names(marked):
    result = marked("A: {The second victim}a is out.", "B: Is {she}a well?")
    result = replace(result, entities=(replace(result.entities[0], name="Victim 1"),))
    assert found(result, "victim one") == found(result, "second victim") == [(0, "The second victim"), (1, "she")]
