"""Remakes tradeoff.svg from the tables in accuracy.md and speed.md. Needs matplotlib."""

import re
from pathlib import Path
from statistics import fmean

from matplotlib import pyplot

HERE = Path(__file__).resolve().parent
SYSTEMS = ("fast", "accurate", "wcs", "m2m")


def figures(page: str, system: str) -> list[float]:
    """The number that opens each cell of the page's first row for a system."""
    row = re.search(rf"^\| `?{system}`? \|(.*)\|$", (HERE.parent / page).read_text(encoding="utf-8"), re.MULTILINE)
    return [float(cell.split()[0].replace(",", "")) for cell in row[1].split("|") if cell.strip()]


def main() -> None:
    pyplot.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "aforesaid", "font.family": "sans-serif"}
    figure, axes = pyplot.subplots(figsize=(6.4, 3.6), layout="constrained")
    for system in SYSTEMS:
        point = figures("speed.md", system)[2], fmean(figures("accuracy.md", system)[:3])
        axes.scatter(*point, color="#1f5fa8")
        axes.annotate(system, point, xytext=(0, -14 if system == "m2m" else 7), textcoords="offset points", ha="center")
    baseline = figures("speed.md", "baseline")[2]
    axes.axvline(baseline, color="grey", linestyle=":")
    axes.text(baseline * 1.05, 0.03, "F-coref's encoder alone", color="grey", transform=axes.get_xaxis_transform())
    axes.set(xscale="log", xlabel="Words a second, start-up included", ylabel="CoNLL F1, mean of three test sets")
    axes.margins(0.15)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(HERE / "tradeoff.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
