"""A program that uses every name, parameter and field of version 0.1.0's Python API."""

import json
from pathlib import Path

import pytest

import aforesaid

TURNS = [("Ana", "I sent the drone in."), ("Ben", "Is it back?")]
REWRITING = {"name_speakers": True, "gloss_deixis": True, "gloss_bridging": True, "min_confidence": 0.5}
FIELDS = {
    aforesaid.Dialogue: "id turns meta speakers",
    aforesaid.Turn: "speaker text start_time end_time meta",
    aforesaid.Resolution: "dialogue id turns meta model mentions entities deixis bridging",
    aforesaid.Mention: "id turn start end text kind entity confidence span",
    aforesaid.Entity: "id name type speaker mentions members",
    aforesaid.Deixis: "mention antecedent confidence",
    aforesaid.Segment: "turn start end text",
    aforesaid.Bridge: "mention anchor relation confidence",
    aforesaid.Span: "turn start end",
    aforesaid.RewrittenTurn: "speaker text rewritten edits",
    aforesaid.Edit: "start end text entity",
    aforesaid.Update: "turn mentions entities deixis bridging merges rewritten",
    aforesaid.Merge: "source into",
}


def test_the_types_have_their_fields_and_are_frozen():
    tiny = aforesaid.load(model="models/tuned")
    drone, car = (tiny.resolve(aforesaid.read(call)[0]) for call in ("calls/drone.txt", "calls/may/car.txt"))
    rewritten = aforesaid.rewrite(drone)[-1]
    values = [
        *(drone, drone.dialogue, drone.turns[0], drone.mentions[0], drone.mentions[0].span, drone.entities[0]),
        *(drone.deixis[0], drone.deixis[0].antecedent[0], car.bridging[0], rewritten, rewritten.edits[0]),
        *(tiny.conversation().add(*TURNS[0]), aforesaid.Merge(source=2, into=1)),
    ]
    assert {type(value) for value in values} == FIELDS.keys()
    for value in values:
        fields = FIELDS[type(value)].split()
        assert [field for field in fields if not hasattr(value, field)] == []
        with pytest.raises(AttributeError):
            setattr(value, fields[0], None)


@pytest.mark.parametrize(
    "source",
    [
        TURNS,
        [{"speaker": speaker, "text": text} for speaker, text in TURNS],
        [{"role": speaker, "content": text} for speaker, text in TURNS],
        "Ana: I sent the drone in.\nBen: Is it back?",
        aforesaid.Dialogue(id="call", turns=tuple(aforesaid.Turn(speaker=who, text=text) for who, text in TURNS)),
    ],
    ids=["pairs", "turns", "messages", "string", "dialogue"],
)
def test_resolve_takes_every_source(source):
    result = aforesaid.resolve(source=source, incremental=False, min_confidence=0.0)
    assert [(turn.speaker, turn.text) for turn in result.turns] == TURNS
    assert result.mentions
    for id, mention in enumerate(result.mentions):
        assert (mention.id, mention.text) == (id, result.turns[mention.turn].text[mention.start : mention.end])
        assert mention.entity is None or id in result.entities[mention.entity].mentions


def test_a_pipeline():
    pipeline = aforesaid.load(system="joint", model="fast", threads=1)
    spans = [(0, 7, 16), (1, 3, 5)]
    given = pipeline.resolve(source=TURNS, mentions=spans)
    assert isinstance(pipeline, aforesaid.Pipeline)
    assert given.model == pipeline.name and pipeline.name.startswith("joint/")
    assert [tuple(mention.span) for mention in given.mentions] == spans
    result = pipeline.resolve(TURNS, incremental=True, min_confidence=0.3).to_dict()
    assert result.keys() >= json.loads(Path("result.json").read_bytes()).keys()
    assert result["schema"] == 1


