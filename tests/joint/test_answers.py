"""Known answers of the shipped default model, whole and live."""

import pytest

RESCUE = """\
Command: Team Two, this is Command. Where is the drone?
Rivera: I sent it into the warehouse five minutes ago. It found a woman on the second floor.
Command: Is she hurt?
Rivera: Her leg is trapped under a beam, but she is talking. The north stairs have collapsed.
Command: Who told you that?
Rivera: A security guard. He says the building has a service lift, but the motor is dead.
Command: Understood. Helen is bringing a ladder, and Marcus has the cutters. They will meet you at the gate.
Rivera: Good. Tell them to hurry, because it's getting dark.
"""

still_wrong = pytest.mark.xfail(strict=True, raises=AssertionError, reason="the default model gets this wrong")


class Answers:
    """A result, asked by turn and text."""

    def __init__(self, result):
        self.result = result

    def mention(self, turn, text):
        return next(each for each in self.result.mentions if (each.turn, each.text) == (turn, text))

    def entity(self, turn, text):
        return self.result.entities[self.mention(turn, text).entity]

    def members(self, turn, text):
        return {self.result.entities[member].name for member in self.entity(turn, text).members}


@pytest.fixture(params=[False, True], ids=["whole", "live"])
def resolve(pipeline, request):
    return lambda *turns: Answers(pipeline.resolve(turns, incremental=request.param))


def test_pronouns_agree_with_their_phrases(resolve):
    found = resolve(("Ana", "My brother gave the tickets to Susan."), ("Ben", "Did she thank him for them?"))
    assert [found.entity(1, word).name for word in ("she", "him", "them")] == ["Susan", "My brother", "the tickets"]
    assert [found.entity(1, word).type for word in ("she", "them")] == ["person", "object"]


def test_speech_without_case_or_punctuation(resolve):
    found = resolve(("spk_0", "so i bought a new laptop last week"), ("spk_1", "oh nice do you like it"))
    assert found.entity(1, "it").name == "a new laptop"
    assert found.entity(1, "you") == found.entity(0, "i")


def test_discourse_deixis(resolve):
    found = resolve(("Ana", "The bridge is down."), ("Ben", "Who told you that?"))
    [link] = found.result.deixis
    assert link.mention == found.mention(1, "that").id
    assert [segment.text for segment in link.antecedent] == ["The bridge is down."]


def test_a_plural_of_two_people(resolve):
    found = resolve(("Ana", "Helen is driving Marcus to the airport."), ("Ben", "When are they leaving?"))
    assert found.members(1, "they") == {"Helen", "Marcus"}


def test_they_all_keeps_its_first_member(resolve):
    found = resolve(
        ("Ana", "Helen booked the hall. Marcus ordered the food. Priya sent the invitations."),
        ("Ben", "Are they all coming on Friday?"),
    )
    they = next(each.text for each in found.result.mentions if each.text.startswith("they"))
    assert found.members(1, they) == {"Helen", "Marcus", "Priya"}


def test_we_for_both_speakers(resolve):
    found = resolve(("Ana", "I have a car, and you have a tent. We could go camping together."), ("Ben", "Sure."))
    assert found.members(0, "We") == {"Ana", "Ben"}


def test_bridging(resolve):
    found = resolve(("Ana", "I bought a used car."), ("Ben", "Is the engine any good?"))
    [link] = found.result.bridging
    assert (link.mention, link.anchor) == (found.mention(1, "the engine").id, found.mention(0, "a used car").id)


def test_an_empty_pronoun_joins_no_chain(resolve):
    found = resolve(("Ana", "Take the umbrella."), ("Ben", "Why? It's not raining."))
    assert (found.mention(1, "It").kind, found.mention(1, "It").entity) == ("expletive", None)


def test_i_is_the_speaker_outside_quotation(resolve):
    found = resolve(("Ana", 'I called Tom, and he said "I am on the way".'), ("Ben", "I hope so."))
    own, quoted, other = (each for each in found.result.mentions if each.text == "I")
    speakers = [found.result.entities[each.entity].speaker for each in (own, quoted, other)]
    assert speakers == ["Ana", None, "Ben"]


def test_a_vocative_chooses_the_listener(resolve):
    found = resolve(
        ("Ben Ortiz", "The slides are ready."),
        ("Cara Lind", "Good."),
        ("Ana Silva", "Ben, can you send them round?"),
        ("Cara Lind", "And print a copy."),
    )
    assert found.entity(2, "Ben").speaker == found.entity(2, "you").speaker == "Ben Ortiz"


def test_the_answer_shows_who_was_asked(resolve):
    found = resolve(
        ("Ben", "Morning."), ("Cara", "Morning."), ("Ana", "Can you take the notes?"), ("Ben", "Yes, I will.")
    )
    assert found.entity(2, "you").speaker == "Ben"


def test_a_self_introduction_names_an_anonymous_label(resolve):
    found = resolve(("spk_0", "Hi, this is Dana. How can I help?"), ("spk_1", "My card is blocked."))
    assert (found.entity(0, "I").speaker, found.entity(0, "I").name) == ("spk_0", "Dana")


def test_an_impersonal_you_is_no_participant(resolve):
    found = resolve(("Ana", "In this job you learn to be patient."), ("Ben", "True."))
    entity = found.mention(0, "you").entity
    assert entity is None or found.result.entities[entity].speaker is None


def test_you_never_know_is_said_of_nobody(resolve):
    found = resolve(("Ana", "You never know what the weather will do."), ("Ben", "True."))
    entity = found.mention(0, "You").entity
    assert entity is None or found.result.entities[entity].speaker is None


def test_no_speakers_are_invented(resolve):
    found = resolve((None, "I sent the drone in."), (None, "Did you charge it?"))
    assert found.entity(1, "it").name == "the drone"
    assert not any(entity.speaker for entity in found.result.entities)


def test_a_topic_returns_much_later(resolve):
    between = [(f"S{number % 2}", f"Room {number} has a desk, a lamp and two chairs.") for number in range(150)]
    found = resolve(("Ana", "The Zephyr contract is signed."), *between, ("Ben", "Who has the Zephyr contract?"))
    assert found.entity(151, "the Zephyr contract") == found.entity(0, "The Zephyr contract")


@pytest.fixture
def rescue(resolve):
    return resolve(*(tuple(line.split(": ", 1)) for line in RESCUE.splitlines()))


def test_the_drone_found_the_woman(rescue):
    assert rescue.entity(1, "It") == rescue.entity(1, "it") == rescue.entity(0, "the drone")


def test_the_motor_is_the_lifts(rescue, request):
    if request.node.callspec.id == "live":
        request.applymarker(still_wrong)
    anchors = {link.mention: link.anchor for link in rescue.result.bridging}
    assert anchors.get(rescue.mention(5, "the motor").id) == rescue.mention(5, "a service lift").id


@still_wrong
def test_helen_and_marcus_will_be_at_the_gate(rescue):
    assert rescue.members(6, "They") == rescue.members(7, "them") == {"Helen", "Marcus"}
