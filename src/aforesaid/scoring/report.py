"""Scores as plain tables."""

from collections.abc import Iterator, Mapping, Sequence

from aforesaid.scoring.evaluation import Evaluation
from aforesaid.scoring.intervals import FIGURES, LEVEL
from aforesaid.scoring.scores import Scores

Row = Sequence[str]

_METRICS = {"muc": "MUC", "bcubed": "B-cubed", "ceafe": "CEAF-e", "ceafm": "CEAF-m", "lea": "LEA", "blanc": "BLANC"}
_LAYERS = {"identity": "Identity", "deixis": "Discourse deixis"}


def scores_table(scores: Scores) -> str:
    return _table(list(_score_rows(scores, {})))


def evaluation_tables(evaluation: Evaluation) -> str:
    intervals = {name: f"{each[0]:.1f} to {each[1]:.1f}" for name, each in evaluation.intervals.items() if each}
    rows = list(_score_rows(evaluation.scores, intervals))
    if (pronouns := evaluation.pronouns).total:
        label = f"Pronouns right, {pronouns.right} of {pronouns.total}"
        rows.append([label, "", "", f"{pronouns.share:.2f}", intervals.get("pronouns", "")])
    tables = [rows, list(_document_rows(evaluation))]
    if evaluation.calibration:
        tables.append(list(_calibration_rows(evaluation)))
    return "\n".join(map(_table, tables))


def _annotated(scores: Scores, figure: str) -> bool:
    """Whether the keys have this layer. Where they do not, a score of 0 would mislead."""
    return any(scores.totals[name].in_key for name in FIGURES[figure])


def _score_rows(scores: Scores, intervals: Mapping[str, str]) -> Iterator[Row]:
    def row(label: str, figures: Mapping[str, float], figure: str = "") -> Row:
        return [label, *(f"{figures[name]:.2f}" for name in ("recall", "precision", "f1")), intervals.get(figure, "")]

    figures = scores.to_dict()
    yield ["", "Recall", "Precision", "F1", f"{LEVEL}% interval" if intervals else ""]
    for layer, title in _LAYERS.items():
        if layer == "identity" or _annotated(scores, layer):
            yield [title]
            yield from (row(f"  {label}", figures[layer][metric]) for metric, label in _METRICS.items())
            yield ["  CoNLL", "", "", f"{figures[layer]['conll']:.2f}", intervals.get(layer, "")]
    if _annotated(scores, "bridging"):
        yield ["Bridging"]
        for measure, each in figures["bridging"].items():
            yield row(f"  {measure}", each, "bridging" if measure == "entity" else "")
    if _annotated(scores, "non_referring"):
        yield row("Non-referring", figures["non_referring"], "non_referring")
    yield row("Mention detection", figures["mentions"], "mentions")


def _document_rows(evaluation: Evaluation) -> Iterator[Row]:
    yield ["Document", "Identity", "Deixis", "Bridging", "Mentions", "Pronouns"]
    for (id, scores), pronouns in zip(evaluation.scores.by_document(), evaluation.pronouns_by_document, strict=True):
        figures = {
            "identity": scores.conll(),
            "deixis": scores.conll("deixis"),
            "bridging": 100 * scores.totals["bridging.entity"].f1,
            "mentions": 100 * scores.totals["identity.mentions"].f1,
        }
        cells = [f"{value:.2f}" if _annotated(scores, name) else "-" for name, value in figures.items()]
        yield [id, *cells, f"{pronouns.right}/{pronouns.total}"]


def _calibration_rows(evaluation: Evaluation) -> Iterator[Row]:
    yield ["Confidence band", "Answers", "Mean confidence", "Right"]
    for name, bands in (evaluation.calibration or {}).items():
        yield [name.replace("_", " ").capitalize(), "" if bands else "0"]
        for low, high, answers, confidence, accuracy in bands:
            yield [f"  {low:.2f} to {high:.2f}", str(answers), f"{confidence:.1f}", f"{accuracy:.1f}"]


def _table(rows: Sequence[Row]) -> str:
    widths = [max(len(row[column]) for row in rows if column < len(row)) for column in range(len(rows[0]))]
    lines = ("  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows)
    return "".join(f"{line.rstrip()}\n" for line in lines)