def test_rewrite_and_show():
    assert aforesaid.rewrite(source=TURNS)[-1].rewritten == "Is the drone back?"
    first = aforesaid.rewrite(aforesaid.resolve(TURNS), **REWRITING)[0].to_dict()
    assert (first["speaker"], first["text"], first["rewritten"]) == (*TURNS[0], "Ana sent the drone in.")
    assert first["edits"][0].keys() >= {"start", "end", "text", "entity"}
    assert "drone" in aforesaid.show(source=TURNS).html


def test_read():
    Path("table.dat").write_text("call,who,said\n1,spk_0,Hello.\n2,spk_1,Good night.\n")
    columns = {"speaker_column": "who", "text_column": "said", "id_column": "call"}
    dialogues = aforesaid.read(path="table.dat", format="csv", speakers={"spk_0": "Agent"}, **columns)
    assert [(each.speakers, each.turns[0].text) for each in dialogues] == [
        (("Agent",), "Hello."),
        (("spk_1",), "Good night."),
    ]


def test_a_conversation(pipeline):
    live = pipeline.conversation(state=None, **REWRITING)
    live.add(speaker="Ana", text="I sent the drone in.", start_time=0.0, end_time=1.5)
    live.save(path="saved.json")
    updates = [each.add(*TURNS[1]) for each in map(pipeline.conversation, ("saved.json", live.to_dict()))]
    assert isinstance(live, aforesaid.Conversation)
    assert updates == [live.add(*TURNS[1])] * 2
    assert updates[0].to_dict().keys() >= {"schema", *FIELDS[aforesaid.Update].split()}


def test_the_errors():
    for error, call in [
        (aforesaid.InputError, lambda: aforesaid.read("absent.txt")),
        (aforesaid.UsageError, lambda: aforesaid.load(system="absent")),
        (aforesaid.ModelError, lambda: aforesaid.load(model="calls")),
    ]:
        with pytest.raises(error) as raised:
            call()
        assert isinstance(raised.value, aforesaid.AforesaidError)
    assert issubclass(aforesaid.InputError, ValueError) and issubclass(aforesaid.UsageError, ValueError)
    assert {ImportError, aforesaid.AforesaidError} <= set(aforesaid.MissingDependencyError.__mro__)


def test_the_spacy_component():
    nlp = pytest.importorskip("spacy").blank("en")
    nlp.add_pipe("aforesaid", config={"system": "joint", "model": "fast", "threads": 1, "min_confidence": 0.1})
    doc = nlp.make_doc("I sent the drone in. Is it back?")
    doc.spans["turns"] = [doc.char_span(0, 20, label="Ana"), doc.char_span(21, 32, label="Ben")]
    doc = nlp(doc)
    assert [span.text for span in doc.spans["coref_clusters_1"]] == ["the drone", "it"]
    assert doc.spans["coref_clusters_1"].attrs.keys() >= {"name", "type", "speaker"}
    assert doc._.resolved_text == "I sent the drone in. Is the drone back?"


def test_the_service_can_be_mounted(pipeline):
    testing = pytest.importorskip("fastapi.testclient")
    from aforesaid.integrations.service.app import create_app

    client = testing.TestClient(create_app(pipeline, token="secret"))
    body = {"id": "call", "turns": [{"speaker": speaker, "text": text} for speaker, text in TURNS]}
    assert client.post("/v1/resolve", json=body).status_code == 401
    client.headers["Authorization"] = "Bearer secret"
    assert client.post("/v1/resolve?min_confidence=0.1&incremental=true", json=body).json()["id"] == "call"
    rewritten = client.post("/v1/rewrite", params=REWRITING, json=body).json()
    assert rewritten["turns"][0]["rewritten"] == "Ana sent the drone in."
    assert "drone" in client.post("/v1/page?name=call.txt", content=Path("calls/drone.txt").read_bytes()).text
    assert client.post("/v1/resolve", json={}).json().keys() >= {"schema", "error"}
    assert [client.get(route).status_code for route in ("/docs", "/openapi.json")] == [200, 200]
    with client.websocket_connect("/v1/live?name_speakers=true") as live:
        live.send_json(body["turns"][0])
        assert live.receive_json()["rewritten"] == "Ana sent the drone in."
