"""What a wrong reading looks like, whichever reader made it. Each sign is a function of the whole reading."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise
from statistics import median

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.doubts.language import foreign
from aforesaid.transcripts.nodes import excerpt
from aforesaid.transcripts.records.columns import spelling
from aforesaid.transcripts.source import Doubt, Source
from aforesaid.transcripts.speech.joining import ends_sentence
from aforesaid.transcripts.speech.labels import is_name, is_sound

SAMPLE = 20_000  # turns

Sign = Callable[[Source, Sequence[Dialogue]], Iterator[Doubt]]

_STAMP = re.compile(
    r"\d[-/.]\d\d?[-/.]\d{1,4}\b[^\d\n]{1,12}\d\d?[:.]\d\d|\d:\d\d ?(?:[AP]M)?, \d+[-/.]\d+[-/.]\d"
    r"|\d[:.]\d\d[^\d\n]{0,12}[-–\]:] [^\W\d][^:\n.?!]{0,30}: "
    r"|\d[日일][^\d\n]{1,12}\d\d?:\d\d|\d:\d\d[^\d\n]{0,4}, [^:\n]{1,30} : "
    r"|[\[(<]\d{1,3}:\d\d[\d:.,]*[\])>]"
    r"|\d:\d\d(?:[.,]\d{3}|:\d\d[.,]\d\d)\b|\d ?--> ?\d|(?:^|\n)\d\d?:\d\d:\d\d\s"
)
_MARKUP = re.compile(
    r"</(?:[a-z]{1,10}|\w+:\w+)>|<(?:br ?/?|v [^<>]+|[@#!][^<>]+|https?://[^<>]+)>|&(?:amp|lt|gt|quot|nbsp|#\d+);|\{\\\w"
    r"""|^[\[{] ?["{]|\[[A-Z]+_[A-Z\d]+\]|(?i:[\[(]speaker[ _]?\d+[\])])|[\ue200-\ue206]"""
)
_FROM_AN_APP = re.compile(
    r"\.(?:jpe?g|png|webp|mp4|opus) \(|\b(?:[Mm]edia|image|video|audio|sticker) omitted|(?:^|\n)Reacted to "
    r"|\b(?:has (?:joined|left)|joined|left) the (?:channel|chat|server|conversation)\.?(?:\n|$)"
)
_SPEAKER_KEY = re.compile(rb'(?i)"(speaker|spk)\w{0,10}": ?(?:"[^"]|\d)')
_GARBLED = re.compile("[ÃÂ][\x80-\xbf]|â[€\x80]|ð[Ÿ\x9f]|ï»¿")
_GARBLED_NAME = re.compile("[À-ÿ]{4}")  # another alphabet, read as Windows-1252
_CODE = re.compile(r"(?s)```.*?(?:```|$)|`[^`\n]*`")
_LABEL = re.compile(r"(?:^|\n|[.!?\])] )([^\W\d][\w.'-]{0,20}(?: [\w.'-]{1,20}){0,2}):\s")
_BRACKETED = re.compile(r"(?:^|(?<=[.!?] ))[\[(]([^\[\]()]{1,40})[\])]:? (?=\w)")
_ODD_LABEL = re.compile(
    r"\d[:/]\d\d|^[%@*]|[?!]$|^\d\d? {1,9}[A-Z]|^U(?=.*\d)[A-Z\d]{5,}$|(?:\S+ ){8}|^(?:From|De|Von) .* (?:to|à|an) "
    r"|^[AP]M, "
)
_FIELDS = ("from", "to", "sent", "text", "content", "message", "role", "name", "id", "timestamp", "start", "dialogue")
_TIME_KEY = re.compile(r"time|date|created|sent|^ts$|offset")
_NOTICE = re.compile(r"(?i)join|leave|left|pinned|system|event|notice|notif|service|added|removed|renamed|change")


def is_habit(count: int, total: int, *, one_in: int = 5) -> bool:
    """Whether so many cases among `total` turns are more than chance. A long file needs a smaller share."""
    return count > 0 and (count * one_in >= total or (count >= 10 and count * one_in * 4 >= total))


def place_of(source: Source, text: str, otherwise: str = "") -> str:
    """The first line that holds the text, if it can be found."""
    sought = text.partition("\n")[0][:40].encode(errors="replace")
    found = -1 if source.archive or not source.data else source.utf8.find(sought)
    if found < 0 or b"\n" not in source.utf8[: max(found, 1_000_000)].strip():
        return otherwise
    number = source.utf8.count(b"\n", 0, found) + 1
    return f"line {number}"


def _turns(dialogues: Sequence[Dialogue]) -> list[Turn]:
    """Turns from all through the reading, in runs."""
    total = sum(len(dialogue.turns) for dialogue in dialogues)
    turns = (turn for dialogue in dialogues for turn in dialogue.turns)
    return [turn for index, turn in enumerate(turns) if index // 100 % (total // SAMPLE + 1) == 0]


def _place(source: Source, dialogues: Sequence[Dialogue], turn: Turn, text: str = "") -> str:
    dialogue, index = next((d, index) for d in dialogues for index, other in enumerate(d.turns) if other is turn)
    counted = f"turn {index} of {excerpt(dialogue.id)}" if len(dialogues) > 1 else f"turn {index}"
    return place_of(source, text, counted) if text else counted


def _inside_speech(pattern: re.Pattern[str], what: str) -> Sign:
    def sign(source: Source, dialogues: Sequence[Dialogue]) -> Iterator[Doubt]:
        turns = _turns(dialogues)
        hits = [(turn, hit.start()) for turn in turns for hit in islice(pattern.finditer(_without_code(turn.text)), 20)]
        if is_habit(len(hits), len(turns)):
            turn, start = hits[0]
            text = turn.text[start : start + 50].strip()
            yield Doubt(f"the speech holds {what}, such as {excerpt(text)}", _place(source, dialogues, turn, text))

    return sign


def _without_code(text: str) -> str:
    return _CODE.sub(lambda code: " " * len(code[0]), text) if "`" in text else text


def _garbled(source: Source, dialogues: Sequence[Dialogue]) -> Iterator[Doubt]:
    for turn in _turns(dialogues):
        if hit := _GARBLED_NAME.search(turn.speaker or "") or (not turn.text.isascii() and _GARBLED.search(turn.text)):
            sign = f"it has garbled characters, such as {excerpt(hit[0])}, as if read in the wrong encoding"
            yield Doubt(sign, _place(source, dialogues, turn, hit[0]), "encoding")
            return


def _lost_spaces(source: Source, dialogues: Sequence[Dialogue]) -> Iterator[Doubt]:
    """A line or two thick with accents can pass for UTF-16, in which it is a row of Chinese characters."""
    if b": " in source.data[:100] and not source.archive and min(source.utf8[:300]) > 127:
        sign = f"it has garbled characters, such as {excerpt(source.opening[0][:8])}"
        yield Doubt(sign, "line 1", "encoding", "utf-8")


def _labels_inside(source: Source, dialogues: Sequence[Dialogue]) -> Iterator[Doubt]:
    """Chat users open a message with "Ben: " to address Ben, so there a speaker's name must be almost the rule."""
    turns = _turns(dialogues)
    speakers = {turn.speaker for turn in turns}
    found = [(turn, label) for turn in turns if ":" in turn.text for label in _LABEL.finditer(_without_code(turn.text))]
    counts = Counter(label[1] for _, label in found)
    names = {name for name in counts if name in speakers or (counts[name] > 1 and is_name(name))}
    is_assistant_chat = bool(speakers & {"assistant", "Assistant", "ai", "model"})
    found = [(turn, label) for turn, label in found if label[1] in (speakers if is_assistant_chat else names)]
    inside = [(turn, label) for turn, label in found if label.start() or label[1] not in speakers]
    if hits := inside if is_habit(len(inside), len(turns)) else found if len(found) > max(2, 0.8 * len(turns)) else []:
        turn, label = hits[0]
        text = turn.text[label.start(1) : label.start(1) + 50]
        yield Doubt(
            f"the speech holds labels that recur, such as {excerpt(text)}", _place(source, dialogues, turn, text)
        )


def _names_in_brackets(source: Source, dialogues: Sequence[Dialogue]) -> Iterator[Doubt]:
    """Sentences of no known speaker that open with "(Ana)" or "[Ana]": the same name again, or most of them."""
    turns = _turns(dialogues)
    marks = ((turn, mark) for turn in turns if not turn.speaker for mark in _BRACKETED.finditer(turn.text[:10_000]))
    found = [
        (turn, mark) for turn, mark in marks if is_name(mark[1]) and mark[1][0].isalpha() and not is_sound(mark[1])
    ]
    counts = Counter(mark[1] for _, mark in found)
    recurring = [(turn, mark) for turn, mark in found if counts[mark[1]] > 1]
    if hits := found if 2 * len(found) > len(turns) else recurring if is_habit(len(recurring), len(turns)) else []:
        turn, mark = hits[0]
        sign = f"the speech holds names in brackets, such as {excerpt(turn.text[mark.start() :])}"
        yield Doubt(sign, _place(source, dialogues, turn, mark[0]))


def _odd_speakers(source: Source, dialogues: Sequence[Dialogue]) -> Iterator[Doubt]:
    turns = [turn for turn in _turns(dialogues) if turn.speaker]
    speakers = {turn.speaker or "": turn for turn in reversed(turns)}
    odd = [name for name in reversed(speakers) if _ODD_LABEL.search(name[:200]) or name.lower() in _FIELDS]
    if is_habit(len(odd), len(speakers), one_in=3):
        sign = f"some speakers are not names, such as {excerpt(odd[0])}"
        yield _about_speakers(source, sign, _place(source, dialogues, speakers[odd[0]], odd[0]))
        return
    for dialogue in dialogues:
        count = len(dialogue.speakers)
        if count > 5 and count > 0.8 * len(dialogue.turns):
            last = dialogue.turns[-1]
            sign = f"{count} speakers share {len(dialogue.turns)} turns, the last being {excerpt(last.speaker)}"
            yield _about_speakers(source, sign, _place(source, dialogues, last))
            return


def _lost_speakers(source: Source, dialogues: Sequence[Dialogue]) -> Iterator[Doubt]:
    if not source.archive and not any(dialogue.speakers for dialogue in dialogues):
        for found in islice(_SPEAKER_KEY.finditer(source.utf8), 1):
            key = found[0].decode(errors="ignore")
            sign = f"no turn has a speaker, though the file has the key {key.partition(':')[0]}"
            yield Doubt(sign, place_of(source, key), "speaker_column")


def _about_speakers(source: Source, sign: str, place: str) -> Doubt:
    has_columns = source.archive or source.first_record.value is not None or source.suffix in (".csv", ".tsv")
    return Doubt(sign, place, "speaker_column" if has_columns else "format")


def _one_turn_dialogues(source: Source, dialogues: Sequence[Dialogue]) -> Iterator[Doubt]:
    lone = [dialogue for dialogue in dialogues if len(dialogue.turns) == 1]
    if len(lone) > 1 and len(lone) > 0.8 * len(dialogues) and len({one.turns[0].speaker for one in lone}) > 1:
        sign = f"it fell into {len(dialogues)} dialogues, {len(lone)} of them of one turn"
        yield Doubt(sign, f"dialogue {excerpt(lone[0].id)}", "id_column", "none")


def _backwards(source: Source, dialogues: Sequence[Dialogue]) -> Iterator[Doubt]:
    """People talk over each other, so a few steps back are usual. A file in reverse, or sorted by speaker, is not."""
    for dialogue in islice(dialogues, SAMPLE):
        timed = [(time, turn) for turn in dialogue.turns[:SAMPLE] if (time := _moment(turn)) is not None]
        if len({type(time) for time, _ in timed}) != 1:
            continue
        back = [(before, after, turn) for (before, _), (after, turn) in pairwise(timed) if after < before]  # type: ignore[operator]
        times = [time for time, _ in timed if isinstance(time, float)]
        span = max(times) - min(times) if times else 0.0
        leaps = [step for step in back if times and float(step[0]) - float(step[1]) > max(10.0, span / 2)]
        if found := back if 2 * len(back) >= len(timed) else leaps:
            sign = "times run backwards, so the turns may be out of order, or of several recordings"
            yield Doubt(sign, _place(source, dialogues, found[0][2]))
            return


def _moment(turn: Turn) -> float | str | None:
    """The turn's time, or else a number or an ISO date among its other fields that is named like one."""
    if turn.start_time is not None:
        return float(turn.start_time)
    for key, value in turn.meta.items():
        if _TIME_KEY.search(spelling(key)):
            if isinstance(value, int | float) and 1e9 < value < 1e20:
                return float(value)
            if isinstance(value, str) and re.match(r"\d{4}-\d\d-\d\d[T ]\d\d|\d{10}", value):
                return value
    return None


def _slow_times(source: Source, dialogues: Sequence[Dialogue]) -> Iterator[Doubt]:
    turns = [turn for turn in _turns(dialogues) if turn.start_time is not None and turn.end_time and turn.text.strip()]
    paces = [((turn.end_time or 0) - (turn.start_time or 0)) / len(turn.text.split()) for turn in turns]
    if paces and (pace := median(paces)) > 50:
        sign = (
            f"a word lasts {pace:.0f} seconds, so the times may be milliseconds; if so, call them start_ms and end_ms"
        )
        yield Doubt(sign, _place(source, dialogues, turns[0]))


def _repeats(source: Source, dialogues: Sequence[Dialogue]) -> Iterator[Doubt]:
    """The same three words or more, said twice running by one speaker, or repeated on the spot inside a turn."""
    turns = _turns(dialogues)
    pairs = [pair for dialogue in islice(dialogues, SAMPLE) for pair in pairwise(dialogue.turns[:SAMPLE])][:SAMPLE]
    hits = [
        turn
        for before, turn in pairs
        if before.speaker == turn.speaker
        and before.text.count(" ") > 1
        and turn.text.startswith(before.text.rstrip(".?!"))
    ]
    doubled = [turn for turn in turns if _is_doubled(turn.text[:2000].split())]
    if (
        found := hits
        if len(hits) > 1 and 4 * len(hits) >= len(pairs)
        else doubled
        if 3 * len(doubled) >= len(turns)
        else []
    ):
        sign = f"the same words are read several times over, as in {excerpt(found[0].text)}"
        yield Doubt(sign, _place(source, dialogues, found[0]))


def _is_doubled(words: Sequence[str]) -> bool:
    runs = list(zip(words, words[1:], words[2:], strict=False))
    return len(runs) > 7 and len(set(runs)) < 0.7 * len(runs)


def _notices(source: Source, dialogues: Sequence[Dialogue]) -> Iterator[Doubt]:
    for turn in _turns(dialogues):
        for key, value in turn.meta.items():
            if spelling(key) in ("type", "subtype", "messagetype", "kind") and _NOTICE.search(str(value)[:50]):
                sign = f"a turn whose {key} is {excerpt(value)} may be a notice, and not speech"
                yield Doubt(sign, _place(source, dialogues, turn))
                return


def _large_margins(source: Source, dialogues: Sequence[Dialogue]) -> Iterator[Doubt]:
    spoken = sum(len(turn.text) for dialogue in dialogues for turn in dialogue.turns)
    for margin in ("header", "footer"):
        text = str(dialogues[0].meta.get(margin, ""))
        if sum(len(line) for line in text.split("\n") if ends_sentence(line)) > max(200, spoken / 3):
            sign = f"much of the file's text was taken for a {margin}, from {excerpt(text)}"
            yield Doubt(sign, place_of(source, text))


def _language(source: Source, dialogues: Sequence[Dialogue]) -> Iterator[Doubt]:
    """Of several dialogues, the first that is not English."""
    for dialogue in islice(dialogues, 200):
        texts = (turn.text for turn in dialogue.turns[:: len(dialogue.turns) // 50 + 1])
        if doubt := next(foreign(texts, f"dialogue {excerpt(dialogue.id)}" if len(dialogues) > 1 else ""), None):
            yield doubt
            return


OF_VALUES: tuple[Sign, ...] = (_language,)
# Where a schema says what is speech, the speech may hold anything.
OF_SCHEMAS: tuple[Sign, ...] = (_garbled, _backwards, _language)
OF_LAYOUTS: tuple[Sign, ...] = (
    _inside_speech(_STAMP, "time stamps"),
    _inside_speech(_MARKUP, "markup"),
    _inside_speech(_FROM_AN_APP, "an app's notices"),
    _labels_inside,
    _names_in_brackets,
    _lost_spaces,
    _lost_speakers,
    _odd_speakers,
    _one_turn_dialogues,
    _slow_times,
    _repeats,
    _notices,
    _large_margins,
    *OF_SCHEMAS,
)
