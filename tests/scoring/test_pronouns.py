import pytest

from aforesaid.core.errors import InputError
from aforesaid.scoring import pronoun_accuracy

KEY = "[The red van]1 hit [a post]2 and [it]1 stopped"


@pytest.mark.parametrize(
    ("response", "outcome"),
    [
        (KEY, "right"),
        ("The [red van]1 hit [a post]2 and [it]1 stopped", "right"),
        ("The red [van]1 hit [a post]2 and [it]1 stopped", "wrong"),
        ("[The red van]1 hit [a post]1 and [it]1 stopped", "wrong"),
        ("[The red van]1 hit [a post]2 and [it]3 stopped", "unlinked"),
        ("[The red van]1 hit [a post]2 and [it]0 stopped", "non_referring"),
        ("[The red van]1 hit [a post]2 and it stopped", "undetected"),
    ],
)
def test_outcomes(marked, response, outcome):
    accuracy = pronoun_accuracy([marked(KEY)], [marked(response)])
    assert [record.outcome for record in accuracy.records] == [outcome]
    assert accuracy.share == (100 if outcome == "right" else 0)


def test_only_third_person_pronouns_after_a_full_phrase_count(marked):
    key = marked("[She]1 said [that]2 is [it]2 , so [Mia]1 and [I]3 took [her]1 bag")
    assert [record.pronoun.text for record in pronoun_accuracy([key], [key]).records] == ["her"]


def test_another_text_is_refused(marked):
    with pytest.raises(InputError, match="not the key's"):
        pronoun_accuracy([marked(KEY)], [marked("Something else")])
