"""The participants, under every name that they have."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from aforesaid.core.roster import Roster
from aforesaid.english import people, talk
from aforesaid.joint.people.labels import LOOSE, Key, kind_of, name_words, untitled, wordings

_MOST_NAMESAKES = 16


class Entry(NamedTuple):
    """Those whom a wording fits best."""

    fit: int
    labels: tuple[str, ...]


class Directory:
    """`names` has each participant's other names, by label. `silent` are on the roster, and have not spoken."""

    def __init__(self, names: Iterable[tuple[str, Sequence[str]]] = (), silent: Iterable[str] = ()) -> None:
        self.silent = set(silent)
        self._fill(names)

    @classmethod
    def of(cls, roster: Roster | None, speakers: Iterable[str] = ()) -> "Directory":
        directory = cls()
        for label in speakers:
            directory.add(label)
        directory.extend(roster or {})
        return directory

    def _fill(self, names: Iterable[tuple[str, Sequence[str]]]) -> None:
        self.names: dict[str, list[str]] = {}
        self.stems = set(people.STATIONS)  # words that a station's number follows
        self.teams = 0
        self.has_signs = False  # whether any name has a number, or is a team's
        self._entries: dict[Key, Entry] = {}
        self._longest = dict.fromkeys([*self.stems, "u"], 0)  # of the wordings that begin with a word
        for label, aliases in names:
            self._enter(label, aliases)

    def extend(self, roster: Roster) -> None:
        """An entry is about the speaker whose label is one of its names, or else about someone who has not spoken."""
        for name, aliases in roster.items():
            label = name if name in self.names else self._bearer([name, *aliases], self.names.keys() - roster.keys())
            if label is None:
                self.silent.add(name)
            self._enter(label or name, [name, *aliases])

    def add(self, label: str) -> str | None:
        """Know a speaker. If the roster had them under another name, that is returned, and becomes an alias."""
        listed = None if label in self.names else self._bearer([label], self.silent)
        self.silent.discard(listed or label)
        if listed is None:
            self._enter(label, ())
        else:
            self._fill([(label, [a, *b]) if a == listed else (a, b) for a, b in self.names.items()])
        return listed

    def learn(self, label: str, name: str) -> None:
        self._enter(label, [name])

    def entry(self, words: Key) -> Entry | None:
        return self._entries.get(words if people.TITLES.isdisjoint(words) else untitled(words))

    def longest(self, words: Sequence[str], at: int) -> tuple[int, Entry] | None:
        """The end and the entry of the longest name that starts at `at`."""
        for end in range(min(at + self._longest.get(words[at], 0), len(words)), at, -1):
            if entry := self._entries.get(tuple(words[at:end])):
                return end, entry
        return None

    def starts(self, words: Sequence[str]) -> list[int]:
        """Where a name may start."""
        return [at for at, word in enumerate(words) if word in self._longest]

    def _bearer(self, names: Sequence[str], labels: Iterable[str]) -> str | None:
        wanted = {name_words(name) or name for name in names}
        known = ((label, name) for label in sorted(labels) for name in (label, *self.names[label]))
        return next((label for label, name in known if (name_words(name) or name) in wanted), None)

    def _enter(self, label: str, aliases: Iterable[str]) -> None:
        new = [] if label in self.names else [label]
        self.teams += bool(new) and kind_of(label) == "team"
        known = self.names.setdefault(label, [])
        added = [name for name in dict.fromkeys(aliases) if name != label and name not in known]
        known += added
        for name in new + added:
            words = name_words(name)
            self.has_signs |= kind_of(name) in ("team", "numbered")
            if len(words) > 1 and words[-1].isdigit() and words[-2].isalpha() and kind_of(name) != "voice":
                self.stems.add(words[-2])
                self._longest.setdefault(words[-2], 0)
            for key, fit in wordings(name):
                self._note(key, fit, label)

    def _note(self, key: Key, fit: int, label: str) -> None:
        if fit == LOOSE and len(key) == 1 and key[0] in talk.STOCK_WORDS:
            return
        old = self._entries.get(key)
        if old is None or fit < old.fit:
            self._entries[key] = Entry(fit, (label,))
        elif fit == old.fit and label not in old.labels and len(old.labels) < _MOST_NAMESAKES:
            self._entries[key] = Entry(fit, tuple(sorted((*old.labels, label))))
        self._longest[key[0]] = max(self._longest.get(key[0], 0), len(key))
