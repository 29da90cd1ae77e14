"""Print constraints that hold each of our dependencies at the lowest version that pyproject.toml allows."""

import tomllib
from itertools import chain
from pathlib import Path

from packaging.requirements import Requirement

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())["project"]
extras = [lines for extra, lines in project["optional-dependencies"].items() if extra != "dev"]
for requirement in map(Requirement, chain(project["dependencies"], *extras)):
    for bound in requirement.specifier:
        if bound.operator == ">=":
            print(f"{requirement.name}=={bound.version}")
