"""Fitting the completion model's confidences to held-out follow-ups."""

from collections.abc import Iterable
from math import log
from pathlib import Path

from aforesaid.completion.completer import Completer
from aforesaid.completion.settings import Trust
from aforesaid.english.stems import stems_in
from aforesaid.training.calibration import Example, fitted
from aforesaid.training.completion.examples import follow_ups
from aforesaid.training.progress import report

_LEAST = 0.2  # well under any threshold in use


def fitted_trust(completer: Completer, paths: Iterable[Path]) -> Trust:
    """`completer` has the default `Trust`. An edit is right if the rewrite has over half of its content words."""
    examples: list[Example] = []
    for history, turn, rewrite in (each for path in paths for each in follow_ups(path)):
        completion = completer.complete(history, turn, _LEAST)
        for edit in completion.edits if completion else ():
            added = stems_in(edit.text) - stems_in(turn.text)
            is_right, odds = 2 * len(added & stems_in(rewrite)) > len(added), edit.confidence / (1 - edit.confidence)
            examples.append([({"bias": 1.0, "slope": log(odds)}, is_right), ({}, not is_right)])
    report(f"fitted the confidences to {len(examples):,} edits")
    return Trust(**fitted(examples, {"bias": 0.0, "slope": 1.0})) if examples else Trust()
