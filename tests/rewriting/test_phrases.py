"""What is said in a pronoun's place."""

import pytest


@pytest.mark.parametrize(
    ("mention", "expected"),
    [
        ("an old kettle", "the old kettle"),
        ("another kettle", "the other kettle"),
        ("that kettle", "the kettle"),
        ("a lot of sand", "the sand"),
        ("the kettle that I bought in Leeds", "the kettle"),
        ("the kettle you sent", "the kettle"),
        ("the pill the doctor gave me", "the pill"),
        ("a picture of me", "the picture"),
        ("Lisbon, the capital of Portugal", "Lisbon"),
        ("my landlord, Omar Haddad", "Omar Haddad"),
        ("a light, compact, waterproof tent", "the light, compact, waterproof tent"),
        ("the new built in oven", "the new built in oven"),
        ("the annual marketing training in the big hall upstairs", "the annual marketing training"),
        ("a small, cheap kettle", "the small, cheap kettle"),
        ("the World Health Organization (WHO)", "the World Health Organization"),
        ("the Lord of the Rings", "the Lord of the Rings"),
        ("a library called Polars", "Polars"),
        ("just volleyball", "volleyball"),
        ("World War I", "World War I"),
        ("a van behind the old mill on Dock Street", "the van behind the old mill"),
        ("a tall young woman standing by the back door", "the tall young woman"),
        ("the uh the the remote um control", "the remote control"),
        ("the **Kestrel\n400", "the Kestrel 400"),
        ("the [Kestrel 400](https://example.com/my_kestrel)", "the Kestrel 400"),
        ("the `max_size` option", "the max_size option"),
        ('the "Start" button', "the Start button"),
    ],
)
def test_a_mention_is_made_short_plain_and_definite(last, mention, expected):
    assert last(f"Ana: I saw {{{mention}}}a", "Ben: I like {it}a.") == f"I like {expected}."


@pytest.mark.parametrize(
    "mention",
    ["it", "that one", "something", "how to cook", "the bridge is down", "the supplier doubled the price", "no kettle"],
)
def test_neither_a_pronoun_nor_a_clause_is_put_for_a_pronoun(last, mention):
    assert last(f"Ana: I saw {{{mention}}}a.", "Ben: I like {it}a.") == "I like it."


@pytest.mark.parametrize(
    ("mentions", "expected"),
    [
        (["a telescope", "Hubble"], "Hubble"),
        (["Lisbon", "the city"], "Lisbon"),
        (["Rosalind Franklin", "Franklin"], "Rosalind Franklin"),
        (["an electric kettle", "the appliance"], "the electric kettle"),
        (["the kettle", "the electric kettle"], "the electric kettle"),
        (["the red one", "the kettle"], "the kettle"),
    ],
)
def test_the_most_informative_phrase_is_chosen(last, mentions, expected):
    assert last(*(f"Ana: I saw {{{mention}}}a." for mention in mentions), "Ben: I like {it}a.") == f"I like {expected}."


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        ("{The venue}a is {Carnegie Hall}0.", "Carnegie Hall"),
        ("{The library}a is called {Polars}0.", "Polars"),
        ("{The car}a is {a Honda}0.", "the car"),
        ("{The car}a is {Dana}b's.", "the car"),
        ("{The concert}a is {Friday}0.", "the concert"),
        ("{The venue}a is not {Carnegie Hall}0.", "the venue"),
    ],
)
def test_a_name_that_is_given_is_used(last, first, expected):
    assert last(f"Ana: {first}", "Ben: I like {it}a.") == f"I like {expected}."


def test_a_doubtful_phrase_does_not_displace_a_sure_one(last):
    assert last("Ana: I saw {a drone}a.", "Ana: I saw {Hubble}a~.", "Ben: Get {it}a.") == "Get the drone."


def test_a_possessor_loses_its_ending(last):
    assert last("Ana: {{Dana's}a car}b broke.", "Ben: Is {she}a cross?") == "Is Dana cross?"


@pytest.mark.parametrize(
    ("first", "speaker", "expected"),
    [
        ("{{My}@A sister}a rang.", "Ben", "Ana's sister"),
        ("{{My}@A sister}a rang.", "Ana", "my sister"),
        ("{My sister}a rang.", "Ben", "Ana's sister"),
        ("{{Your}@B sister}a rang.", "Ben", "my sister"),
        ("{{Your}@B sister}a rang.", "Ana", "your sister"),
        ("{{Your}@B sister}a rang.", "Cho", "Ben's sister"),
        ("{{Our}w neighbour}a rang.", "Ben", "the neighbour"),
        ("{Tom}t and {{his}t sister}a rang.", "Ben", "Tom's sister"),
        ("{{His}t sister}a rang.", "Ben", "the sister"),
        ("{{{My}@A boss's}b sister}a rang.", "Ben", "Ana's boss's sister"),
        ('{Tom}t said, "{{My}t sister}a rang."', "Ben", "Tom's sister"),
    ],
)
def test_a_phrase_keeps_its_meaning_between_speakers(last, first, speaker, expected):
    assert last("Ben: Hello.", f"Ana: {first}", f"{speaker}: Ring {{her}}a.") == f"Ring {expected}."


def test_a_role_takes_an_article(last):
    assert last("user: Find {{my}@u order}a.", "assistant: {It}a has shipped.") == "The user's order has shipped."


def test_no_owner_is_invented_without_speakers(last):
    assert last("-: I lost {{my}m card}a.", "-: Where was {it}a?") == "Where was the card?"


def test_phrases_that_own_each_other_come_to_an_end(last):
    assert last("Ana: I saw {{its}a lid}a.", "Ben: Get {it}a.").endswith("lid.")
