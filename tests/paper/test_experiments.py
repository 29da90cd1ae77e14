"""benchmarks/paper.py, on the tiny models."""

import runpy
from pathlib import Path

import pytest


@pytest.fixture
def table(tiny, trained, tmp_path, capsys):
    """Runs an experiment where every split is the tiny corpus, and returns our figure in each row's last cell."""
    for split in ("train", "dev", "test"):
        (tmp_path / "codicrac" / split).mkdir(parents=True)
        for corpus in ("light", "persuasion", "ami"):
            text = (tiny / "corpus.conllua").read_text().replace("newdoc id = ", f"newdoc id = {split}-")
            (tmp_path / "codicrac" / split / f"{corpus}.conllua").write_text(text)
    (tmp_path / "corpus.conllua").write_text(text)
    main = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "paper.py"))["main"]

    def table(experiment, system, *options):
        main([experiment, "--data", str(tmp_path), "--model", str(trained(system)), *options])
        return [float(row.split("|")[-2].split()[0]) for row in capsys.readouterr().out.splitlines()[2:]]

    return table


def test_the_taggers_table(table):
    outside, begin, inside = table("table-2", "m2m")
    assert min(outside, begin) > 0.9
    assert inside == 0  # the tiny corpus has no mention of two words


@pytest.mark.parametrize(
    ("experiment", "system", "rows"),
    [("table-3", "ddr", 8), ("mention-detection", "wcs", 1), ("gold-mentions", "wcs", 2)],
)
def test_the_tables_of_trained_systems(table, experiment, system, rows):
    figures = table(experiment, system)
    assert len(figures) == rows
    assert min(figures[-4:]) > 85  # without its rules, DDR takes in the "oh" before the antecedent


def test_the_table_of_embeddings(table, tmp_path):
    figures = table("table-4", "wcs", "--epochs", "1", "--checkpoints", str(tmp_path / "runs"))
    assert len(figures) == 10
    assert len(set(figures)) > 1


def test_a_model_of_another_system_is_refused(table, capsys):
    with pytest.raises(SystemExit, match="2"):
        table("table-3", "wcs")
    assert "not ddr" in capsys.readouterr().err
