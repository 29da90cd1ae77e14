"""A name must fit the place of the pronoun that it replaces."""

import pytest


@pytest.mark.parametrize(
    ("phrase", "turn", "expected"),
    [
        ("the Kestrel 400", "How long does {{its}a battery}b last?", "How long does the Kestrel 400's battery last?"),
        ("sea otters", "What is {their}a diet?", "What is sea otters' diet?"),
        ("the children", "Where are {their}a coats?", "Where are the children's coats?"),
        ("Marcus", "Is that {his}a?", "Is that Marcus's?"),
        ("Dana", "It's a friend of {hers}a.", "It's a friend of Dana's."),
        ("the twins", "It is {theirs}a.", "It is the twins'."),
        ("a cabin by the lake", "Is {its}a roof sound?", "Is the cabin's roof sound?"),
        ("the Bank of England", "What is {its}a rate?", "What is the Bank of England's rate?"),
        ("the drone", "What’s {its}a range?", "What’s the drone’s range?"),
        ("the drone", "Is {{it}a's battery}b flat?", "Is the drone's battery flat?"),
    ],
)
def test_possessives(last, phrase, turn, expected):
    assert last(f"Ana: I saw {{{phrase}}}a.", f"Ben: {turn}") == expected


@pytest.mark.parametrize(
    ("turn", "expected"),
    [
        ("Call {her}a.", "Call Dana."),
        ("Call {her}a tomorrow.", "Call Dana tomorrow."),
        ("Give {her}a the keys.", "Give Dana the keys."),
        ("Give {her}a {flowers}b.", "Give Dana flowers."),
        ("Wish {her}a success.", "Wish Dana success."),
        ("We owe {her}a money.", "We owe Dana money."),
        ("I'll cook {her}a dinner.", "I'll cook Dana dinner."),
        ("I gave {her}a number to Tom.", "I gave Dana's number to Tom."),
        ("I bought {her}a book.", "I bought Dana's book."),
        ("Let {her}a finish.", "Let Dana finish."),
        ("I met {her}a last week.", "I met Dana last week."),
        ("I met {{her}a and Tom}b.", "I met Dana and Tom."),
        ("Call {her}a office.", "Call Dana's office."),
        ("How is {{her}a back}b?", "How is Dana's back?"),
        ("What is {her}a last name?", "What is Dana's last name?"),
    ],
)
def test_her_as_object_or_possessive(last, turn, expected):
    assert last("Ana: I saw {Dana}a.", f"Ben: {turn}") == expected


@pytest.mark.parametrize(
    ("phrase", "turn", "expected"),
    [
        ("a drone", "{It}a's above the barn.", "The drone is above the barn."),
        ("a drone", "{It}a’s broken.", "The drone is broken."),
        ("a drone", "{It}a's already been fixed.", "The drone has already been fixed."),
        ("a drone", "{It}a's hit a tree.", "The drone has hit a tree."),
        ("a drone", "{It}a's called a quadcopter.", "The drone is called a quadcopter."),
        ("a drone", "{It}a'll land.", "The drone will land."),
        ("a drone", "{That}a's mine.", "The drone is mine."),
        ("Dana", "{She}a's left.", "Dana has left."),
        ("Dana", "{She}a's tired.", "Dana is tired."),
        ("Dana", "{She}a'd like that.", "Dana would like that."),
        ("Dana", "{She}a'd never seen one.", "Dana had never seen one."),
        ("two lamps", "{They}a've arrived.", "The two lamps have arrived."),
        ("a drone", "{it}a s fine", "the drone is fine"),
        ("some lamps", "i think {they}are fine", "i think the lamps are fine"),
    ],
)
def test_contractions_are_spelt_out(last, phrase, turn, expected):
    assert last(f"Ana: I saw {{{phrase}}}a.", f"Ben: {turn}") == expected


@pytest.mark.parametrize(
    ("turn", "expected"),
    [
        ("Are {they}a happy?", "Is the client happy?"),
        ("Why don't {they}a pay?", "Why doesn't the client pay?"),
        ("{They}a usually pay late.", "The client usually pays late."),
        ("{They}a're late.", "The client is late."),
        ("{They}a paid.", "The client paid."),
        ("Did {they}a pay?", "Did the client pay?"),
        ("What is {their}a address?", "What is the client's address?"),
    ],
)
def test_verbs_agree_when_they_is_one(last, turn, expected):
    assert last("Ana: I rang {the client}a.", f"Ben: {turn}") == expected


