"""`aforesaid evaluate`: resolve a corpus and score it in one step."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from aforesaid import api
from aforesaid.cli import console, options
from aforesaid.cli.score import Json, NoSingletons, NoSplitAntecedents
from aforesaid.core.errors import InputError
from aforesaid.core.resolution import SCHEMA, Resolution
from aforesaid.corpora import read_split
from aforesaid.render.escaping import json_line, one_line, visible
from aforesaid.scoring.evaluation import blind, evaluate
from aforesaid.scoring.report import evaluation_tables


def command(
    corpora: Annotated[
        list[str],
        typer.Argument(metavar="CORPUS", help="Corpus files, folders, or splits such as codicrac/dev/light."),
    ],
    data: options.Data = None,
    system: options.System = None,
    model: options.Model = None,
    gold_mentions: options.GoldMentions = False,
    incremental: options.Incremental = False,
    min_confidence: options.MinConfidence = 0.0,
    threads: options.Threads = None,
    raw: Annotated[bool, typer.Option("--raw", help="Give the resolver text, not the corpus's words.")] = False,
    no_singletons: NoSingletons = False,
    no_split_antecedents: NoSplitAntecedents = False,
    calibration: Annotated[bool, typer.Option("--calibration", help="Add accuracy by band of confidence.")] = False,
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="Seeds the bootstrap.")] = 0,
    json: Json = False,
    html: Annotated[Path | None, typer.Option(metavar="PATH", help="Write a page that shows the mistakes.")] = None,
) -> None:
    """Resolve annotated corpora and score each, with figures by document and bootstrap intervals."""
    console.check_output(html, corpora)
    splits = [(name, _annotated(data, name)) for name in corpora]
    pipeline = api.load(system, model, threads)
    pipeline.check(given_mentions=gold_mentions, incremental=incremental, min_confidence=min_confidence)
    settings = {
        "gold_mentions": gold_mentions,
        "incremental": incremental,
        "min_confidence": min_confidence,
        "raw": raw,
        "no_singletons": no_singletons,
        "no_split_antecedents": no_split_antecedents,
    }
    all_responses: list[Resolution] = []
    for index, (name, keys) in enumerate(splits):
        responses = [
            pipeline.resolve(
                blind(key, raw=raw),
                mentions=[mention.span for mention in key.mentions] if gold_mentions else None,
                incremental=incremental,
                min_confidence=min_confidence,
            )
            for key in _with_progress(keys, name)
        ]
        all_responses += responses
        evaluation = evaluate(
            keys,
            responses,
            singletons=not no_singletons,
            split_antecedents=not no_split_antecedents,
            with_calibration=calibration,
            seed=seed,
        )
        if json:
            header = {"schema": SCHEMA, "corpus": name, "model": pipeline.name, "options": settings}
            console.emit(json_line(header | evaluation.to_dict()))
        else:
            chosen = [key.replace("_", " ") + ("" if on is True else f" {on}") for key, on in settings.items() if on]
            title = one_line(", ".join([f"{name}: {pipeline.name}", *chosen]))
            console.emit("\n" * bool(index) + f"{title}\n\n{visible(evaluation_tables(evaluation))}")
    if html:
        from aforesaid.render.html import comparison_html

        console.emit(comparison_html([key for _, keys in splits for key in keys], all_responses), html)


def _annotated(data: Path | None, name: str) -> list[Resolution]:
    keys = read_split(data or (Path("data") if Path("data").is_dir() else None), name)
    if not any(key.mentions for key in keys):
        raise InputError(f"{name}: it marks no mentions, so there is nothing to score; give an annotated corpus")
    return keys


def _with_progress(keys: Sequence[Resolution], name: str) -> Iterable[Resolution]:
    if not sys.stderr.isatty():
        return keys
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import track

    return track(keys, escape(one_line(name)), console=Console(stderr=True), transient=True)
