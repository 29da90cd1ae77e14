"""Running inference on threads, so that the event loop stays free, behind a queue that cannot grow without end."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from fastapi import HTTPException

from aforesaid.core.errors import AforesaidError
from aforesaid.integrations.service.refusals import RETRY, our_fault

Answer = TypeVar("Answer")


class Workers:
    """Only the event loop calls `run`, so the count needs no lock."""

    def __init__(self, *, threads: int, queue: int) -> None:
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="aforesaid")
        self._room = threads + queue

    async def run(self, work: Callable[[], Answer]) -> Answer:
        """Do `work` on a thread. Every failure comes out as an HTTPException."""
        if self._room == 0:
            raise HTTPException(503, "the service is busy; try again shortly", RETRY)
        self._room -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)
        except HTTPException:
            raise
        except AforesaidError as error:
            raise HTTPException(422, str(error)) from None
        except Exception as error:
            raise our_fault(error) from None
        finally:
            self._room += 1
