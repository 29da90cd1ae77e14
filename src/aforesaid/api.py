"""The Python API. Each function imports what it needs when it is called, so that `import aforesaid` is quick."""

import os
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache, reduce
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, cast

from aforesaid.core.assembly import gather
from aforesaid.core.dialogue import Dialogue, Span, Turn
from aforesaid.core.errors import InputError, ModelError, UsageError
from aforesaid.core.resolution import Resolution
from aforesaid.core.resolver import LiveResolver, Resolver, Rostered
from aforesaid.core.roster import Roster, checked_roster
from aforesaid.core.stopping import checkpoint
from aforesaid.systems import JOINT_MODELS, load_resolver

if TYPE_CHECKING:
    from aforesaid.chunking import Chunk
    from aforesaid.completion.completer import Completer
    from aforesaid.live import Conversation
    from aforesaid.rewriting import RewrittenTurn

Resolvable: TypeAlias = Dialogue | Resolution | str | Mapping[str, Any] | Iterable[Any]

CHUNK_WORDS = 200

_loading = threading.Lock()


class _Origin(NamedTuple):
    """What `load` was given, and the fingerprint of what it found."""

    system: str | None
    model: str | Path | None
    threads: int | None
    fingerprint: str | None


class Pipeline:
    """A loaded system, made by `load`. It is reusable, and safe to share between threads.

    It is pickled as its name and settings. Each process loads the model once, when it first uses a copy.
    """

    def __init__(self, resolver: Resolver, origin: _Origin | None = None) -> None:
        self.resolver = resolver
        self._origin = origin

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) if self._origin is None else {"_origin": self._origin}

    @cached_property
    def resolver(self) -> Resolver:
        """Only an unpickled copy gets here. To fail while it is unpickled would hang a `multiprocessing` pool."""
        with _loading:
            return _load_again(self._origin, os.getpid())

    @property
    def name(self) -> str:
        """The system, a slash, and the weights' name and version."""
        return self.resolver.name

    def resolve(
        self,
        source: Resolvable,
        *,
        mentions: Iterable[tuple[int, int, int]] | None = None,
        incremental: bool = False,
        min_confidence: float = 0.0,
        roster: Roster | None = None,
    ) -> Resolution:
        """Resolve a Dialogue, (speaker, text) pairs, chat messages, or a transcript held in a string.

        `mentions` gives the (turn, start, end) of every phrase, so that none is detected. `incremental` takes one turn
        at a time and never looks ahead. Links less likely than `min_confidence` are left out. `roster` maps
        participants to their other names.
        """
        self.check(given_mentions=mentions is not None, incremental=incremental, min_confidence=min_confidence)
        resolver, dialogue = self._told(roster), _dialogue_of(source)
        checkpoint()
        if incremental:
            follower = _live(resolver).follow()
            result = gather(dialogue, [follower.add(turn) for turn in dialogue.turns], model=self.name)
        else:
            spans = None if mentions is None else _spans_in(dialogue, mentions)
            result = resolver.resolve(dialogue, mentions=spans)
        if not min_confidence:
            return result
        from aforesaid.core.confidence import confident

        return confident(result, min_confidence)

    def conversation(
        self,
        state: str | Path | Mapping[str, Any] | None = None,
        *,
        min_confidence: float = 0.0,
        roster: Roster | None = None,
        **options: Any,
    ) -> "Conversation":
        """Start a live conversation, or go on from a saved one: its file or its dict. `options` are `rewrite`'s."""
        from aforesaid.live import Conversation

        self.check(min_confidence=min_confidence)
        return Conversation(
            _live(self._told(roster)), lambda: self._completer, state=state, min_confidence=min_confidence, **options
        )

    def rewrite(self, source: Resolvable, *, roster: Roster | None = None, **options: Any) -> "list[RewrittenTurn]":
        """Each turn as it would stand alone. A Resolution is used as it is."""
        from aforesaid.rewriting import rewrite_resolution

        result = _resolved(source, self.resolve, roster)
        return rewrite_resolution(result, self._completer if options.get("complete") else None, **options)

    def chunks(
        self, source: Resolvable | Path, words: int = CHUNK_WORDS, *, roster: Roster | None = None, **options: Any
    ) -> "list[Chunk]":
        """Passages of at most `words` words that stand alone. A Resolution is used as it is."""
        return _chunks(source, self.resolve, roster, words, options)

    def standalone(self, messages: Resolvable, *, roster: Roster | None = None, **options: Any) -> "RewrittenTurn":
        """The last turn, completed. Only a bounded part of the history is read. `options` are `rewrite`'s."""
        from aforesaid.rewriting import history, rewrite_last

        dialogue = _dialogue_of(messages)
        if not dialogue.turns:
            raise InputError("there is no turn to complete; give at least one message of a user's")
        result = self.resolve(replace(dialogue, turns=history.latest(dialogue.turns)), roster=roster)
        earlier = reduce(history.with_turn, dialogue.turns[:-1], list[Turn]())
        return rewrite_last(result, earlier, self._completer, **options)

    @cached_property
    def _completer(self) -> "Completer":
        """It reads through the default model's encoder, whichever model resolves."""
        from aforesaid.completion.completer import Completer, settings_of
        from aforesaid.joint.resolver import JointResolver

        own = self.resolver
        is_default = isinstance(own, JointResolver) and own.fingerprint == settings_of().reads
        return Completer(cast(JointResolver, own if is_default else _default_pipeline().resolver))

    def check(
        self,
        *,
        given_mentions: bool = False,
        incremental: bool = False,
        min_confidence: float = 0.0,
        roster: Roster | None = None,
    ) -> None:
        """Refuse options that this system lacks, before any work is done."""
        self._told(roster)
        if not (isinstance(min_confidence, int | float) and 0 <= min_confidence <= 1):
            raise UsageError(f"the minimum confidence is {min_confidence!r}; give a number from 0 to 1")
        if incremental:
            _live(self.resolver)
            if given_mentions:
                raise UsageError("incremental resolving finds its own mentions; leave out one of the two options")

    def _told(self, roster: Roster | None) -> Resolver:
        if not (checked := checked_roster(roster)):
            return self.resolver
        if not isinstance(self.resolver, Rostered):
            raise UsageError(f"{self.name} takes no roster; use the joint system, or leave it out")
        return self.resolver.with_roster(checked)


