"""What pyproject.toml asks pip for. .ci/check-installs installs it."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = [line for extra, lines in PROJECT["optional-dependencies"].items() if extra != "dev" for line in lines]
REQUIRED = [each for each in map(Requirement, PROJECT["dependencies"] + EXTRAS) if each.name != PROJECT["name"]]


@pytest.mark.parametrize("requirement", REQUIRED, ids=lambda each: each.name)
def test_a_dependency_has_both_bounds(requirement):
    assert {each.operator for each in requirement.specifier} >= {">=", "<"}
