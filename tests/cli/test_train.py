from pathlib import Path
from types import SimpleNamespace

import pytest

from aforesaid import systems


@pytest.mark.parametrize("system", ["joint", "wcs"])
def test_the_recipe_chooses_the_trainer(run, tmp_path, monkeypatch, system):
    recipe = tmp_path / "recipe.toml"
    recipe.write_text(f'system = "{system}"')
    calls = []

    def trainer_of(name):
        return SimpleNamespace(train=lambda path, **options: calls.append((name, path, options)) or options["output"])

    monkeypatch.setattr(systems, "trainer_of", trainer_of)
    assert run("train", recipe, "--data", "corpora", "-o", "mine", "--threads", 1) == (0, "mine\n", "")
    assert calls == [(system, recipe, {"data": Path("corpora"), "output": Path("mine"), "device": None, "threads": 1})]


@pytest.mark.parametrize("system", systems.PACKAGES)
def test_every_system_has_a_trainer(system):
    assert callable(systems.trainer_of(system).train)


@pytest.mark.parametrize(
    ("content", "words"),
    [(None, "cannot read"), (b"system = ", "not TOML"), (b"\xff\xfe", "not TOML"), (b"epochs = 3", "joint, wcs")],
)
def test_a_bad_recipe_is_one_line(run, tmp_path, content, words):
    recipe = tmp_path / "recipe.toml"
    if content is not None:
        recipe.write_bytes(content)
    assert run("train", recipe).refused("recipe.toml", words)
