import re
import warnings
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aforesaid.core.assembly import assemble
from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.core.resolution import KINDS, Bridge, Deixis, Entity, Mention, Resolution, Segment
from aforesaid.core.tokenising import tokenised
from aforesaid.corpora import FORMATS, format_corpus, parse_corpus, read_corpus, read_split
from aforesaid.scoring import score

WORDS = ["I", "it's", "the", "café", "(", ")", "#", "_", "a|b", "=", "🙂", "done.", "1-2", "-"]
SPEAKERS = [None, "Ana", "Dr. Wu (host)", "a=b|c", "#1"]


@st.composite
def resolutions(draw, overlapping=False):
    """Raw text with random annotation in every layer. Mentions nest, unless `overlapping`."""
    pieces = st.lists(
        st.tuples(st.sampled_from(WORDS), st.sampled_from([" ", " ", "  ", "\n", "\xa0"])), min_size=1, max_size=8
    )
    turns = [
        Turn(draw(st.sampled_from(SPEAKERS)), "".join(word + gap for word, gap in draw(pieces)))
        for _ in range(draw(st.integers(1, 3)))
    ]
    dialogue = Dialogue("call 7", tuple(turns))
    sentences = [(index, each) for index, turn in enumerate(tokenised(dialogue).turns) for each in turn.sentences]
    spans = []
    for _ in range(draw(st.integers(1, 10))):
        turn, sentence = draw(st.sampled_from(sentences))
        first, last = sorted(draw(st.tuples(*[st.sampled_from(sentence.words)] * 2)))
        start, end = first.start, last.end
        crosses = any(
            t == turn and (s < start < e < end or start < s < end < e or (s, e) == (start, end)) for t, s, e in spans
        )
        if overlapping or not crosses:
            spans.append((turn, start, end))
    mentions = []
    for id, (turn, start, end) in enumerate(spans):
        kind = draw(st.sampled_from(["referring"] * 12 + list(KINDS)))
        entity = draw(st.integers(0, 3)) if kind == "referring" else None
        mentions.append(Mention(id, turn, start, end, turns[turn].text[start:end], kind, entity))
    ids = st.integers(0, len(mentions) - 1)
    segments = [Segment(t, each.start, each.end, turns[t].text[each.start : each.end]) for t, each in sentences]
    segments = [each for each in segments if overlapping or each.span not in spans]
    antecedents = st.lists(st.sampled_from(segments), min_size=1, max_size=2, unique=True) if segments else st.nothing()
    deixis = draw(st.dictionaries(ids, antecedents, max_size=2)) if segments else {}
    members = st.sets(st.integers(0, 3), max_size=2)
    return assemble(
        dialogue,
        mentions,
        entities=[
            Entity(
                id,
                "",
                draw(st.sampled_from([None, "place", "object"])),
                members=tuple(m for m in draw(members) if overlapping or m < id),
            )
            for id in range(4)
        ],
        deixis=[Deixis(id, tuple(sorted(parts, key=lambda each: each.span))) for id, parts in deixis.items()],
        bridging=[
            Bridge(id, anchor, draw(st.sampled_from([None, "poss-inv"])))
            for id, anchor in draw(st.dictionaries(ids, ids, max_size=3)).items()
            if id != anchor
        ],
    )


def again(results, format):
    return parse_corpus(format_corpus(results, format), name="again")


def content(result):
    """The annotation, without the offsets and spacing that CONLLUA does not hold."""

    def letters(text):
        return "".join(text.split())

    return (
        [(turn.speaker, letters(turn.text)) for turn in result.turns],
        [(letters(each.text), each.turn, each.kind, each.entity) for each in result.mentions],
        [(each.type, each.mentions, each.members) for each in result.entities],
        [(link.mention, [(each.turn, letters(each.text)) for each in link.antecedent]) for link in result.deixis],
        result.bridging,
    )


def udapi_entities(text):
    document = pytest.importorskip("udapi").Document()
    document.from_conllu_string(text)
    return document.coref_entities


@given(resolutions())
def test_conllua_loses_no_layer(result):
    assert content(again([result], "conllua")[0]) == content(result)


@given(resolutions())
def test_corefud_loses_no_layer_and_no_character(result):
    (back,) = again([result], "corefud")
    assert [(turn.speaker, turn.text) for turn in back.turns] == [(turn.speaker, turn.text) for turn in result.turns]
    assert replace(back, dialogue=result.dialogue) == result


