import json

import pytest

from aforesaid.core.errors import InputError
from aforesaid.transcripts import Source, parse_source


@pytest.fixture(scope="session")
def read():
    """The dialogues in some bytes, a string, or a value to be saved as JSON. The name gives no hint by default."""

    def read(content, name="input", **options):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        return parse_source(Source(name, text if isinstance(text, bytes) else text.encode()), **options)

    return read


@pytest.fixture(scope="session")
def said(read):
    """The only dialogue, as "speaker|text" strings."""

    def said(content, name="input", **options):
        [dialogue] = read(content, name, **options)
        return [f"{turn.speaker}|{turn.text}" for turn in dialogue.turns]

    return said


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
