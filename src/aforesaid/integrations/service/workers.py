"""Running inference on threads, so that the event loop stays free, behind queues that cannot grow without end."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from fastapi import HTTPException
from starlette.requests import ClientDisconnect

from aforesaid.core.errors import AforesaidError, TooLargeError
from aforesaid.core.stopping import run_until
from aforesaid.integrations.service.limits import Limits
from aforesaid.integrations.service.refusals import RETRY, our_fault

Answer = TypeVar("Answer")

_CLOSING = "the service is shutting down; try again shortly"


class Lane:
    """Some threads and their queue. Work holds its place until its thread is free, even if nobody waits for it."""

    def __init__(self, limits: Limits) -> None:
        self.taken: set[Future[Any]] = set()
        self._room = limits.workers + limits.queue
        self._pool = ThreadPoolExecutor(limits.workers, thread_name_prefix="aforesaid")

    async def run(self, work: Callable[[], Answer], left: Callable[[], Awaitable[None]]) -> Answer:
        """However the wait ends, work that is queued never starts, and work that runs stops at its next checkpoint."""
        if len(self.taken) >= self._room:
            raise HTTPException(503, "the service is busy; try again shortly", RETRY)
        stop, held = threading.Event(), [work]
        future = self._pool.submit(lambda: run_until(stop, held.pop()))
        self.taken.add(future)
        future.add_done_callback(self.taken.discard)
        answer, gone = asyncio.wrap_future(future), asyncio.ensure_future(left())
        either: list[asyncio.Future[Any]] = [answer, gone]
        try:
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not answer.done():
                raise ClientDisconnect
            return answer.result()
        finally:
            if future.cancel():
                held.clear()  # or the pool would keep the transcript until a thread came to it
            stop.set()
            answer.cancel()
            gone.cancel()


class Workers:
    """Short and long requests have a lane each, so that long ones never hold up short ones."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._short, self._long = Lane(limits), Lane(limits)
        self._deadlines: set[asyncio.Timeout] = set()
        self._closing = False

    @property
    def unfinished(self) -> int:
        """How much work is queued or on a thread."""
        return len(self._short.taken) + len(self._long.taken)

    async def run(self, work: Callable[[], Answer], *, short: bool, left: Callable[[], Awaitable[None]]) -> Answer:
        """Do `work` on a thread. `left` returns if the client leaves, which raises ClientDisconnect.

        Every failure comes out as an HTTPException.
        """
        if self._closing:
            raise HTTPException(503, _CLOSING, RETRY)
        deadline = asyncio.timeout(self._limits.seconds)
        self._deadlines.add(deadline)
        try:
            async with deadline:
                return await (self._short if short else self._long).run(work, left)
        except (HTTPException, ClientDisconnect):
            raise
        except AforesaidError as error:
            raise HTTPException(413 if isinstance(error, TooLargeError) else 422, str(error)) from None
        except Exception as error:
            raise (self._overdue() if deadline.expired() else our_fault(error)) from None
        finally:
            self._deadlines.remove(deadline)

    def close(self) -> None:
        """Take no more work, and bring forward the deadline of what has been taken."""
        self._closing = True
        end = asyncio.get_running_loop().time() + self._limits.shutdown_seconds
        for deadline in self._deadlines:
            if not deadline.expired():
                deadline.reschedule(min(end, deadline.when() or end))

    def _overdue(self) -> HTTPException:
        if self._closing:
            return HTTPException(503, _CLOSING, RETRY)
        return HTTPException(
            504, f"there was no answer in {self._limits.seconds:g} s; send less, or raise --max-seconds"
        )
