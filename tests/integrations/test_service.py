"""Against a real `aforesaid serve` on loopback, and against uvicorn on a thread where a test holds the model."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager

import pytest

pytest.importorskip("fastapi")

import httpx
import uvicorn
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import aforesaid
from aforesaid.integrations.service import schemas
from aforesaid.integrations.service.app import create_app
from aforesaid.integrations.service.limits import Limits
from aforesaid.integrations.service.server import listen, url_of

TURNS = [{"speaker": "Ana", "text": "I sent the drone in."}, {"speaker": "Zoë", "text": "Is it back? 🚁"}]
BODY = {"id": "call", "turns": TURNS}
JSON = {"Content-Type": "application/json"}
TOKEN = {"Authorization": "Bearer open-sesame"}


@contextmanager
def serving(*options, **environment):
    """A client of a new server. Once it has stopped, `client.log` is all that it wrote after its first line."""
    command = [sys.executable, "-m", "aforesaid", "serve", "--port", "0", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=os.environ | environment, **pipes) as process:
        try:
            greeting = process.stdout.readline()
            url = re.search(r"http://127\.0\.0\.1:\d+", greeting)
            assert url, greeting
            with httpx.Client(base_url=url.group(), timeout=60, trust_env=False) as client:
                client.get("/healthz")
                yield client
            process.send_signal(signal.SIGINT)
            client.log = process.communicate(timeout=60)[0]
        finally:
            process.kill()


@contextmanager
def serving_here(resolver, limits):
    server = uvicorn.Server(uvicorn.Config(create_app(aforesaid.Pipeline(resolver), limits=limits), log_config=None))
    with listen("127.0.0.1", 0) as listener:
        url = url_of(listener)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


def live(client, query="", **options):
    return connect(f"ws://127.0.0.1:{client.base_url.port}/v1/live{query}", proxy=None, **options)


def exchange(conversation, message):
    conversation.send(message if isinstance(message, str | bytes) else json.dumps(message))
    return json.loads(conversation.recv(timeout=60))


def refused_with(client, query="", **options):
    with pytest.raises(InvalidStatus) as refusal, live(client, query, **options):
        pass
    return refusal.value.response.status_code


@pytest.fixture(scope="module")
def client():
    with serving() as client:
        yield client


@pytest.fixture(scope="module")
def guarded():
    with serving("--max-body-mb", "0.01", "--max-live", "1", AFORESAID_TOKEN="open-sesame") as client:
        yield client


@pytest.mark.parametrize(
    ("command", "query", "options"),
    [
        ("resolve", "", []),
        ("resolve", "?incremental=true&min_confidence=0.9", ["--incremental", "--min-confidence", "0.9"]),
        ("rewrite", "", []),
        ("rewrite", "?name_speakers=true", ["--name-speakers"]),
    ],
)
def test_answers_are_the_commands_json(client, run, command, query, options):
    expected = json.loads(run(command, "-", "--to", "json", *options, stdin=json.dumps(BODY)).out)
    answer = client.post(f"/v1/{command}{query}", json=BODY).json()
    assert answer == expected
    documented = schemas.Resolution if command == "resolve" else schemas.Rewrites
    assert documented.model_validate(answer).model_dump(mode="json", by_alias=True) == answer


def test_the_page_of_a_transcript(client, run, root):
    path = root / "examples" / "rescue.txt"
    answer = client.post("/v1/page?name=rescue.txt", content=path.read_bytes())
    assert answer.headers["content-type"].startswith("text/html")
    assert answer.text == run("resolve", path, "--to", "html").out
    for content in (b"", b"\0\1\2"):
        refused = client.post("/v1/page?name=notes.txt", content=content)
        assert refused.status_code == 422
        assert refused.json()["error"].startswith("notes.txt, line 1: " if content else "notes.txt: ")


def test_chat_messages_are_read_as_in_a_file(client, run):
    blocks = [{"type": "text", "text": "I sent the "}, {"type": "text", "text": "drone in."}]
    messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": blocks}]
    expected = json.loads(run("resolve", "-", "--to", "json", stdin=json.dumps({"id": 1, "messages": messages})).out)
    for key in ("messages", "turns"):
        assert client.post("/v1/resolve", json={"id": 1, key: messages}).json() == expected
    with live(client) as conversation:
        assert [exchange(conversation, message)["turn"] for message in messages] == [None, 0]


def test_a_doubt_comes_back_in_a_header_with_the_option_that_settles_it(client):
    content = "Ana: <b>Café</b>\nBen: <b>Yes</b>".encode()
    assert "/v1/page?format=text" in client.post("/v1/page", content=content).headers["Aforesaid-Warning"]
    assert "Aforesaid-Warning" not in client.post("/v1/page?format=text", content=content).headers


def test_health_home_and_docs_need_no_token(guarded):
    assert guarded.get("/healthz").json()["status"] == "ok"
    assert "v1/page" in guarded.get("/").text
    assert guarded.get("/docs").status_code == 200
    assert set(guarded.get("/openapi.json").json()["paths"]) == {"/v1/resolve", "/v1/rewrite", "/v1/page", "/healthz"}


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"turns": [',
        b"\xff\xfe\xfd",
        b"[]",
        b'{"turns": []}',
        b'{"turns": "secret"}',
        b'{"turns": [{"speaker": "secret"}]}',
        b'{"turns": [{"text": 5}]}',
        b'{"turns": [{"text": "secret", "start_time": NaN}]}',
        b'{"turns": [{"text": "secret"}], "min_confidence": 0.5}',
        pytest.param(b"[" * 100_000, id="too deep to parse"),
        pytest.param(b'{"turns": [{"text": "a"}], "x": ' + b"[" * 600 + b"]" * 600 + b"}", id="too deep to keep"),
    ],
)
def test_a_malformed_body_gets_422(client, content):
    answer = client.post("/v1/resolve", content=content, headers=JSON)
    assert (answer.status_code, list(answer.json())) == (422, ["schema", "error"])
    assert "secret" not in answer.text


@pytest.mark.parametrize("query", ["min_confidence=2", "min_confidence=nan", "incremntal=true"])
def test_a_bad_option_gets_422(client, query):
    assert client.post(f"/v1/resolve?{query}", json=BODY).status_code == 422
    assert refused_with(client, f"?{query}") == 422


@pytest.mark.parametrize("route", ["resolve", "rewrite", "page"])
def test_the_token_and_the_size_guard_every_route(guarded, route):
    path = f"/v1/{route}"
    for wrong in ({}, {"Authorization": "Bearer wrong"}, {"Authorization": "Basic open-sesame"}):
        assert guarded.post(path, json=BODY, headers=wrong).status_code == 401
    assert guarded.post(path, json=BODY, headers=TOKEN).status_code == 200
    assert guarded.post(path, content=b" " * 10_001, headers=TOKEN | JSON).status_code == 413
    chunks = (b" " * 4000 for _ in range(100))
    assert guarded.post(path, content=chunks, headers=TOKEN | JSON).status_code == 413


def test_a_live_conversation_is_the_stream_commands(client, run):
    lines = run("stream", stdin="".join(json.dumps(turn) + "\n" for turn in TURNS)).out.splitlines()
    with live(client) as conversation:
        first = exchange(conversation, TURNS[0])
        for bad in ("not json", "", b"\xff", {"speaker": "Ana"}, [1]):
            assert list(exchange(conversation, bad)) == ["schema", "error"]
        assert [first, exchange(conversation, TURNS[1])] == [json.loads(line) for line in lines]


def test_live_conversations_are_guarded_and_capped(guarded):
    assert refused_with(guarded) == 401
    with live(guarded, additional_headers=TOKEN) as conversation:
        assert exchange(conversation, TURNS[0])["turn"] == 0
        assert refused_with(guarded, additional_headers=TOKEN) == 503
        with pytest.raises(ConnectionClosed, match="1009"):
            exchange(conversation, {"text": "a" * 10_001})
    guarded.get("/healthz")
    with live(guarded, additional_headers=TOKEN) as conversation:
        assert exchange(conversation, TURNS[0])["turn"] == 0


def test_nothing_is_logged():
    with serving() as client:
        client.post("/v1/resolve", json=BODY)
        client.post("/v1/resolve", json={"turns": "secret"})
        client.post("/v1/page?name=secret.txt", content=b"<b>secret</b>")
        with live(client) as conversation:
            exchange(conversation, "secret")
            conversation.send(json.dumps(TURNS[0]))
    assert client.log == ""


def test_a_full_queue_gets_503_while_health_still_answers(matcher, monkeypatch):
    release = threading.Event()
    resolve = matcher.resolve
    monkeypatch.setattr(matcher, "resolve", lambda *given, **options: release.wait(60) and resolve(*given, **options))
    with serving_here(matcher, Limits(workers=1, queue=1)) as client, ThreadPoolExecutor(3) as pool:
        answers = as_completed([pool.submit(client.post, "/v1/resolve", json=BODY) for _ in range(3)])
        try:
            turned_away = next(answers).result()
            assert (turned_away.status_code, turned_away.headers["retry-after"]) == (503, "1")
            assert client.post("/v1/page", content=b"Hello").status_code == 503
            assert client.get("/healthz").status_code == 200
        finally:
            release.set()
        assert [answer.result().status_code for answer in answers] == [200, 200]
        assert client.post("/v1/resolve", json=BODY).status_code == 200


def test_a_bug_is_logged_without_the_transcript(matcher, monkeypatch, caplog):
    monkeypatch.setattr(matcher, "resolve", lambda dialogue, **_: {}[dialogue.turns[0].text])
    with serving_here(matcher, Limits()) as client:
        assert client.post("/v1/resolve", json=BODY).status_code == 500
    assert "KeyError" in caplog.text
    assert "drone" not in caplog.text


def test_a_port_in_use_is_one_line(run, matcher):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert run("serve", "--port", taken.getsockname()[1]).refused("cannot listen", "--port")


def test_the_examples_in_the_docs(client, examples, shell, run_examples, root):
    address = ("127.0.0.1:8000", f"127.0.0.1:{client.base_url.port}")
    rewrite, page = (shell(block.replace(*address), root) for block in examples("http.md", "bash"))
    assert json.loads(rewrite)["turns"][-1]["rewritten"] == "Is the drone back?"
    assert "Rivera" in page
    run_examples("http.md", address)
