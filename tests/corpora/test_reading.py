import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aforesaid.core.errors import InputError, UsageError
from aforesaid.corpora import FORMATS, detect_format, format_corpus, parse_corpus, read_corpus, read_split

COREFUD = """\
# newdoc id = d1
# global.Entity = GRP-etype-infstat-link
# meta::salientEntities = 1
# speaker = Ana
# addressee = Ben
1-2 Rex's _ _ _ _ _ _ _ _
1 Rex Rex PROPN NNP _ 3 nmod _ Entity=(2-plant-new-sgl(1-animal-new-coref)
2 's 's PART POS _ 1 case _ _
3 tree tree NOUN NN _ 0 root _ Entity=2)|SpaceAfter=No|Gloss=oak
3.1 _ _ _ _ _ _ _ _ Entity=(1-animal-giv-ana)
4 . . PUNCT . _ 3 punct _ _

# speaker = Ana
1 Bark _ _ _ _ _ _ _ Bridge=2<3|Entity=(3-substance-acc%3Ainf-sgl)

# speaker = Ben
1 Both _ _ _ _ _ _ _ Entity=(4-object-acc-sgl)|SplitAnte=1<4,2<4
"""
COREFUD = "".join(line if line[0] == "#" else line.replace(" ", "\t") for line in COREFUD.splitlines(keepends=True))
CONLL2012 = """\
#begin document (tale); part 001
tale 1 0 Her - - - - - Ana * (1|(0)
tale 1 1 cat - - - - - Ana * 1)

tale 1 0 It - - - - - Ben * (1)
#end document
"""


def chains(result):
    return [[result.mentions[id].text for id in entity.mentions] for entity in result.entities]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_conllua_gives_every_layer(castle, line_end):
    (result,) = parse_corpus(castle.replace("\n", line_end), name="castle.conllua")
    assert [(turn.speaker, turn.text) for turn in result.turns] == [
        (None, "a tower"),
        ("old king", "I locked the door"),
        ("guard", "I saw that It seems we need it"),
    ]
    assert chains(result) == [["a tower"], ["I"], ["the door", "it"], ["I"], ["that"], ["we"]]
    assert (result.entities[0].type, result.mentions[0].annotation["type"]) == ("place", "space")
    assert result.entities[5].members == (1, 3)
    assert [(each.text, each.kind) for each in result.mentions if each.entity is None] == [("It", "expletive")]
    assert [(link.mention, link.anchor, link.relation) for link in result.bridging] == [(2, 0, "poss")]
    assert [(link.mention, [each.text for each in link.antecedent]) for link in result.deixis] == [
        (4, ["I locked the door"])
    ]


def test_heads_numbered_without_the_setting_are_mended(castle):
    (result,) = parse_corpus(castle, name="castle")
    assert result.turns[1].text[slice(*result.mentions[2].annotation["head"])] == "door"


def test_corefud_reads_as_real_text():
    (result,) = parse_corpus(COREFUD, name="d.conllu")
    assert [(turn.speaker, turn.text) for turn in result.turns] == [("Ana", "Rex's tree. Bark"), ("Ben", "Both")]
    assert chains(result) == [["Rex's tree"], ["Rex"], ["Bark"], ["Both"]]
    assert {entity.type for entity in result.entities} == {"object"}
    assert result.entities[3].members == (0, 1)
    assert [(link.mention, link.anchor) for link in result.bridging] == [(2, 0)]
    assert result.mentions[0].annotation["head"] == (6, 10)
    assert result.mentions[2].annotation["infstat"] == "acc:inf"
    meta = result.turns[0].sentences[0].meta
    assert (meta["addressee"], meta["upos"][2], meta["misc"][2]) == ("Ben", "NOUN", "Gloss=oak")


def test_no_gold_coreference_stays_in_the_dialogue():
    (result,) = parse_corpus(COREFUD, name="d.conllu")
    assert not any(word in repr(result.dialogue) for word in ("Entit", "Bridge", "SplitAnte", "animal"))


def test_a_discontinuous_mention_spans_its_parts():
    words = [("men", "Entity=(e1[1/2]-person-1)"), ("came", "_"), ("armed", "Entity=(e1[2/2]-person-1)")]
    text = "".join(f"{n}\t{word}\t_\t_\t_\t_\t_\t_\t_\t{misc}\n" for n, (word, misc) in enumerate(words, start=1))
    (result,) = parse_corpus(text, name="folder/parts.conllu")
    assert (result.id, chains(result)) == ("parts", [["men came armed"]])


def test_conll2012_keeps_speakers_and_parts():
    (result,) = parse_corpus(CONLL2012, name="tale")
    assert (result.id, result.dialogue.speakers) == ("tale:001", ("Ana", "Ben"))
    assert chains(result) == [["Her cat", "It"], ["Her"]]
    assert format_corpus([result], "conll2012").startswith("#begin document (tale); part 001\ntale\t1\t0\tHer\t")


