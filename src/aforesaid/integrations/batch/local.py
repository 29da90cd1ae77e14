"""The local engine: threads that share one model. The network runs outside Python's interpreter lock."""

from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed

from aforesaid.api import Pipeline
from aforesaid.integrations.batch.job import Job, Outcome


def outcomes(job: Job, pipeline: Pipeline, names: Sequence[str], *, workers: int) -> Generator[Outcome, None, None]:
    """Yield each file's outcome when it is ready.

    Files and dialogues have a pool each, so that one file of many dialogues keeps all the workers busy too.
    """
    files, dialogues = ThreadPoolExecutor(workers + 1), ThreadPoolExecutor(workers)
    try:
        for future in as_completed(files.submit(job.run, pipeline, name, dialogues.map) for name in names):
            yield future.result()
    finally:
        files.shutdown(wait=False, cancel_futures=True)
        dialogues.shutdown(wait=False, cancel_futures=True)
