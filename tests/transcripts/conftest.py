import io
import json
import zipfile

import pytest

from aforesaid.core.errors import InputError
from aforesaid.transcripts import Source, parse_source


@pytest.fixture(scope="session")
def read():
    """The dialogues in some bytes, a string, or a value to be saved as JSON. The name gives no hint by default."""

    def read(content, name="input", **options):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        return parse_source(Source(name, text if isinstance(text, bytes) else text.encode()), lambda _: None, **options)

    return read


@pytest.fixture(scope="session")
def said(read):
    """The only dialogue, as "speaker|text" strings."""

    def said(content, name="input", **options):
        [dialogue] = read(content, name, **options)
        return [f"{turn.speaker}|{turn.text}" for turn in dialogue.turns]

    return said


@pytest.fixture(scope="session")
def doubts():
    """The warnings about some content, each of which must be one line that names the file."""

    def doubts(content, name="input", **options):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        found = []
        parse_source(Source(name, text if isinstance(text, bytes) else text.encode()), found.append, **options)
        assert all(line.startswith(name) and line.isprintable() for line in found)
        return found

    return doubts


@pytest.fixture(scope="session")
def sure(said, doubts):
    """As `said`, for a reading that raises no doubt."""

    def sure(content, name="input", **options):
        assert doubts(content, name, **options) == []
        return said(content, name, **options)

    return sure


@pytest.fixture(scope="session")
def zipped():
    """A zip archive of named strings, bytes, or values to be saved as JSON."""

    def zipped(files):
        with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content if isinstance(content, str | bytes) else json.dumps(content))
        return data.getvalue()

    return zipped


@pytest.fixture(scope="session")
def refusal(read):
    """The message that the content is refused with, which must be one line that names the file."""

    def refusal(content, name="input", **options):
        with pytest.raises(InputError) as caught:
            read(content, name, **options)
        message = str(caught.value)
        assert message.startswith(name)
        assert message.isprintable()
        return message

    return refusal