@pytest.mark.parametrize(
    "text", ["", "Ana: Hi", "# Notes\n1 thing to do", "1\n00:00:01,000 --> 00:00:02,000\nHi", "{}"]
)
def test_transcripts_are_not_corpora(text):
    assert detect_format(text) is None


def test_detection(castle):
    assert [detect_format(text) for text in (castle, COREFUD, CONLL2012)] == list(FORMATS)


def test_malformed_files_name_the_line(castle):
    for text, message in [
        (castle.replace("SemType=do)", "SemType=do"), "line 23: a bracket opens"),
        (castle.replace("(EntityID=1|MarkableID=m1|Min=2|SemType=dn", "_"), "line 4: a bracket closes"),
        (castle.replace("EntityID=4|", ""), "line 15: a markable has no EntityID"),
        (castle + "15 more\n", "line 24: a CONLLUA row"),
        (COREFUD.replace("Entity=2)|", ""), "line 7: a mention begins"),
        (COREFUD.replace("2<3", "2"), "line 14: a link"),
        (CONLL2012.replace("#end document\n", ""), "line 1: this document has no"),
        (CONLL2012.replace("(1)", "7)"), "line 5: a mention of entity 7"),
    ]:
        with pytest.raises(InputError, match=f"^bad, {message}"):
            parse_corpus(text, name="bad")


def test_unreadable_files_and_unknown_formats(tmp_path):
    (tmp_path / "binary").write_bytes(b"\xff\xfe\x00")
    for name, message in [("binary", "not UTF-8"), ("absent", "cannot read")]:
        with pytest.raises(InputError, match=message):
            read_corpus(tmp_path / name)
    with pytest.raises(UsageError, match="choose from conllua"):
        parse_corpus(CONLL2012, name="tale", format="brat")


@given(st.data())
def test_a_damaged_file_is_read_or_refused(castle, data):
    format = data.draw(st.sampled_from(FORMATS))
    text = format_corpus(parse_corpus(castle, name="castle"), format)
    for _ in range(3):
        at = data.draw(st.integers(0, len(text)))
        text = (
            text[:at]
            + data.draw(st.text("()|=-_#<>,:.019 \t\n", max_size=3))
            + text[at + data.draw(st.integers(0, 9)) :]
        )
    try:
        results = parse_corpus(text, name="damaged", format=format)
    except InputError as error:
        assert str(error).startswith("damaged")
    else:
        assert all(r.turns[m.turn].text[m.start : m.end] == m.text for r in results for m in r.mentions)


def test_splits_by_name_folder_genre_or_path(tmp_path, castle):
    for name, text in [
        ("codicrac/dev/light.conllua", castle),
        ("gum/dev/GUM_vlog_a.conllu", COREFUD),
        ("gum/dev/GUM_news_b.conllu", COREFUD.replace("d1", "d2")),
    ]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)

    def ids(name):
        return [result.id for result in read_split(tmp_path, name)]

    assert ids("codicrac/dev/light") == ids("codicrac") == ids(tmp_path / "codicrac/dev/light.conllua") == ["castle"]
    assert (ids("gum/dev"), ids("gum/dev/spoken"), ids("gum/dev/news")) == (["d2", "d1"], ["d1"], ["d2"])
    with pytest.raises(InputError, match="data fetch"):
        ids("gum/test")


def test_gumbridge_replaces_the_links_of_gum(tmp_path):
    rows = [
        ("x[1]", "bridge:set-member|bridge", "3-1[2_1]|2-1[3_1]"),
        *[("_",) * 3] * 3,
        ("x[3]", "_", "_"),
        ("x[2]", "_", "_"),
    ]
    links = "".join(
        f"1-{n}\t_\t_\t{entity}\t_\t_\t_\t{types}\t{ends}\t\n" for n, (entity, types, ends) in enumerate(rows)
    )
    for name, text in [("gum/dev/GUM_vlog_a.conllu", COREFUD), ("gumbridge/dev/GUM_vlog_a.tsv", links)]:
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    (result,) = read_split(tmp_path, "gumbridge/dev")
    assert [(link.mention, link.anchor, link.relation) for link in result.bridging] == [(3, 1, "set-member")]


def test_a_chain_of_two_speakers_selves_is_parted(tmp_path):
    meeting = {
        "id": "meeting",
        "sentences": [["I", "lost", "my", "pen"], ["I", "have", "mine"]],
        "speakers": ["PM", "UI"],
        "clusters": [[[0, 0], [2, 2], [4, 4]], [[6, 6]]],
    }
    (tmp_path / "meetings.jsonl").write_text(json.dumps(meeting))
    assert chains(read_split(tmp_path, "meetings")[0]) == [["I", "my"], ["I", "mine"]]


def test_the_published_splits_have_their_words(shared):
    for name, count in [
        ("codicrac/dev", 9_094),
        ("codicrac/train/ami_partial_layers", 33_741),
        ("gumbridge/dev", 15_124),
    ]:
        results = read_split(shared / "data", name)
        assert sum(len(each.words) for result in results for turn in result.turns for each in turn.sentences) == count
