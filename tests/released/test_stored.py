"""Results, conversations, batches, model folders and recipes of version 0.1.0."""

import json
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest

import aforesaid

CALLS = ("calls/drone.txt", "calls/may/car.txt")
SLACK = 0.05  # int8 and bfloat16 arithmetic differ between processors

each_kind = pytest.mark.parametrize("kind", ["tuned", "frozen"])
needs_spacy_models = pytest.mark.skipif(
    not all(map(find_spec, ("en_core_web_trf", "en_core_web_lg"))),
    reason="needs spaCy's en_core_web_trf and en_core_web_lg",
)


def read_json(path):
    return json.loads(Path(path).read_bytes())


def test_a_result_reads_back_whole(run, as_stored):
    stored = read_json("result.json")
    assert stored["mentions"] and stored["deixis"] and stored["bridging"]
    assert as_stored(json.loads(run("convert", "result.json", "--to", "json").out), stored) == stored
    assert [turn.text for turn in aforesaid.read("result.json")[0].turns] == [turn["text"] for turn in stored["turns"]]
    assert json.loads(run("score", "result.json", "result.json", "--json").out)["identity"]["muc"]["f1"] == 100


@pytest.mark.parametrize(("saved_by", "model"), [("fast", None), ("fast", "fast"), ("accurate", "accurate")])
def test_a_conversation_goes_on_with_its_turns_ids_and_options(load, saved_by, model):
    updates = read_json(f"conversations/{saved_by}.updates.json")
    entities = [entity for update in updates for entity in update["entities"]]
    participants = {entity["speaker"]: entity["id"] for entity in entities if entity["speaker"]}
    last_mention = max(mention["id"] for update in updates for mention in update["mentions"])
    pipeline = load(model=model)
    live = pipeline.conversation(f"conversations/{saved_by}.json")

    for turn, speaker in enumerate(["Ana", "Ben", "Cara"], start=len(updates)):
        update = live.add(speaker, "I need a rest.")
        [own] = [mention for mention in update.mentions if mention.text == "I"]
        [entity] = [entity for entity in update.entities if entity.id == own.entity]
        assert (update.turn, entity.speaker, update.rewritten) == (turn, speaker, f"{speaker} needs a rest.")
        assert own.id > last_mention
        if speaker == "Cara":
            assert entity.id not in {each["id"] for each in entities}
        else:
            assert entity.id == participants[speaker]
        live = pipeline.conversation(live.to_dict())


def test_stream_goes_on_from_a_conversation(run):
    line = '{"speaker": "Ana", "text": "I need a rest."}\n'
    turns = [json.loads(run("stream", "--state", "conversations/fast.json", stdin=line).out)["turn"] for _ in range(2)]
    assert turns == [4, 5]


@each_kind
@pytest.mark.parametrize("way", ["whole", "incremental"])
def test_a_model_folder_gives_the_same_answers(as_stored, kind, way):
    pipeline, stored = aforesaid.load(model=f"models/{kind}"), read_json(f"answers/{kind}.json")[way]
    now = [pipeline.resolve(aforesaid.read(call)[0], incremental=way == "incremental").to_dict() for call in CALLS]
    assert as_stored(now, stored, SLACK) == stored


@each_kind
def test_a_model_folders_conversation_gives_the_same_update(as_stored, kind):
    stored = read_json(f"answers/{kind}.json")["update"]
    live = aforesaid.load(model=f"models/{kind}").conversation(read_json(f"conversations/{kind}.json"))
    assert as_stored(live.add("Ben", "Is it back? Who told you that?").to_dict(), stored, SLACK) == stored


def test_a_conversation_of_another_model_is_still_refused():
    with pytest.raises(aforesaid.InputError):
        aforesaid.load(model="models/tuned").conversation("conversations/frozen.json")


def stopped_batch(name):
    """The output folder of a run that did calls/drone.txt and was stopped."""
    output = shutil.copytree(f"batches/{name}", Path("out"), copy_function=shutil.copyfile)  # newer than the inputs
    settings = read_json(output / "_settings.json") | {"folder": str(Path("calls").resolve())}
    (output / "_settings.json").write_text(json.dumps(settings))
    return output


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("fast", ""),
        ("fast", "--model fast"),
        ("accurate", "--model accurate"),
        ("tuned", "--model models/tuned"),
        ("frozen", "--model models/frozen"),
        *(pytest.param(system, f"--system {system}", marks=needs_spacy_models) for system in ("wcs", "m2m", "ddr")),
    ],
)
def test_a_batch_keeps_its_results_and_does_the_rest(run, load, name, options):
    if name == "accurate":
        load(model=name)
    output = stopped_batch(name)
    finished = output / "drone.txt.jsonl"
    before = finished.read_bytes(), finished.stat().st_mtime_ns
    outcome = run("batch", "calls", "-o", output, "--workers", 1, *options.split())
    assert outcome.code == 0, outcome.err
    assert (finished.read_bytes(), finished.stat().st_mtime_ns) == before
    rest = read_json(output / "may" / "car.txt.jsonl")
    assert (rest["schema"], rest["id"], [turn["speaker"] for turn in rest["turns"]]) == (1, "car", ["Ana", "Ben"])


@pytest.mark.parametrize(
    ("name", "options"),
    [("tuned", "--model models/frozen"), ("wcs", "--model models/tuned"), ("fast", "--min-confidence 0.5")],
)
def test_a_batch_with_another_model_or_option_is_still_refused(run, name, options):
    assert run("batch", "calls", "-o", stopped_batch(name), *options.split()).refused()


@pytest.mark.parametrize("recipe", ["tuned", "frozen", "from-tuned", "from-frozen", "taught"])
def test_a_recipe_trains_a_model_that_knows_its_corpus(run, recipe):
    outcome = run("train", f"{recipe}.toml", "-o", "mine", "--data", ".", "--device", "cpu", "--threads", 1)
    assert (outcome.code, Path(outcome.out.strip()).resolve()) == (0, Path("mine").resolve()), outcome.err
    assert read_json("mine/manifest.json").keys() >= {"format", "system", "name", "settings", "files"}
    result = aforesaid.load(model="mine").resolve(aforesaid.read(CALLS[0])[0])
    entity = {mention.text: mention.entity for mention in result.mentions}
    assert result.model == f"joint/{recipe}-1"
    assert entity["it"] == entity["the drone"] != entity["The bridge"]
