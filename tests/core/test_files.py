import json

import pytest

from aforesaid.core.errors import ModelError, UsageError
from aforesaid.core.files import replacing, write_text
from aforesaid.core.manifest import FORMAT, MANIFEST, read_manifest, write_manifest


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out.txt"
    write_text(path, "old")
    with pytest.raises(RuntimeError), replacing(path) as draft:
        draft.write_text("half")
        raise RuntimeError
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("out.txt", "old")]


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(UsageError, match="cannot write"):
        write_text(tmp_path / "absent" / "out.txt", "text")


def test_a_name_of_many_bytes_is_written(tmp_path):
    write_text(tmp_path / ("語" * 85), "text")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["text"]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "weights.bin").write_bytes(b"1234")
    write_manifest(tmp_path, system="joint", name="mine-1", settings={"width": 8})
    return tmp_path


def test_a_manifest_reads_back(folder):
    manifest = read_manifest(folder)
    assert (manifest.name, manifest.settings, list(manifest.files)) == ("mine-1", {"width": 8}, ["weights.bin"])


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("weights.bin", "123", "weights.bin is missing or damaged"),
        (MANIFEST, "{", "manifest.json is damaged"),
        (MANIFEST, json.dumps({"format": FORMAT + 1}), "upgrade aforesaid"),
    ],
)
def test_a_damaged_or_newer_folder_says_so(folder, name, content, words):
    (folder / name).write_text(content)
    with pytest.raises(ModelError, match=words):
        read_manifest(folder)
