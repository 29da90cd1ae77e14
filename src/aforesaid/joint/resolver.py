"""The joint resolver: windows are read ahead on several threads and decoded in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

from aforesaid.core.assembly import gather
from aforesaid.core.dialogue import Dialogue, Span
from aforesaid.core.resolution import Resolution
from aforesaid.core.update import Update
from aforesaid.joint.backends import Backend
from aforesaid.joint.decoding.decoder import Decoder
from aforesaid.joint.follower import JointFollower
from aforesaid.joint.passages import Passage, Place, place_turn, read_passage
from aforesaid.joint.settings import Settings
from aforesaid.joint.windows import Cursor, Subwords, Window


@dataclass(frozen=True)
class JointResolver:
    backend: Backend
    subwords: Subwords
    settings: Settings
    name: str = "joint/unnamed"
    fingerprint: str = ""
    earlier_fingerprints: frozenset[str] = frozenset()

    def resolve(self, dialogue: Dialogue, *, mentions: Sequence[Span] | None = None) -> Resolution:
        given: dict[int, list[Span]] = {}
        for span in sorted(set(mentions or ()), key=lambda span: (span.start, -span.end)):
            given.setdefault(span.turn, []).append(span)
        cursor = Cursor()
        places: dict[int, Place] = {}
        utterances = (
            utterance
            for index, turn in enumerate(dialogue.turns)
            for utterance in place_turn(
                turn, cursor, self.subwords, places, None if mentions is None else given.get(index, [])
            )
        )
        network, decoding = self.settings.network, self.settings.decoding
        windows = cursor.windows(utterances, self.subwords, size=network.window, context=network.context)
        decoder = Decoder(self.backend, decoding, speakers=dialogue.speakers)
        updates = []
        for passage in self._ahead(
            lambda window: read_passage(window, places, self.backend, decoding.mention), windows
        ):
            decoder.add(passage)
            updates.append(decoder.flush(passage.window.utterances[-1].turn))
            for utterance in passage.window.utterances:
                del places[utterance.index]
        return gather(dialogue, [_with_adopted(update, decoder.adopted) for update in updates], model=self.name)

    def follow(self, state: Mapping[str, Any] | None = None) -> JointFollower:
        return JointFollower(self.backend, self.subwords, self.settings, state)

    def _ahead(self, read: Callable[[Window], Passage], windows: Iterable[Window]) -> Iterator[Passage]:
        """Like `map`, but it keeps the workers busy, and holds only a few passages at a time."""
        workers = self.backend.workers
        if workers == 1:
            yield from map(read, windows)
            return
        waiting: deque[Future[Passage]] = deque()
        with ThreadPoolExecutor(workers) as pool:
            for window in windows:
                waiting.append(pool.submit(read, window))
                if len(waiting) > 2 * workers:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()


def _with_adopted(update: Update, adopted: Mapping[int, int]) -> Update:
    """A coordination that a later "they" takes up refers after all. Only a whole dialogue can go back and say so."""
    mentions = tuple(
        replace(mention, kind="referring", entity=adopted[mention.id]) if mention.id in adopted else mention
        for mention in update.mentions
    )
    return replace(update, mentions=mentions)
