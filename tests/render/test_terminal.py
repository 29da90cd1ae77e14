import json
import re

from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from aforesaid import Bridge, Deixis, Dialogue, Entity, Mention, Resolution, Segment, Turn
from aforesaid.core.assembly import assemble
from aforesaid.render.escaping import json_line
from aforesaid.render.terminal import to_text

STYLE = re.compile(r"\x1b\[[\d;]*m")

TURNS = (
    Turn("Ana", "I saw Helen in her car with Marcus. The engine died.", 5),
    Turn("spk_1", "They told me that. It is raining on the road.", 3725),
)


def mention(id, turn, text, entity=None, kind="referring"):
    start = re.search(rf"\b{text}\b", TURNS[turn].text).start()
    return Mention(id, turn, start, start + len(text), text, kind, entity)


RESULT = assemble(
    Dialogue("call", TURNS),
    [
        mention(0, 0, "I", 0),
        mention(1, 0, "Helen", 1),
        mention(2, 0, "her car", 2),
        mention(3, 0, "her", 1),
        mention(4, 0, "Marcus", 3),
        mention(5, 0, "The engine", 4),
        mention(6, 1, "They", 5),
        mention(7, 1, "me", 6),
        mention(8, 1, "that", 7),
        mention(9, 1, "It", kind="expletive"),
        mention(10, 1, "the road", 8),
    ],
    entities=[
        Entity(0, "Ana", "person", "Ana"),
        Entity(1, "Helen", "person"),
        Entity(5, "Helen and Marcus", members=(1, 3)),
        Entity(6, "Dana", "person", "spk_1"),
    ],
    deixis=[Deixis(8, (Segment(0, 36, 52, "The engine died."),))],
    bridging=[Bridge(5, 2)],
    model="joint/test-1",
)


def test_every_relation_is_shown_and_singletons_are_quiet():
    assert to_text([RESULT]) == (
        "call  (joint/test-1)\n"
        "\n"
        "   0:05  Ana:   [I]1 saw [Helen]2 in [her]2 car with [Marcus]3. The engine died.\n"
        '                  ^ "The engine" goes with "her car"\n'
        "1:02:05  spk_1: [They]4 told [me]5 that. [It]- is raining on the road.\n"
        '                  ^ "that" stands for "The engine died."\n'
        "\n"
        "Entities\n"
        "  1  Ana               speaker        I\n"
        "  2  Helen             person         Helen, her\n"
        "  3  Marcus                           Marcus\n"
        "  4  Helen and Marcus                 They = Helen + Marcus\n"
        "  5  Dana              speaker spk_1  me\n"
        "\n"
        "Mentioned once: her car, The engine, that, the road\n"
        "Not referring (expletive): It\n"
    )


def test_colour_adds_nothing_else():
    coloured = to_text([RESULT], colour=True)
    assert STYLE.search(coloured)
    assert STYLE.sub("", coloured) == to_text([RESULT])


def test_wrapping_keeps_every_word_within_the_width():
    wrapped = STYLE.sub("", to_text([RESULT], colour=True, width=50))
    assert max(map(cell_len, wrapped.splitlines())) <= 50
    assert wrapped.split() == to_text([RESULT]).split()


def test_nested_mentions_close_from_the_inside():
    dialogue = Dialogue("d", (Turn(None, "a friend of hers; she; he"),))
    spans = [(0, 16, 0), (12, 16, 1), (18, 21, 1), (23, 25, 0)]
    text = dialogue.turns[0].text
    mentions = [
        Mention(id, 0, start, end, text[start:end], entity=entity) for id, (start, end, entity) in enumerate(spans)
    ]
    assert "[a friend of [hers]2]1; [she]2; [he]1\n" in to_text([assemble(dialogue, mentions)])


def test_nothing_to_link_is_said():
    assert "No two phrases" in to_text([Resolution(Dialogue("d", (Turn(None, "Hello"),)), "joint/test-1")])


HOSTILE = st.text(st.sampled_from("a \n\r\t\x07\x08\x1b\x9b[2J\u202e\u2028\ud800é"), min_size=1, max_size=12)


@given(HOSTILE, st.sampled_from([None, 10]))
def test_escapes_are_shown_wherever_they_hide(text, width):
    result = assemble(
        Dialogue(text, (Turn(text, text), Turn(None, text))),
        [Mention(turn, turn, 0, len(text), text, entity=0) for turn in (0, 1)],
        entities=[Entity(0, text + "x", speaker=text)],
        deixis=[Deixis(1, (Segment(0, 0, len(text), text),))],
        bridging=[Bridge(1, 0, text)],
        model=text,
    )
    assert to_text([result], width=width).replace("\n", "").replace("\t", "").isprintable()


@given(HOSTILE)
def test_a_json_line_is_printable_and_reads_back(text):
    line = json_line({"text": text})
    assert line[:-1].isprintable()
    assert json.loads(line) == {"text": text}
