"""The joint resolver: windows are read ahead on several threads and decoded in order."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

from aforesaid.core.assembly import gather
from aforesaid.core.dialogue import Dialogue, Span
from aforesaid.core.resolution import Resolution
from aforesaid.core.roster import Roster
from aforesaid.core.update import Update
from aforesaid.joint.arrays import Integers
from aforesaid.joint.backends import Backend
from aforesaid.joint.decoding.decoder import Decoder
from aforesaid.joint.decoding.policy import Policy
from aforesaid.joint.features import subwords_of
from aforesaid.joint.follower import JointFollower
from aforesaid.joint.passages import Passage, Place, place_turn, read_passage
from aforesaid.joint.people.directory import Directory
from aforesaid.joint.settings import Settings
from aforesaid.joint.windows import Cursor, Subwords, Window


@dataclass(frozen=True)
class JointResolver:
    backend: Backend
    subwords: Subwords
    settings: Settings[Any]
    name: str = "joint/unnamed"
    fingerprint: str = ""
    earlier_fingerprints: frozenset[str] = frozenset()
    roster: Roster | None = None

    def with_roster(self, roster: Roster) -> "JointResolver":
        return replace(self, roster=roster)

    def resolve(self, dialogue: Dialogue, *, mentions: Sequence[Span] | None = None) -> Resolution:
        return self.decode(dialogue, self.passages(dialogue, mentions))

    def passages(self, dialogue: Dialogue, mentions: Sequence[Span] | None = None) -> Iterator[Passage]:
        """All the network's work but the scoring of pairs, which depends on what has been decided."""
        given: dict[int, list[Span]] = {}
        for span in sorted(set(mentions or ()), key=lambda span: (span.start, -span.end)):
            given.setdefault(span.turn, []).append(span)
        cursor, directory = Cursor(), Directory.of(self.roster, dialogue.speakers)
        places: dict[int, Place] = {}
        utterances = (
            utterance
            for index, turn in enumerate(dialogue.turns)
            for utterance in place_turn(
                turn, cursor, self.subwords, places, directory, None if mentions is None else given.get(index, [])
            )
        )
        for passage in self._ahead(cursor.windows(utterances, self.subwords, self.settings.inputs), places):
            yield passage
            for utterance in passage.window.utterances:
                del places[utterance.index]

    def decode(self, dialogue: Dialogue, passages: Iterable[Passage], policy: Policy | None = None) -> Resolution:
        decoder = Decoder(self.backend, self.settings, dialogue=dialogue, roster=self.roster, policy=policy)
        updates = []
        for passage in passages:
            decoder.add(passage)
            updates.append(decoder.flush(passage.window.utterances[-1].turn))
        result = gather(dialogue, [_with_adopted(update, decoder.adopted) for update in updates], model=self.name)
        addressees = tuple(decoder.addressees.get(turn, ()) for turn in range(len(dialogue.turns)))
        return replace(result, addressees=addressees)

    def follow(self, state: Mapping[str, Any] | None = None, saved_by: str | None = None) -> JointFollower:
        follower = JointFollower(self.backend, self.subwords, self.settings)
        if state is not None:
            follower.restore(state, other_weights=saved_by in self.settings.succeeds)
        if self.roster:
            follower.extend(self.roster)
        return follower

    def _ahead(self, windows: Iterable[Window], places: Mapping[int, Place]) -> Iterator[Passage]:
        """It keeps the workers busy, and holds only a few passages at a time."""

        def read(window: Window, previous: Future[Passage] | None) -> Passage:
            def earlier() -> Integers:
                return subwords_of([]) if previous is None else previous.result().recent

            return read_passage(window, places, self.backend, self.settings, earlier)

        workers = self.backend.workers
        ahead = 2 * workers if workers > 1 else 0  # one worker means one core, so it waits while we decode
        waiting: deque[Future[Passage]] = deque()
        latest = None
        pool = ThreadPoolExecutor(workers)
        try:
            for window in windows:
                latest = pool.submit(read, window, latest)
                waiting.append(latest)
                if len(waiting) > ahead:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)


def _with_adopted(update: Update, adopted: Mapping[int, int]) -> Update:
    """A coordination that a later "they" takes up refers after all. Only a whole dialogue can go back and say so."""
    mentions = tuple(
        replace(mention, kind="referring", entity=adopted[mention.id]) if mention.id in adopted else mention
        for mention in update.mentions
    )
    return replace(update, mentions=mentions)
