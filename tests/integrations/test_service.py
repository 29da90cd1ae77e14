"""Against a real `aforesaid serve` on loopback, and against uvicorn on a thread where a test holds the model."""

import io
import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager

import jsonschema
import pytest

pytest.importorskip("fastapi")

import httpx
import uvicorn
from fastapi import FastAPI
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import aforesaid
from aforesaid.core.stopping import checkpoint
from aforesaid.integrations.service import schemas
from aforesaid.integrations.service.app import create_app
from aforesaid.integrations.service.limits import SHORT_BYTES, Limits
from aforesaid.integrations.service.server import listen, url_of

TURNS = [{"speaker": "Ana", "text": "I sent the drone in."}, {"speaker": "Zoë", "text": "Is it back? 🚁"}]
BODY = {"id": "call", "turns": TURNS}
FAST = ("--model", "fast")
ENDLESS = {"turns": [{"text": "endless " * SHORT_BYTES}]}
JSON = {"Content-Type": "application/json"}
TOKEN = {"Authorization": "Bearer open-sesame"}


@contextmanager
def serving(*options, **environment):
    """A client of a new server. Once it has stopped, `client.log` is all that it wrote after its first line."""
    command = [sys.executable, "-m", "aforesaid", "serve", "--port", "0", *FAST, *options]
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
def serving_here(resolver, limits, *, token=None, prefix=None):
    app = service = create_app(aforesaid.Pipeline(resolver), token=token, limits=limits)
    if prefix:
        app = FastAPI()
        app.mount(prefix, service)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None))
    with listen("127.0.0.1", 0) as listener:
        url = url_of(listener) + (prefix or "")
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                client.workers = service.state.workers
                yield client
        finally:
            server.should_exit = True
            thread.join()


def live(client, query="", **options):
    return connect(f"ws://127.0.0.1:{client.base_url.port}{client.base_url.path}v1/live{query}", proxy=None, **options)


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
    expected = json.loads(run(command, "-", *FAST, "--to", "json", *options, stdin=json.dumps(BODY)).out)
    answer = client.post(f"/v1/{command}{query}", json=BODY).json()
    assert answer == expected
    if command == "resolve":
        documented = client.get("/openapi.json").json()["paths"]["/v1/resolve"]["post"]["responses"]["200"]
        jsonschema.validate(answer, schema := documented["content"]["application/json"]["schema"])
        assert schema["properties"].keys() == answer.keys()
    else:
        assert schemas.Rewrites.model_validate(answer).model_dump(mode="json", by_alias=True) == answer


def test_a_roster_in_the_body_or_in_the_address(client):
    roster, turns = {"Medic": ["Doc"]}, [{"speaker": "Command", "text": "Doc, this is Command. Where are you?"}]
    query = {"roster": json.dumps(roster)}
    in_body = client.post("/v1/resolve", json={"turns": turns, "roster": roster}).json()
    assert in_body["addressees"] == [["Medic"]]
    assert client.post("/v1/resolve", params=query, json={"turns": turns}).json() == in_body
    rewritten = client.post("/v1/rewrite?name_speakers=true", json={"turns": turns, "roster": roster}).json()
    assert rewritten["turns"][0]["rewritten"].endswith("Where is Medic?")
    with live(client, f"?{httpx.QueryParams(query)}") as conversation:
        assert exchange(conversation, turns[0])["addressees"] == ["Medic"]
    for params, given in ((query, roster), ({"roster": "{"}, None), ({}, {"Medic": "Doc"}), ({}, {"": []})):
        refusal = client.post("/v1/resolve", params=params, json={"turns": turns, "roster": given})
        assert (refusal.status_code, "roster" in refusal.json()["error"]) == (422, True)
    assert refused_with(client, "?roster=3") == 422


def test_the_page_of_a_transcript(client, run, root):
    path = root / "examples" / "rescue.txt"
    answer = client.post("/v1/page?name=rescue.txt", content=path.read_bytes())
    assert answer.headers["content-type"].startswith("text/html")
    assert answer.text == run("resolve", path, *FAST, "--to", "html").out
    for content in (b"", b"\0\1\2"):
        refused = client.post("/v1/page?name=notes.txt", content=content)
        assert refused.status_code == 422
        assert refused.json()["error"].startswith("notes.txt, line 1: " if content else "notes.txt: ")


def test_the_page_of_a_saved_result_as_annotated(client):
    saved = client.post("/v1/resolve", json=BODY).json() | {"model": "mine"}
    assert '"model": "mine"' in client.post("/v1/page?as_annotated=true", json=saved).text
    assert '"model": "mine"' not in client.post("/v1/page", json=saved).text


