from dataclasses import dataclass

import numpy as np
import pytest

from aforesaid.core.errors import UsageError
from aforesaid.core.validation import Count, build, refuse_unknown_keys
from aforesaid.rewriting import Options


@dataclass(frozen=True)
class Stage:
    name: str
    epochs: Count = 1
    rate: float | None = None

    def __post_init__(self):
        if not self.name:
            raise ValueError("it needs a name")


@dataclass(frozen=True)
class Plan:
    stages: tuple[Stage, ...]
    last: Stage | None = None


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({}, "the key stages is missing"),
        ({"stages": 3}, "stages is 3 but must be a list"),
        ({"stages": [{"nmae": "a"}]}, "unknown key stages[0].nmae (known: name, epochs, rate)"),
        ({"stages": [], "last": {"name": "a", "x": 1}}, "unknown key last.x (known: name, epochs, rate)"),
        ({"stages": [{"name": "a", "epochs": 0}]}, "stages[0].epochs is 0 but must be a whole number above 0"),
        ({"stages": [], "last": {"name": "a", "rate": "x"}}, "last.rate is 'x' but must be float"),
        ({"stages": [{"name": ""}]}, "stages[0]: it needs a name"),
    ],
)
def test_a_complaint_names_the_key(data, message):
    with pytest.raises(ValueError) as refusal:
        refuse_unknown_keys(data, Plan)
        build(data, Plan)
    assert str(refusal.value) == message


def test_rewriting_options():
    assert Options.checked(min_confidence=np.float64(0.5), complete=True) == Options(min_confidence=0.5, complete=True)
    with pytest.raises(UsageError, match="complete is 'yes' but must be true or false"):
        Options.checked(complete="yes")
    for wrong in (2, float("nan"), None):
        with pytest.raises(UsageError, match="from 0 to 1"):
            Options.checked(min_confidence=wrong)