def load(system: str | None = None, model: str | Path | None = None, threads: int | None = None) -> Pipeline:
    """Load a system: "joint" (the default), "wcs", "m2m" or "ddr".

    `model` is "accurate" (the default) or "fast" for the joint system, or a folder that `aforesaid train` wrote, which
    names its own system. `threads` limits the cores that one call uses.
    """
    resolver = load_resolver(system, model, threads)
    if model is not None and model not in JOINT_MODELS:
        model = Path(model).expanduser().absolute()
    return Pipeline(resolver, _Origin(system, model, threads, getattr(resolver, "fingerprint", None)))


def read(
    path: str | Path,
    *,
    format: str | None = None,
    speaker_column: str | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
    speakers: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> list[Dialogue]:
    """The dialogues in a transcript or corpus file, whose format is detected. `speakers` renames participants.

    A sign that the file was misread, or is not in English, is a ReadingWarning.
    """
    from aforesaid.reading import Reader

    reader = Reader(
        format=format,
        speaker_column=speaker_column,
        text_column=text_column,
        id_column=id_column,
        speakers=speakers,
        encoding=encoding,
    )
    return [result.dialogue for result in reader.read(path, "python")]


def read_results(path: str | Path, *, format: str | None = None, encoding: str | None = None) -> list[Resolution]:
    """The saved or corrected results in a file, or a corpus file's annotation."""
    from aforesaid.reading import Reader, as_annotated

    documents = Reader(format=format, encoding=encoding).read(path, "python")
    try:
        return as_annotated(documents, "read a transcript with aforesaid.read")
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def resolve(
    source: Resolvable, *, incremental: bool = False, min_confidence: float = 0.0, roster: Roster | None = None
) -> Resolution:
    """`Pipeline.resolve` with the default model, which is loaded once."""
    dialogue = _dialogue_of(source)
    return _default_pipeline().resolve(dialogue, incremental=incremental, min_confidence=min_confidence, roster=roster)


def rewrite(source: Resolvable, *, roster: Roster | None = None, **options: Any) -> "list[RewrittenTurn]":
    """Each turn as it would stand alone. Takes a Resolution, or anything that `resolve` takes."""
    from aforesaid.rewriting import rewrite_resolution

    result = _resolved(source, resolve, roster)
    if options.get("complete"):
        return _default_pipeline().rewrite(result, **options)
    return rewrite_resolution(result, **options)


def chunks(
    source: Resolvable | Path, words: int = CHUNK_WORDS, *, roster: Roster | None = None, **options: Any
) -> "list[Chunk]":
    """Passages of at most `words` words that stand alone. Takes what `rewrite` takes, or a Path."""
    return _chunks(source, resolve, roster, words, options)


def standalone(messages: Resolvable, **options: Any) -> "RewrittenTurn":
    """`Pipeline.standalone` with the default model, which is loaded once."""
    return _default_pipeline().standalone(messages, **options)


def show(source: Resolvable) -> Any:
    """Draw a Resolution, or anything that `resolve` takes, as a page in a notebook."""
    from aforesaid.render import html

    return html.show(_resolved(source, resolve, None))


def _live(resolver: Resolver) -> LiveResolver:
    if not isinstance(resolver, LiveResolver):
        raise UsageError(f"{resolver.name} only resolves whole dialogues; use the joint system to go turn by turn")
    return resolver


def _default_pipeline() -> Pipeline:
    with _loading:
        return _loaded_once()


@cache
def _loaded_once() -> Pipeline:
    return load()


@lru_cache(maxsize=4)
def _load_again(origin: _Origin, process: int) -> Resolver:
    """`process` is in the key because a model's threads do not survive a fork."""
    resolver = load_resolver(origin.system, origin.model, origin.threads)
    if getattr(resolver, "fingerprint", None) != origin.fingerprint:
        raise ModelError(
            f"{origin.model or resolver.name}: its weights or settings differ from those of the pickled Pipeline; "
            "install the same aforesaid and model for every process, or call aforesaid.load here"
        )
    return resolver


def _chunks(
    source: Resolvable | Path,
    resolve: Callable[..., Resolution],
    roster: Roster | None,
    words: int,
    options: Mapping[str, Any],
) -> "list[Chunk]":
    from aforesaid.chunking import checked_options, chunks_of
    from aforesaid.reading import Reader, warn_of_checked

    checked = checked_options(words, **options)
    if isinstance(source, Path):
        documents = Reader().read(source, "python")
        warn_of_checked(documents, "pass what aforesaid.read_results gives to use them")
        results = [resolve(document.dialogue, roster=roster) for document in documents]
    else:
        results = [_resolved(source, resolve, roster)]
    return [chunk for result in results for chunk in chunks_of(result, words, checked)]


def _resolved(source: Resolvable, resolve: Callable[..., Resolution], roster: Roster | None) -> Resolution:
    if not isinstance(source, Resolution):
        return resolve(source, roster=roster)
    if roster:
        raise UsageError("a Resolution is used as it is, so a roster would change nothing; give the roster to resolve")
    return source


def _dialogue_of(source: Resolvable) -> Dialogue:
    from aforesaid.transcripts import from_python

    return source.dialogue if isinstance(source, Resolution) else from_python(source)


def _spans_in(dialogue: Dialogue, mentions: Iterable[tuple[int, int, int]]) -> Sequence[Span]:
    """In text order and once each, so that the order they came in tells the resolver nothing."""
    spans = set()
    for given in mentions:
        if not (isinstance(given, tuple | list) and len(given) == 3 and all(isinstance(n, Integral) for n in given)):
            raise UsageError(f"{dialogue.id}: the mention {given!r} is not a span; give (turn, start, end)")
        span = Span(*map(int, given))
        if not (0 <= span.turn < len(dialogue.turns) and 0 <= span.start < span.end):
            raise UsageError(f"{dialogue.id}: the mention {tuple(span)} is empty or in no turn; count turns from 0")
        if span.end > len(dialogue.turns[span.turn].text):
            raise UsageError(f"{dialogue.id}: the mention {tuple(span)} ends after its turn; count within the turn")
        spans.add(span)
    return sorted(spans, key=lambda span: (span.turn, span.start, -span.end))
