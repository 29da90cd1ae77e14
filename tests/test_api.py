import dataclasses
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import aforesaid
from aforesaid.core.assembly import assemble

PAIRS = [("Ana", "I sent the drone in."), ("Ben", "Is it back?")]


def chains(result):
    return [[result.mentions[id].text for id in entity.mentions] for entity in result.entities]


@pytest.mark.parametrize(
    "source",
    [
        PAIRS,
        iter(PAIRS),
        [{"role": speaker, "content": text} for speaker, text in PAIRS],
        "Ana: I sent the drone in.\nBen: Is it back?",
        aforesaid.Dialogue("call", tuple(aforesaid.Turn(*pair) for pair in PAIRS)),
    ],
)
def test_resolve_takes_each_form_of_a_dialogue(source):
    result = aforesaid.resolve(source)
    assert [(turn.speaker, turn.text) for turn in result.turns] == PAIRS
    assert ["the drone", "it"] in chains(result)
    assert result.model.startswith("joint/accurate")


def test_a_result_is_frozen(matcher):
    with pytest.raises(dataclasses.FrozenInstanceError):
        aforesaid.load().resolve(PAIRS).mentions = ()


def test_a_file_name_is_refused_with_a_pointer_to_read(root):
    for name in ("call.vtt", root / "examples" / "rescue.txt"):
        with pytest.raises(aforesaid.InputError, match=r"aforesaid\.read"):
            aforesaid.resolve(name)


def test_read_renames_speakers(root):
    [dialogue] = aforesaid.read(root / "examples" / "rescue.txt", speakers={"Rivera": "Team Two"})
    assert (dialogue.id, dialogue.speakers) == ("rescue", ("Command", "Team Two"))


def test_rewrite_takes_a_dialogue_or_its_resolution():
    assert aforesaid.rewrite(PAIRS)[-1].rewritten == "Is the drone back?"
    assert aforesaid.rewrite(aforesaid.resolve(PAIRS)) == aforesaid.rewrite(PAIRS)


def test_incremental_finds_the_mentions_of_a_live_conversation(pipeline):
    live = pipeline.conversation()
    heard = [mention.span for pair in PAIRS for mention in live.add(*pair).mentions]
    result = pipeline.resolve(PAIRS, incremental=True)
    assert sorted(mention.span for mention in result.mentions) == sorted(heard)
    assert ["the drone", "it"] in chains(result)


def test_threads_share_a_pipeline_without_changing_its_answers(pipeline, root):
    dialogues = [PAIRS, aforesaid.read(root / "examples" / "rescue.txt")[0]] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(pipeline.resolve, dialogues)) == [pipeline.resolve(each) for each in dialogues]


def test_given_mentions_reach_the_resolver_in_text_order_and_once_each(matcher):
    aforesaid.load().resolve(PAIRS, mentions=[(1, 3, 5), (0, 7, 10), (0, 7, np.int64(16)), (1, 3, 5)])
    assert matcher.calls[0][1] == [(0, 7, 16), (0, 7, 10), (1, 3, 5)]


@pytest.mark.parametrize("mention", [(2, 0, 1), (-1, 0, 1), (0, 3, 3), (1, 0, 99), (0, 1), "it"])
def test_a_mention_outside_the_text_is_refused(matcher, mention):
    with pytest.raises(aforesaid.UsageError, match="the mention"):
        aforesaid.load().resolve(PAIRS, mentions=[mention])


def test_min_confidence_undoes_doubtful_links(matcher):
    resolver = aforesaid.load()
    assert chains(resolver.resolve("go go", min_confidence=0.5)) == [["go", "go"]]
    assert chains(resolver.resolve("go go", min_confidence=0.7)) == [["go"], ["go"]]


def test_min_confidence_holds_for_every_relation(matcher, monkeypatch):
    dialogue = aforesaid.Dialogue("call", (aforesaid.Turn("Ana", "it Rex they that lid it"),))
    words = list(re.finditer(r"\w+", dialogue.turns[0].text))
    mentions = [
        aforesaid.Mention(id, 0, *word.span(), word.group(), "expletive" if entity is None else "referring", entity, p)
        for id, (word, entity, p) in enumerate(zip(words, (0, 0, 1, 2, 3, None), (1, 0.6, 0.6, 1, 1, 0.6), strict=True))
    ]
    full = assemble(
        dialogue,
        mentions,
        entities=[aforesaid.Entity(0, "Rex"), aforesaid.Entity(1, "they", members=(0, 3))],
        deixis=[aforesaid.Deixis(3, (aforesaid.Segment(0, 0, 2, "it"),), 0.6)],
        bridging=[aforesaid.Bridge(4, 1, None, 0.6)],
    )
    monkeypatch.setattr(matcher, "resolve", lambda *_, **__: full)
    assert aforesaid.load().resolve(dialogue, min_confidence=0.6) == full
    sure = aforesaid.load().resolve(dialogue, min_confidence=0.7)
    assert [(entity.name, entity.members) for entity in sure.entities] == [(word.group(), ()) for word in words[:5]]
    assert (len(sure.mentions), sure.deixis, sure.bridging) == (5, (), ())


@pytest.mark.parametrize("value", [-0.1, 1.5, float("nan"), "high"])
def test_min_confidence_must_be_a_probability(matcher, value):
    with pytest.raises(aforesaid.UsageError, match="from 0 to 1"):
        aforesaid.load().resolve(PAIRS, min_confidence=value)


def test_a_system_for_whole_dialogues_refuses_to_go_turn_by_turn(matcher):
    resolver = aforesaid.load()
    with pytest.raises(aforesaid.UsageError, match="whole dialogues"):
        resolver.conversation()
    with pytest.raises(aforesaid.UsageError, match="whole dialogues"):
        resolver.resolve(PAIRS, incremental=True)


def loaded_by(code):
    script = f"import sys, aforesaid; {code}; print(*sys.modules, file=sys.stderr)"
    return set(
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stderr.split()
    )


def test_importing_the_package_loads_nothing_heavy():
    assert not loaded_by("pass") & {"numpy", "onnxruntime", "typer", "rich"}


def test_help_loads_no_model_and_no_extra():
    assert not loaded_by("import aforesaid.cli; aforesaid.cli.main([])") & {
        "onnxruntime",
        "scipy",
        "torch",
        "fastapi",
        "ray",
    }


def test_a_first_answer_loads_only_what_it_needs():
    loaded = loaded_by("aforesaid.rewrite('Tom called. He is late.')")
    assert "onnxruntime" in loaded
    assert not loaded & {"torch", "transformers", "spacy", "docx", "typer"}


def test_a_first_answer_of_the_fast_model_needs_no_scipy_either():
    loaded = loaded_by("aforesaid.rewrite(aforesaid.load(model='fast').resolve('Tom called. He is late.'))")
    assert "onnxruntime" in loaded
    assert not loaded & {"torch", "transformers", "spacy", "scipy", "docx", "typer"}


def test_telemetry_is_off_before_onnx_runtime_can_load(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    assert "onnxruntime" not in loaded_by("import os; assert os.environ['ORT_DISABLE_TELEMETRY'] == '1'")


def test_the_docs_list_every_public_name(root):
    words = set(re.findall(r"`(?:aforesaid\.)?(\w+)", (root / "docs" / "api.md").read_text(encoding="utf-8")))
    assert {getattr(aforesaid, name).__name__ for name in aforesaid.__all__} <= words


def test_the_examples_in_the_docs(run_examples):
    run_examples("api.md")


def test_the_example_in_the_readme(run_examples):
    run_examples("../README.md")