@pytest.mark.parametrize(
    ("first", "turn", "expected"),
    [
        ("{A kettle}a came.", "Is {it}a new?", "Is the kettle new?"),
        ("{Sea otters}a float.", "Do {they}a dive?", "Do sea otters dive?"),
        ("{Dolphins}a are mammals.", "Do {they}a sleep?", "Do dolphins sleep?"),
        ("{Helen}a rang.", "Is {she}a well?", "Is Helen well?"),
        ("{French trains}a are fast.", "Are {they}a cheap?", "Are French trains cheap?"),
        ("I like {The Hague}a.", "Is {it}a big?", "Is The Hague big?"),
        ("I like {iPhones}a.", "{They}a break.", "iPhones break."),
        ("I like {the US}a.", "Yes. {It}a is big.", "Yes. The US is big."),
        ("i like {the drone}a", "{it}a is big", "the drone is big"),
        ("I like {the drone}a.", "WHERE IS {IT}a", "WHERE IS THE DRONE"),
    ],
)
def test_capitals(last, first, turn, expected):
    assert last(f"Ana: {first}", f"Ben: {turn}") == expected


@pytest.mark.parametrize(
    ("turn", "expected"),
    [
        ("Are {they}a+b both coming?", "Are Helen and the driver both coming?"),
        ("I'll ring both of {them}a+b.", "I'll ring both Helen and the driver."),
        ("Is it {their}a+b van?", "Is it Helen and the driver's van?"),
        ("{Helen}a and {the driver}b say {they}a+b're late.", "Helen and the driver say they're late."),
    ],
)
def test_plurals_with_members(last, turn, expected):
    assert last("Ana: I rang {Helen}a, then {a driver}b.", f"Ben: {turn}") == expected


def test_three_members_are_listed_with_commas(last):
    assert last("Ana: Ask {Al}a, {Bo}b or {Cy}c.", "Ben: {They}a+b+c left.") == "Al, Bo and Cy left."


def test_a_coordination_without_members_is_made_definite(last):
    assert last("Ana: Get {a pen or a pencil}a.", "Ben: {They}a broke.") == "The pen and the pencil broke."


@pytest.mark.parametrize(
    ("turn", "expected"),
    [
        ("{I}@A have {my}@A badge.", "Ana has Ana's badge."),
        ("{I}@A'm late and {I}@A really need a lift.", "Ana is late and Ana really needs a lift."),
        ("Then {I}@A try and {I}@A don't stop.", "Then Ana tries and Ana doesn't stop."),
        ("{I}@A cook and clean.", "Ana cooks and cleans."),
        ("{I}@A went, and {I}@A can go again.", "Ana went, and Ana can go again."),
        ("Am {I}@A late?", "Is Ana late?"),
        ("Cho and {I}@A agree.", "Cho and Ana agree."),
        ("Do {you}@B want {mine}@A?", "Does Ben want Ana's?"),
        ("Were {you}@B there?", "Was Ben there?"),
        ("{You}@B watch too much.", "Ben watches too much."),
        ("Can {you}@B help {me}@A move?", "Can Ben help Ana move?"),
        ("{I}@A'll help {you}@B move.", "Ana will help Ben move."),
        ("{I}@A have {you}@B down for Friday.", "Ana has Ben down for Friday."),
        ("{I}@A think {you}@B know.", "Ana thinks Ben knows."),
        ("What'd {you}@B do?", "What'd Ben do?"),
        ("{I}@A'm Ana Ruiz.", "I'm Ana Ruiz."),
        ("Oh {my}@A god.", "Oh my god."),
        ("Thank {you}@B.", "Thank you."),
        ("{I}@A hurt {myself}@A.", "I hurt myself."),
        ("{You}x never know.", "You never know."),
        ('{Cy}c said, "{I}c quit."', 'Cy said, "I quit."'),
    ],
)
def test_naming_the_speakers(last, turn, expected):
    assert last("Ben: Hello.", f"Ana: {turn}", name_speakers=True) == expected
