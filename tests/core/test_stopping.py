"""Each kind of long work must have a checkpoint, or the service could not stop it."""

from threading import Event

import pytest

import aforesaid
from aforesaid.core.stopping import Stopped, checkpoint, run_until

DIALOGUE = aforesaid.Dialogue("call", (aforesaid.Turn("Ana", "I sent the drone in. It is back."),))


def test_resolving_and_rewriting_stop_within_a_turn():
    pipeline, stop = aforesaid.load(model="fast", threads=1), Event()
    result = run_until(stop, lambda: pipeline.resolve(DIALOGUE))
    stop.set()
    for work in (
        lambda: pipeline.resolver.resolve(DIALOGUE),
        lambda: pipeline.resolver.follow().add(DIALOGUE.turns[0]),
        lambda: aforesaid.rewrite(result),
    ):
        with pytest.raises(Stopped):
            run_until(stop, work)
    checkpoint()