@given(resolutions())
def test_conll2012_keeps_the_chains(result):
    def chains(result):
        return [["".join(result.mentions[id].text.split()) for id in each.mentions] for each in result.entities]

    assert chains(again([result], "conll2012")[0]) == chains(result)


@given(resolutions())
def test_udapi_reads_our_corefud(result):
    entities = udapi_entities(format_corpus([result, result], "corefud"))
    found = [sorted("".join(word.form for word in each.words) for each in entity.mentions) for entity in entities]
    wanted = [sorted("".join(result.mentions[id].text.split()) for id in each.mentions) for each in result.entities]
    assert sorted(found) == sorted(wanted * 2)


def test_udapi_finds_plurals_and_bridges(castle):
    entities = {each.eid: each for each in udapi_entities(format_corpus(parse_corpus(castle, name="c"), "corefud"))}
    assert [member.eid for member in entities["e6"].split_ante] == ["e2", "e4"]
    assert [(link.target.eid, link.relation) for link in entities["e3"].mentions[0].bridging] == [("e1", "poss")]


@given(resolutions(overlapping=True), st.sampled_from(FORMATS))
def test_overlapping_spans_give_a_valid_file_that_invents_nothing(result, format):
    with warnings.catch_warnings(action="ignore"):
        text = format_corpus([result], format)
    (back,) = parse_corpus(text, name="again")
    assert {"".join(each.text.split()) for each in back.mentions} <= {
        "".join(each.text.split()) for each in result.mentions
    }
    if format == "conllua":
        assert text.count("|Entity_Type=") == len(back.mentions)
        cells = [cell for line in text.splitlines() if line[:1].isdigit() for cell in line.split()[10:]]
        assert all(re.fullmatch(r"_|\)*(\([^()]+)*(\([^()]+\))?", cell) for cell in cells)


def test_of_two_crossing_mentions_the_surer_is_kept():
    dialogue = Dialogue("d", (Turn("Ana", "red car door"),))
    mentions = [Mention(0, 0, 0, 7, "red car", entity=0, confidence=0.6), Mention(1, 0, 4, 12, "car door", entity=1)]
    with pytest.warns(UserWarning, match="left out 1 mention"):
        (back,) = again([assemble(dialogue, mentions)], "conllua")
    assert [each.text for each in back.mentions] == ["car door"]


@pytest.mark.parametrize("format", FORMATS)
def test_words_are_cut_at_mentions_and_ids_made_distinct(format):
    dialogue = Dialogue("a\nb", (Turn("Ana\nLee", "Ill go"), Turn("Ben", " ")))
    result = assemble(dialogue, [Mention(0, 0, 0, 1, "I", entity=0)])
    backs = again([result, result], format)
    assert [(back.id, back.mentions[0].text) for back in backs] == [("a b", "I"), ("a b-2", "I")]


@pytest.mark.parametrize("format", FORMATS)
def test_a_resolved_file_carries_no_gold(castle, format):
    (key,) = parse_corpus(castle, name="castle")
    (back,) = again([Resolution(key.dialogue)], format)
    assert (back.mentions, back.deixis, back.bridging) == ((), (), ())


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("codicrac/dev", "conllua"),
        ("gumbridge/dev/conversation", "corefud"),
        ("litbank/158_emma_brat", "conll2012"),
    ],
)
def test_real_corpora_come_back_whole(shared, name, format):
    results = read_split(shared / "data", name)
    backs = again(results, format)
    assert backs == results
    for key in ("type", "genericity", "infstat", "link"):
        assert [m.annotation.get(key) for r in backs for m in r.mentions] == [
            m.annotation.get(key) for r in results for m in r.mentions
        ]


def test_conllua_survives_corefud(shared):
    results = read_split(shared / "data", "codicrac/dev")
    assert [each.to_dict() for each in again(again(results, "corefud"), "conllua")] == [
        each.to_dict() for each in results
    ]


def test_a_response_with_stray_deixis_keeps_its_score(shared):
    keys, responses = (
        read_corpus(shared / f"scoring/dialogue-cases/light.{side}.conllua") for side in ("key", "response")
    )
    assert score(keys, again(responses, "conllua")).to_dict() == score(keys, responses).to_dict()
