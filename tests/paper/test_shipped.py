"""The shipped weights. Running them takes the large pretrained models: see .ci/install-paper-models."""

from pathlib import Path

import pytest
import spacy

import aforesaid
from aforesaid.core.manifest import SHIPPED, read_manifest

SYSTEMS = ("wcs", "m2m", "ddr")
TALK = [
    ("Ana", "I bought a new drone."),
    ("Ben", "Where is the drone?"),
    ("Ana", "I crashed it into a tree."),
    ("Ben", "That is terrible."),
]

needs_models = pytest.mark.skipif(
    not all(map(spacy.util.is_package, ("en_core_web_trf", "en_core_web_lg"))),
    reason="needs spaCy's en_core_web_trf and en_core_web_lg",
)


def test_the_weights_are_small_and_come_from_the_recipes():
    for system in SYSTEMS:
        recipe = Path(__file__).parents[2] / "recipes" / "paper" / f"{system}.toml"
        assert read_manifest(SHIPPED / system).system == system
        assert (SHIPPED / system / "recipe.toml").read_text() == recipe.read_text()
    assert sum(file.stat().st_size for system in SYSTEMS for file in (SHIPPED / system).iterdir()) < 25_000_000


@needs_models
@pytest.mark.parametrize("system", ["wcs", "m2m"])
def test_identity(system):
    result = aforesaid.load(system).resolve(TALK)
    entity = {(mention.turn, mention.text): mention.entity for mention in result.mentions}
    assert entity[0, "I"] == entity[2, "I"] != entity[0, "a new drone"] == entity[1, "the drone"] != entity[2, "a tree"]


@needs_models
def test_deixis():
    result = aforesaid.load("ddr").resolve(TALK)
    [link] = result.deixis
    assert (result.mentions[link.mention].text, link.antecedent[-1].text) == ("That", TALK[2][1])
