"""Resolutions written by hand, so that no model chooses the links. The default one gives the word classes."""

import pytest

from aforesaid.rewriting import rewrite_resolution


@pytest.fixture(scope="session")
def last(marked):
    """The last turn of a marked dialogue, rewritten."""
    return lambda *lines, **options: rewrite_resolution(marked(*lines), **options)[-1].rewritten
