import hashlib
import threading
import tomllib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from aforesaid.corpora import fetching, read_split

pytest.importorskip("pooch")


@pytest.fixture
def mirror(tmp_path, monkeypatch, castle):
    """A loopback server with one small repository, and a catalogue that pins it."""
    published = tmp_path / "served/owner/corpus/abc/all.CONLLUA"
    published.parent.mkdir(parents=True)
    published.write_bytes("\n".join(castle.replace("= castle", f"= {id}") for id in "abc").encode())
    (tmp_path / "catalogue.toml").write_text(f"""
        [corpora.tiny]
        terms = "made up"
        regrouped = {{ "tiny/train.conllua" = ["c", "a"], "tiny/dev.conllua" = ["b"] }}
        [[corpora.tiny.sources]]
        repository = "owner/corpus"
        commit = "abc"
        files = [["all.CONLLUA", "downloads/all.CONLLUA", "{hashlib.sha256(published.read_bytes()).hexdigest()}"]]
    """)
    monkeypatch.setattr(fetching, "CATALOGUE", tmp_path / "catalogue.toml")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    requests = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            requests.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path / "served")) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        options = ("--data", tmp_path / "data", "--mirror", f"http://127.0.0.1:{server.server_port}")
        yield SimpleNamespace(options=options, requests=requests, published=published, data=tmp_path / "data")
        server.shutdown()


def test_fetch_lays_out_the_splits_and_downloads_once(run, mirror):
    for _ in range(2):
        outcome = run("data", "fetch", *mirror.options)
        assert (outcome.code, outcome.out) == (0, "")
        assert "Terms: made up" in outcome.err
    assert [each.id for each in read_split(mirror.data, "tiny/train")] == ["c", "a"]
    assert mirror.requests == ["/owner/corpus/abc/all.CONLLUA"]


def test_a_damaged_copy_is_fetched_again(run, mirror):
    run("data", "fetch", *mirror.options)
    (mirror.data / "downloads/all.CONLLUA").write_text("cut sh")
    assert run("data", "fetch", "tiny", *mirror.options).code == 0
    assert (mirror.data / "downloads/all.CONLLUA").read_bytes() == mirror.published.read_bytes()


def test_a_wrong_sum_or_a_missing_file_keeps_nothing(run, mirror):
    mirror.published.write_text("something else")
    assert run("data", "fetch", *mirror.options).refused("all.CONLLUA", "SHA-256")
    mirror.published.unlink()
    assert run("data", "fetch", *mirror.options).refused("all.CONLLUA", "HTTP 404")
    assert not [path for path in mirror.data.rglob("*") if path.is_file()]


def test_bad_usage_is_refused_before_any_request(run, mirror):
    assert run("data", "fetch", "arrau", *mirror.options).refused("arrau", "tiny")
    mirror.data.write_text("a file")
    assert run("data", "fetch", *mirror.options).refused("cannot make")
    assert not mirror.requests


def test_the_catalogue_describes_the_training_data(shared):
    corpora = tomllib.loads(fetching.CATALOGUE.read_text())["corpora"]
    for _, target, digest in (
        file for corpus in corpora.values() for each in corpus["sources"] for file in each["files"]
    ):
        if not target.startswith("downloads/"):
            assert hashlib.sha256((shared / "data" / target).read_bytes()).hexdigest() == digest
    for target, ids in corpora["codicrac"]["regrouped"].items():
        lines = (shared / "data" / target).read_text().splitlines()
        assert [line.split()[-1] for line in lines if line.startswith("# newdoc")] == ids
