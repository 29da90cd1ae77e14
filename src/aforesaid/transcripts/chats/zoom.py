"""Zoom's chat log: the tab-separated one of a cloud recording, and the "From A to B:" one that the app saves.

Each participant's app writes their reactions and replies in its own language, as ordinary messages.
"""

import re
from collections import deque
from functools import partial

from aforesaid.core.dialogue import Dialogue
from aforesaid.transcripts.chats.logs import Message, is_chat, read_chat
from aforesaid.transcripts.doubts.language import has_english_word
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.speech.times import STAMP

_TO = {"From": "[Tt]o", "De": "[AaÀà]|[Pp]ara", "Von": "[Aa]n", "Da": "[Aa]", "Van": "[Aa]an|[Nn]aar", "От": "[Кк]ому"}
_SAVED = re.compile(rf"({STAMP})\s{{1,9}}({'|'.join(_TO)})\s{{1,9}}([^:]{{1,200}}):(.*)")
_RECORDED = re.compile(rf"({STAMP}) {{0,9}}\t([^\t]{{1,100}}?): {{0,9}}(?:\t|$)(.*)")
_QUOTED_CELL = re.compile(r'(?<![^\t])"((?:[^"]|"")*+)"(?![^\t])')  # as a spreadsheet saves it

_EMOJI = "[\u203c-\u2bff\U0001f000-\U0001faff]"
_QUOTED = re.compile(r"""(?s)["“”„«「](.{0,200})["“”»」]""")
_REACTION = re.compile(
    rf"""(?s)Reacted to (?:["“].*["”] with .{{1,20}}|.{{1,200}} with "?\S{{0,9}}{_EMOJI}\S{{0,9}})"""
    rf"""|Removed an? (?:.{{1,20}} reaction|"?\S{{0,9}}{_EMOJI}\S{{0,9}}) from .{{1,200}}"""
    rf"""|(?:add|remove) "?{_EMOJI}\S{{0,9}}"""
)
_REACTED = re.compile(
    r"(?i)\b(?:r[eé]ag[eiou]|reacci|reação|reazion|reak[ct]|réaction|bereaksi|tepki|zareag)|реаг|реакц|回[应應]|反[应應応]"
    r"|リアクション|반응"
)
_TALLY = re.compile(rf"\n[^:\n]{{1,300}}:[\d#*]?\ufe0f?{_EMOJI}[^\w\s]{{0,9}}$")  # "Ana, Ben:👍" below a message
_REPLY = re.compile(r"""(?s)Replying to (?:["“].{0,200}?["”]:?(?:\n|$)|[^\n]{1,60}\n\n)""")
_OTHER_REPLY = re.compile(r"""(?s)([^"“„«「\n]{0,30})["“„«「](.{1,200}?)["“”»」]([^\n]{0,20})\n""")
_REPLIED = re.compile(r"(?i)r[eéi]s?p[ou]|antwo|svar|vasta|odpow|membalas|yanıt|ответ|відпов|回[复覆]|返信|회신|답장")


def matches(source: Source) -> bool:
    return is_chat(source, lambda line: _message(_unquoted(line)))


def read(source: Source) -> list[Dialogue]:
    unquote = _unquoted if any(map(_is_csv_quoted, source.lines())) else str
    return read_chat(source, _message, partial(_speech, deque(maxlen=200)), unquote=unquote, time_of_day=False)


def _is_csv_quoted(line: str) -> bool:
    """People put whole messages in quotes too, but they neither quote the time nor double the quotes inside."""
    if line.startswith('"') and _message(_unquoted(line)):
        return True
    return any('""' in cell.strip('"') for cell in _QUOTED_CELL.findall(line))


def _unquoted(line: str) -> str:
    return _QUOTED_CELL.sub(lambda cell: cell[1].replace('""', '"'), line)


def _message(line: str) -> Message | None:
    if match := _SAVED.match(line):
        return Message(match[1], re.sub(rf"\s(?:{_TO[match[2]]})\s.*", "", match[3]).strip(), match[4])
    if match := _RECORDED.match(line):
        return Message(match[1], match[2].strip(), match[3])
    return None


def _speech(earlier: deque[str], text: str) -> str:
    while tally := _TALLY.match(text, max(0, text.rfind("\n"))):
        text = text[: tally.start()]
    if reply := _REPLY.match(text):
        text = text[reply.end() :].strip()
    elif _is_reaction(text, earlier):
        return ""
    elif (reply := _OTHER_REPLY.match(text)) and _REPLIED.search(reply[1] + reply[3]):
        text = text[reply.end() :].strip()
    earlier.append(text)
    return text


def _is_reaction(text: str, earlier: deque[str]) -> bool:
    """In any language it is a few words, an emoji, and the start of an earlier message, cut short or in quotes."""
    if _REACTION.fullmatch(text):
        return True
    if len(text) > 200 or not re.search(_EMOJI, text):
        return False
    quoted = _QUOTED.search(re.sub(f'"{_EMOJI}\\S{{0,9}}"', "", text))
    if not quoted:
        return bool(_REACTED.search(text[:30])) and (
            "..." in text or any(said[:15] in text for said in earlier if said)
        )
    wording, start = text.replace(quoted[0], " "), quoted[1].strip()
    is_cut = start.endswith(("...", "…")) and any(said.startswith(start.rstrip(".…")) for said in earlier)
    is_cited = (is_cut or (start in earlier and not has_english_word(wording))) and len(wording.split()) > 2
    return len(wording.split()) <= 9 and bool(re.search(_EMOJI, wording) and (is_cited or _REACTED.search(wording)))
