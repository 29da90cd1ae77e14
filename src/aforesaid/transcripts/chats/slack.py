"""Slack's export: one day's file, or the whole folder or zip, in which each channel is a dialogue."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePosixPath

from aforesaid.core.dialogue import Dialogue
from aforesaid.transcripts.chats import slack_blocks
from aforesaid.transcripts.chats.posts import Post, turns_of
from aforesaid.transcripts.doubts.unread import Unread, parts_of
from aforesaid.transcripts.nodes import Node, well_formed
from aforesaid.transcripts.source import Doubt, Source, load_source
from aforesaid.transcripts.speech.times import from_epoch
from aforesaid.transcripts.unpacking.archives import SLACK_DAY

_NOTICE = re.compile(
    r"(?:channel|group|app|huddle|sh_room|reminder|tabbed_canvas|message|document)_\w+|bot_(?:add|remove|enable|disable)"
    r"|(?:un)?pinned_item|tombstone|joiner_notification\w*|ekm_access_denied"
)
_MARKUP = re.compile(r"<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>")
_ENTITY = re.compile("&(?:amp|lt|gt);")
_NO_TEXT = ("", "This content can't be displayed.")


def matches(source: Source) -> bool:
    if source.archive:
        return any(SLACK_DAY.fullmatch(PurePosixPath(name).name) for name in source.archive.sizes)
    first = source.first_record.at("messages.0", "0")
    is_message = first.get("type").value == "message" or first.has("subtype")
    return is_message and bool(re.fullmatch(r"\d{9,10}\.\d+", str(first.get("ts").value)))


def read(source: Source) -> list[Dialogue]:
    channels = _channels(source, unread := Unread())
    unread.report(source)
    return channels


def _channels(source: Source, unread: Unread) -> list[Dialogue]:
    if not source.archive:
        messages = [message for record in source.records for message in record.at("messages", "").each()]
        return [_channel(source, source.dialogue_id(), messages, _names(_users_beside(source)), unread)]
    files = source.archive.within_limit(name for name in source.archive.sizes if name.endswith(".json"))
    users = [source.member(name) for name in files if PurePosixPath(name).name in ("users.json", "org_users.json")]
    names = _names(users or _users_beside(source))
    channels: dict[str, list[str]] = {}
    for path in map(PurePosixPath, files):
        if SLACK_DAY.fullmatch(path.name):
            channels.setdefault(well_formed(path.parent.name) or source.dialogue_id(), []).append(str(path))
    return [
        _channel(source, name, [item for day in days for item in _day(source, day)], names, unread)
        for name, days in channels.items()
    ]


def _day(source: Source, name: str) -> Iterator[Node]:
    return source.member(name).records[0].each()


def _users_beside(source: Source) -> list[Source]:
    """The export's list of users, which lies above a channel's folder."""
    folders = source.path.absolute().parents[:2] if source.path else ()
    return [load_source(file) for folder in folders if (file := folder / "users.json").is_file()][:1]


def _names(lists: Iterable[Source]) -> dict[str, str]:
    users = (user for users in lists for user in users.first_record.each(optional=True))
    return {user.get("id").text(): name for user in users if (name := _name(user.get("profile")) or _name(user))}


def _name(profile: Node) -> str | None:
    return next(filter(None, (profile.get(key).label() for key in ("real_name", "display_name", "name"))), None)


def _channel(source: Source, id: str, messages: list[Node], names: dict[str, str], unread: Unread) -> Dialogue:
    for message in messages:
        if name := _name(message.get("user_profile")):
            names.setdefault(message.get("user").text(), name)
    messages.sort(key=lambda message: message.get("ts").number() or 0.0)
    turns = turns_of(_posts(messages, names, unread))
    ids = {message.get("user").text() for message in messages} - names.keys()
    if unnamed := next((turn.speaker for turn in turns if turn.speaker in ids), None):
        sign = f"some speakers have only an id, such as {unnamed!r}; read the whole export, with its users.json"
        source.doubts.append(Doubt(sign, option=None))
    return Dialogue(id, tuple(turns))


def _posts(messages: Iterable[Node], names: Mapping[str, str], unread: Unread) -> Iterator[Post]:
    def shown(markup: re.Match[str]) -> str:
        sigil, target, label = markup.groups()
        if sigil == "@":
            return f"@{names.get(target) or label or target}"
        return (label or f"@{target}") if sigil == "!" else sigil + (label or target)

    for message in messages:
        if not _NOTICE.fullmatch(message.get("subtype").text()):
            user = message.get("user").label()
            speaker = names.get(user or "") or message.at("username", "bot_profile.name", "user", "bot_id").label()
            text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _MARKUP.sub(shown, _text(message, unread)))
            yield Post(speaker, text, from_epoch(message.get("ts").number()))


def _text(message: Node, unread: Unread) -> str:
    """The message's text, or else its rich text. Other blocks are an app's card. A file's title is only its name."""
    blocks, text = list(parts_of(message, "blocks")), message.get("text").text()
    if text.strip() in _NO_TEXT:
        text = slack_blocks.text_of(filter(slack_blocks.is_rich_text, blocks))
    cards = [block for block in blocks if not slack_blocks.is_rich_text(block)]
    files = [file.get("plain_text", "preview", "transcription") for file in parts_of(message, "files")]
    unread.see([*cards, *parts_of(message, "attachments"), *files], text)
    return text
