"""Print constraints.txt: the installed version of everything that aforesaid needs with the given extras."""

import sys
import tomllib
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version


def needed(requirement: Requirement, project: dict) -> list[str]:
    """What a package asks for. Ours is read from pyproject.toml, which may be newer than the installed copy."""
    if requirement.name != project["name"]:
        return distribution(requirement.name).requires or []
    extras = project["optional-dependencies"]
    return project["dependencies"] + [line for extra in requirement.extras for line in extras[extra]]


def main(extras: str) -> None:
    project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())["project"]
    waiting = [Requirement(f"{project['name']}[{extras}]")]
    seen = set()
    while waiting:
        requirement = waiting.pop()
        key = (canonicalize_name(requirement.name), frozenset(requirement.extras))
        if key in seen:
            continue
        seen.add(key)
        for each in map(Requirement, needed(requirement, project)):
            if not each.marker or any(each.marker.evaluate({"extra": extra}) for extra in {"", *requirement.extras}):
                waiting.append(each)
    print("# The versions that development and CI use. Written by `make pins`; users get the ranges in pyproject.toml.")
    for name in sorted({name for name, _ in seen} - {project["name"]}):
        print(f"{name}=={Version(distribution(name).version).public}")


if __name__ == "__main__":
    main(sys.argv[1])
