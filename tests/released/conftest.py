"""Two promises: a program written for version 0.1.0 still runs, and what that version stored still loads.

These tests use only what the manual calls stable, and of the shipped models only what any weights must do. They are not
changed to fit new code, and neither is anything in fixtures/.
"""

import shutil
from pathlib import Path

import pytest

import aforesaid


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch) -> Path:
    """Work in a copy of the fixtures. The tiny models name their encoder by its path from there."""
    folder = shutil.copytree(Path(__file__).parent / "fixtures", tmp_path / "stored")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("AFORESAID_CACHE", str(tmp_path / "cache"))
    return folder


@pytest.fixture(scope="session")
def load():
    """`aforesaid.load`, which skips the test if a pretrained model is out of reach."""

    def load(system=None, model=None):
        try:
            return aforesaid.load(system, model)
        except aforesaid.ModelError as error:
            if model == "accurate" and "needs the network" in str(error):
                pytest.skip("needs the accurate model's encoder from the model hub")
            raise

    return load


@pytest.fixture(scope="session")
def as_stored():
    """JSON without the keys that `stored` lacks, since it may gain some. Confidences within `slack` count as equal."""

    def as_stored(now, stored, slack=0.0):
        if isinstance(now, dict) and isinstance(stored, dict):
            return {key: as_stored(now[key], stored[key], slack) for key in stored if key in now}
        if isinstance(now, list) and isinstance(stored, list) and len(now) == len(stored):
            return [as_stored(*pair, slack) for pair in zip(now, stored, strict=True)]
        return stored if isinstance(now, float) and isinstance(stored, float) and abs(now - stored) <= slack else now

    return as_stored
