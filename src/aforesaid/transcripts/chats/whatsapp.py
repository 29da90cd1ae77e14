"""WhatsApp's chats, exported by a phone in any language or copied from the web app."""

import re
from dataclasses import replace
from functools import partial

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.chats.logs import Message, is_chat, read_chat
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.speech.labels import DIRECTION_MARKS
from aforesaid.transcripts.speech.times import MERIDIEM

_DATE = (
    r"(?:(?:[A-Z] ?)?\d{1,4}[-/.年년] ?\d{1,2}[-/.月월] ?\d{1,4}[日일]?"  # a letter names Japan's era
    r"|(?:[A-Z][a-z]{2,8} \d\d?|\d\d? [^\W\d]{3,9}\.?)(?:,? \d{4})?)"
)
_TIME = r"\d\d?(?:[:.]| ?h ?)\d\d(?:(?:[:.]| min )\d\d)?"
_BETWEEN = r"[^\d:\[\]()<>]{1,16}?"  # a comma, or words such as "klo", "r. o" and "下午"
_HALF = r"(?:\s?(?:[AP]\.?\s?M\.?|Uhr|ÖÖ|ÖS|SA|CH|PG|PTG|[^\dA-Z:,\[\]<>\-–]{1,20}?))??"  # "nachm.", "da tarde"
_MOMENT = rf"{_DATE}{_BETWEEN}{_TIME}{_HALF}|[^\d\s\[]{{0,4}}\s?{_TIME}{_HALF}[,،]?\s{_DATE}"
_YEARLESS = rf"\d\d?[-/.]\d\d?\.?,?\s{_TIME}{_HALF}"
_LAYOUTS = (
    re.compile(rf"\[({_MOMENT}|{_YEARLESS})\]\s*"),  # iOS, and copied messages
    re.compile(rf"({_MOMENT})\s[-–](?:\s+|$)"),  # Android
    re.compile(rf"({_DATE},?\s[^\x00-\x7f]{{0,3}} ?{_TIME}(?:{MERIDIEM}|\s[a-z]{{2,5}}\.)?):\s+"),  # iOS until 2017
)
_SAID = (re.compile(r"(.{1,80}?):(?:\s|$)"), re.compile(r"([^:]{1,80}):(?!//|\d\d)"))
_NOTICE = re.compile(r"\s(?:created|changed|deleted|pinned|started|turned) (?:the|this|their|group|an?|on|off)\b")
_OPEN_QUOTE = re.compile(r'(?:\s["“„«»]|「)[^"“”«»」]+$')
# What the app wrote, and not the sender. On iOS it starts with U+200E; on Android its shape and a stem give it away.
_ATTACHED = (
    r"attach|adjunt|anex|angehängt|anhang|joint|allegat|bijgevoegd|bijlage|bifogad|terlampir|ekli|файл|附件|添付"
)
_EDITED = r"edit|bearbeitet|modifi|bewerkt|redig|muokat|edytow|düzenlendi|измен|编辑|編輯|編集|수정"
_DELETED = (
    "This message was deleted|You deleted this message|Missed (?:voice|video) call|Waiting for this message"
    "|Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht|Se eliminó este mensaje|Eliminaste este mensaje"
    "|Este mensaje fue eliminado|Ce message a été supprimé|Vous avez supprimé ce message|Mensagem apagada"
    "|Es[st]a mensagem foi apagada|Você apagou es[st]a mensagem|Questo messaggio è stato eliminato"
    "|Hai eliminato questo messaggio|Dit bericht is verwijderd|Данное сообщение удалено|Pesan ini telah dihapus"
)
_ADDED_BY_APP = re.compile(
    rf"(?m)\A\u200e.*|\u200e<[^<>\n]{{1,200}}>|\A<(?:[^\W\da-z][^<>\n]{{0,40}} [^<>\n]{{1,40}}|[^\x00-\x7f]{{3,30}})>$"
    rf"|<(?:(?i:{_ATTACHED})\w*:[^<>\n]{{1,200}}|[^\W\da-z][^<>\n]{{0,40}}(?:{_EDITED})[^<>\n]{{0,30}})>"
    r"|(?:\A.{1,200} • \u200e.{1,20})?\u200e\w{1,12} (?:omitted|omitid[oa]|weggelassen|weggelaten|absente?|omess[oa])"
    rf"|\A(?:[A-Z]{{3}}-\d{{8}}-WA\d+\.\w+ \(.{{1,40}}\)"
    rf"|.{{1,200}}\.\w{{2,5}} \([^()\n]{{0,20}}(?:{_ATTACHED})[^()\n]{{0,20}}\))$"
    rf"|\A(?:{_DELETED})\.?\Z|\A(?:null|live location shared|\w+: https://maps\.google\.com/\?q=\S+)\Z"
    r"|\APOLL:$|^\u200e?OPTION: .* \(\d+ votes?\)$"
)


def matches(source: Source) -> bool:
    return is_chat(source, partial(_message, _layout(source)))


def read(source: Source) -> list[Dialogue]:
    [chat] = read_chat(source, partial(_message, _layout(source)), _speech, notices_per_turn=1)
    return [_with_whole_names(chat)]


def _layout(source: Source) -> re.Pattern[str]:
    """That of the first dated line. A line in another layout was pasted into a message."""
    lines = (DIRECTION_MARKS.sub("", line) for line in source.opening)
    return next((layout for line in lines for layout in _LAYOUTS if layout.match(line)), _LAYOUTS[0])


def _message(layout: re.Pattern[str], line: str) -> Message | None:
    bare = DIRECTION_MARKS.sub("", line)
    if not (dated := layout.match(bare)):
        return None
    said = next(filter(None, (pattern.match(bare, dated.end()) for pattern in _SAID)), None)
    # A notice may have a colon too, as in: Ana changed the subject to "Plan: B"
    if not said or _NOTICE.search(said[1]) or _OPEN_QUOTE.search(said[1]):
        return Message(text=bare[dated.end() :])
    # The text keeps its direction marks, which tell what the app added.
    text = line.split(":", bare.count(":", 0, said.end()))[-1]
    return Message(dated[1], " ".join(said[1].lstrip("~").split()), text)


def _speech(text: str) -> str:
    return DIRECTION_MARKS.sub("", _ADDED_BY_APP.sub("", text)).strip()


def _with_whole_names(chat: Dialogue) -> Dialogue:
    """A contact saved as "Work: Ben" shows as a speaker "Work" whose every message opens with "Ben: "."""
    openings: dict[str | None, tuple[str, int]] = {}
    for turn in chat.turns:
        opening = turn.text[: turn.text.find(": ", 0, 40) + 2] if ": " in turn.text[:40] else ""
        usual, count = openings.get(turn.speaker, (opening, 0))
        openings[turn.speaker] = opening if opening == usual else "", count + 1
    rests = {speaker: opening for speaker, (opening, count) in openings.items() if opening and count > 1}

    def mended(turn: Turn) -> Turn:
        rest = rests.get(turn.speaker)
        return replace(turn, speaker=f"{turn.speaker}: {rest[:-2]}", text=turn.text[len(rest) :]) if rest else turn

    return replace(chat, turns=tuple(map(mended, chat.turns))) if rests else chat
