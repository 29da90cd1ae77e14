import pytest

import aforesaid
from aforesaid.core.manifest import SHIPPED, write_manifest
from aforesaid.systems import locate


def folder_of(system, tmp_path):
    write_manifest(tmp_path, system=system, name="mine-1", settings={})
    return tmp_path


@pytest.mark.parametrize(
    ("system", "model", "expected"),
    [
        (None, None, ("joint", "accurate")),
        ("joint", "fast", ("joint", "fast")),
        (None, "accurate", ("joint", "accurate")),
        ("wcs", None, ("wcs", "wcs")),
        ("ddr", None, ("ddr", "ddr")),
    ],
)
def test_names_lead_to_shipped_weights(system, model, expected):
    assert locate(system, model) == (expected[0], SHIPPED / expected[1])


def test_a_folder_names_its_own_system(tmp_path):
    assert locate(None, str(folder_of("m2m", tmp_path))) == ("m2m", tmp_path)
    with pytest.raises(aforesaid.UsageError, match="for m2m, not joint"):
        locate("joint", tmp_path)


def test_an_installation_without_its_weights_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(aforesaid.systems, "SHIPPED", tmp_path)
    with pytest.raises(aforesaid.ModelError, match="install aforesaid again"):
        aforesaid.load()


def test_a_folder_of_an_unknown_system_asks_for_an_upgrade(tmp_path):
    with pytest.raises(aforesaid.ModelError, match="upgrade"):
        aforesaid.load(model=folder_of("future", tmp_path))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"system": "best"}, "no system 'best'"),
        ({"system": "wcs", "model": "accurate"}, "wcs has no model"),
        ({"model": "fastest"}, "no such model"),
        ({"threads": 0}, "from 1 up"),
    ],
)
def test_options_that_make_no_sense_are_refused(options, words):
    with pytest.raises(aforesaid.AforesaidError, match=words):
        aforesaid.load(**options)
