"""`evaluate` with the shipped model. Whatever that predicts, the figures must be those of `resolve`, then `score`."""

import json

import pytest

KEY = """#begin document (call); part 000
call 0 0 I - - - - - Ana * (0)
call 0 1 sent - - - - - Ana * -
call 0 2 the - - - - - Ana * (1
call 0 3 drone - - - - - Ana * 1)
call 0 4 . - - - - - Ana * -

call 0 0 Did - - - - - Ben * -
call 0 1 you - - - - - Ben * (0)
call 0 2 charge - - - - - Ben * -
call 0 3 it - - - - - Ben * (1)
call 0 4 ? - - - - - Ben * -

#end document
"""


@pytest.fixture
def key(tmp_path):
    path = tmp_path / "key.conll"
    path.write_text(KEY + KEY.replace("call", "other").replace("charge", "lose"))
    return path


@pytest.mark.parametrize("options", [[], ["--incremental"], ["--gold-mentions"], ["--min-confidence", "0.9"]])
def test_the_figures_are_those_of_resolve_then_score(run, key, options):
    report = json.loads(run("evaluate", key, "--json", *options).out)
    response = run("resolve", key, "--to", "conllua", *options).out
    scores = json.loads(run("score", key, "-", "--json", stdin=response).out)
    assert {name: report[name] for name in scores} == scores
    assert scores["identity"]["conll"] > 0
    assert len(report["documents"]) == 2


def test_the_pronoun_share_on_raw_text_with_a_page(run, key, tmp_path):
    outcome = run("evaluate", key, "--raw", "--html", tmp_path / "page.html")
    assert (outcome.code, outcome.err) == (0, "")
    assert "Pronouns right, 2 of 2" in outcome.out
    assert "charge" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_the_page_never_replaces_the_corpus(run, key):
    assert run("evaluate", key, "--html", key).refused("also an input")