def test_chat_messages_are_read_as_in_a_file(client, run):
    blocks = [{"type": "text", "text": "I sent the "}, {"type": "text", "text": "drone in."}]
    messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": blocks}]
    dialogue = json.dumps({"id": 1, "messages": messages})
    expected = json.loads(run("resolve", "-", *FAST, "--to", "json", stdin=dialogue).out)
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
    for link in re.findall(r'(?:src|href)="(.*?)"', guarded.get("/docs").text):
        assert link.startswith("/docs/") and guarded.get(link).status_code == 200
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


@pytest.mark.parametrize("route", ["resolve", "rewrite", "page", "page/data", "page/edits"])
def test_the_token_and_the_size_guard_every_route(guarded, route):
    path = f"/v1/{route}"
    for wrong in ({}, {"Authorization": "Bearer wrong"}, {"Authorization": "Basic open-sesame"}):
        assert guarded.post(path, json=BODY, headers=wrong).status_code == 401
    assert guarded.post(path, json=BODY, headers=TOKEN).status_code == 200
    assert guarded.post(path, content=b" " * 10_001, headers=TOKEN | JSON).status_code == 413
    chunks = (b" " * 4000 for _ in range(100))
    assert guarded.post(path, content=chunks, headers=TOKEN | JSON).status_code == 413


def test_a_live_conversation_is_the_stream_commands(client, run):
    lines = run("stream", *FAST, stdin="".join(json.dumps(turn) + "\n" for turn in TURNS)).out.splitlines()
    with live(client) as conversation:
        first = exchange(conversation, TURNS[0])
        for bad in ("not json", "", b"\xff", {"speaker": "Ana"}, [1]):
            assert list(exchange(conversation, bad)) == ["schema", "error"]
        assert [first, exchange(conversation, TURNS[1])] == [json.loads(line) for line in lines]


def test_live_conversations_are_guarded_and_capped(guarded):
    assert refused_with(guarded) == refused_with(guarded, subprotocols=["aforesaid", "bearer.00"]) == 401
    with live(guarded, additional_headers=TOKEN) as conversation:
        assert exchange(conversation, TURNS[0])["turn"] == 0
        assert refused_with(guarded, additional_headers=TOKEN) == 503
        with pytest.raises(ConnectionClosed, match="1009"):
            exchange(conversation, {"text": "a" * 10_001})
    guarded.get("/healthz")
    with live(guarded, subprotocols=["aforesaid", f"bearer.{b'open-sesame'.hex()}"]) as conversation:
        assert (conversation.subprotocol, exchange(conversation, TURNS[0])["turn"]) == ("aforesaid", 0)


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


class Endless:
    """A resolver that works on a text that opens with "endless" until it is stopped, and answers others at once."""

    name = fingerprint = "endless"

    def __init__(self):
        self.begun, self.over = 0, threading.Event()

    def add(self, turn):
        if turn.text.startswith("endless"):
            self.begun += 1
            while not self.over.wait(0.005):
                checkpoint()
        return aforesaid.Update(0)

    def resolve(self, dialogue, *, mentions=None):
        self.add(dialogue.turns[0])
        return aforesaid.Resolution(dialogue)

    def follow(self, *_, **__):
        return self


@pytest.fixture
def endless():
    resolver = Endless()
    yield resolver
    resolver.over.set()


def until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never came true")


def posted(port, body, missing=0):
    """The connection of a client that has sent its request, but for the last `missing` bytes."""
    content = json.dumps(body)
    head = f"Host: 127.0.0.1\r\nContent-Type: application/json\r\nContent-Length: {len(content) + missing}"
    connection = socket.create_connection(("127.0.0.1", port), timeout=120)
    connection.sendall(f"POST /v1/resolve HTTP/1.1\r\n{head}\r\n\r\n{content}".encode())
    return connection


def test_long_requests_hold_up_no_short_ones_and_stop_when_their_clients_leave(endless):
    with serving_here(endless, Limits(workers=1, queue=1)) as client:
        with posted(client.base_url.port, ENDLESS):
            until(lambda: endless.begun)
            with posted(client.base_url.port, ENDLESS):
                until(lambda: client.workers.unfinished == 2)
                assert client.post("/v1/resolve", json=ENDLESS).status_code == 503
                assert client.post("/v1/resolve", json=BODY).status_code == 200
                with live(client) as conversation:
                    assert exchange(conversation, TURNS[0])["turn"] == 0
            until(lambda: client.workers.unfinished == 1)
        until(lambda: client.workers.unfinished == 0)
        assert endless.begun == 1


def test_a_live_turn_stops_when_its_client_leaves(endless):
    with serving_here(endless, Limits()) as client:
        with live(client) as conversation:
            conversation.send('{"text": "endless"}')
            until(lambda: endless.begun)
        until(lambda: client.workers.unfinished == 0)


