"""`aforesaid score`: the shared task's metrics for one pair of files."""

import warnings
from typing import Annotated

import typer

from aforesaid import corpora, scoring, transcripts
from aforesaid.cli import console
from aforesaid.core.errors import InputError, UsageError
from aforesaid.core.resolution import Resolution
from aforesaid.render.escaping import json_line
from aforesaid.results import results_in
from aforesaid.scoring.report import scores_table

Json = Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")]
NoSingletons = Annotated[
    bool, typer.Option("--no-singletons", "--drop-singletons", help="Leave out entities that are mentioned only once.")
]
NoSplitAntecedents = Annotated[bool, typer.Option("--no-split-antecedents", help="Ignore the members of plurals.")]


def command(
    key: Annotated[str, typer.Argument(metavar="KEY", help="The gold file: CONLLUA, CorefUD, CoNLL-2012 or our JSON.")],
    response: Annotated[str, typer.Argument(metavar="RESPONSE", help="The file to score, in any of those formats.")],
    json: Json = False,
    no_singletons: NoSingletons = False,
    no_split_antecedents: NoSplitAntecedents = False,
    from_format: Annotated[
        str | None, typer.Option("--from", metavar="FORMAT", help="The format of both files, if detection fails.")
    ] = None,
) -> None:
    """Score a response against a key, as the official Universal Anaphora scorer does."""
    if key == response == "-":
        raise UsageError("the key and the response cannot both be standard input; name a file for one of them")
    keys, responses = _read(key, from_format), _read(response, from_format)
    with warnings.catch_warnings(record=True, action="always") as caught:  # so that a refusal is the only line
        try:
            scores = scoring.score(
                keys, responses, singletons=not no_singletons, split_antecedents=not no_split_antecedents
            )
        except InputError as error:
            raise InputError(f"{response}, document {error}") from error
    for warning in caught or ():
        console.warn(f"{response}: {warning.message}")
    console.emit(json_line(scores.to_dict()) if json else scores_table(scores))


def _read(path: str, format: str | None) -> list[Resolution]:
    source = transcripts.load_source(path)
    if format == "json" or (format is None and corpora.detect_format(source.text) is None):
        if results := results_in(source):
            return results
        raise InputError(f"{source.name}: it has no annotation; give CONLLUA, CorefUD, CoNLL-2012 or resolve's JSON")
    return corpora.parse_corpus(source.text, name=source.name, format=format)