def test_live_turns_that_are_sent_together_are_answered_in_order(client):
    with live(client) as conversation:
        for turn in TURNS * 2:
            conversation.send(json.dumps(turn))
        assert [json.loads(conversation.recv(timeout=60))["turn"] for _ in range(4)] == [0, 1, 2, 3]


def test_work_and_slow_bodies_end_at_the_deadline(endless):
    with serving_here(endless, Limits(seconds=0.1)) as client:
        answer = client.post("/v1/resolve", json={"turns": [{"text": "endless"}]})
        assert answer.status_code in (408, 504)  # on a busy machine the body itself may be late
        assert "--max-seconds" in answer.json()["error"]
        with live(client) as conversation:
            assert "no answer in 0.1 s" in exchange(conversation, {"text": "endless"})["error"]
            with pytest.raises(ConnectionClosed, match="1011"):
                conversation.recv(timeout=60)
        until(lambda: client.workers.unfinished == 0)
        with posted(client.base_url.port, BODY, missing=1) as connection:
            assert connection.recv(12) == b"HTTP/1.1 408"


def test_an_idle_conversation_is_closed_and_gives_up_its_place(endless):
    with serving_here(endless, Limits(live=1, idle_seconds=0.1)) as client:
        for _ in range(2):
            with live(client) as conversation, pytest.raises(ConnectionClosed, match=r"1001.*--idle-seconds"):
                conversation.recv(timeout=60)


STUCK = """
import sys, threading
import aforesaid.api, aforesaid.cli

class Stuck:
    name = "stuck"

    def resolve(self, dialogue, *, mentions=None):
        print("begun", file=sys.stderr, flush=True)
        threading.Event().wait()

aforesaid.api.load_resolver = lambda *_: Stuck()
sys.exit(aforesaid.cli.main())
"""


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, -signal.SIGTERM)])
def test_shutdown_does_not_wait_for_work_that_never_ends(stop, code):
    command = [sys.executable, "-c", STUCK, "serve", "--port", "0", "--shutdown-seconds", "0.1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            with posted(int(re.search(r"127\.0\.0\.1:(\d+)", process.stderr.readline())[1]), BODY) as connection:
                assert process.stderr.readline() == "begun\n"
                process.send_signal(stop)
                assert connection.recv(12) == b"HTTP/1.1 503"
            assert (process.wait(120), process.stderr.read()) == (code, "")
        finally:
            process.kill()


def zipped(name, content):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return data.getvalue()


def test_the_size_limit_holds_before_anything_is_unpacked(endless):
    """No member is sound, so to have read one would give 422."""
    files = [zipped(name, b"\0" * 10_001) for name in ("word/document.xml", "xl/workbook.xml", "chat.txt")]
    with serving_here(endless, Limits(body_bytes=10_000)) as client:
        for content in (*files, zipped("call.docx", files[0])):
            answer = client.post("/v1/page", content=content)
            assert (answer.status_code, "unpacks to more than the limit of 0.01 MB" in answer.text) == (413, True)


def test_the_guards_hold_under_a_prefix(endless):
    with serving_here(endless, Limits(body_bytes=1000), token="open-sesame", prefix="/tools/talk") as client:
        assert [client.get(path).status_code for path in ("/", "/healthz", "/docs", "/openapi.json")] == [200] * 4
        assert '"/tools/talk/docs/viewer/swagger-ui-bundle.js"' in client.get("/docs").text
        assert client.get("/docs/viewer/swagger-ui.css").status_code == 200
        assert (client.post("/v1/resolve", json=BODY).status_code, refused_with(client)) == (401, 401)
        with live(client, additional_headers=TOKEN) as conversation:
            assert all("turn" in exchange(conversation, {"text": "a" * 900}) for _ in range(2))
            with pytest.raises(ConnectionClosed, match="1009"):
                exchange(conversation, '{"text": "' + "é" * 600 + '"}')


def test_a_bug_is_logged_without_the_transcript(matcher, monkeypatch, caplog):
    monkeypatch.setattr(matcher, "resolve", lambda dialogue, **_: {}[dialogue.turns[0].text])
    with serving_here(matcher, Limits()) as client:
        assert client.post("/v1/resolve", json=BODY).status_code == 500
    assert "KeyError" in caplog.text
    assert "drone" not in caplog.text


def test_a_port_in_use_is_one_line(run, matcher):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert run("serve", *FAST, "--port", taken.getsockname()[1]).refused("cannot listen", "--port")


def test_the_examples_in_the_docs(client, examples, shell, run_examples, root):
    address = ("127.0.0.1:8000", f"127.0.0.1:{client.base_url.port}")
    rewrite, page = (shell(block.replace(*address), root) for block in examples("http.md", "bash"))
    assert json.loads(rewrite)["turns"][-1]["rewritten"] == "Is the drone back?"
    assert "Rivera" in page
    run_examples("http.md", address)
