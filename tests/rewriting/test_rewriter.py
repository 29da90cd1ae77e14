"""Which mentions are replaced, and what is remembered."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aforesaid.core.assembly import assemble
from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.core.errors import UsageError
from aforesaid.core.resolution import Bridge, Deixis, Entity, Mention, Segment
from aforesaid.core.syntax import SYNTAX, Syntax
from aforesaid.core.tokenising import split_words
from aforesaid.core.update import Merge, Update
from aforesaid.joint.outputs import TAGS
from aforesaid.rewriting import Edit, Options, Rewriter, memory, rewrite_resolution, rewrites_to_dict
from aforesaid.rewriting.replay import updates_of
from aforesaid.rewriting.scene import Completion

EVERYTHING = {"name_speakers": True, "gloss_deixis": True, "gloss_bridging": True}


def test_edits_give_their_offsets_entity_kind_and_confidence(marked):
    result = marked("Ana: I rang {the client}a.", "Ben:  Are {they}a  happy?\t")
    times = {"start_time": None, "end_time": None}
    assert rewrites_to_dict(result, rewrite_resolution(result)) == {
        "schema": 1,
        "id": "test",
        "turns": [
            {
                "speaker": "Ana",
                "text": "I rang the client.",
                "rewritten": "I rang the client.",
                "edits": [],
                "needs_context": 0.0,
                **times,
            },
            {
                "speaker": "Ben",
                "text": " Are they  happy?\t",
                "rewritten": " Is the client  happy?\t",
                "edits": [
                    {"start": 1, "end": 4, "text": "Is", "entity": 0, "kind": "agreement", "confidence": 0.9},
                    {"start": 5, "end": 9, "text": "the client", "entity": 0, "kind": "pronoun", "confidence": 0.9},
                ],
                "needs_context": 0.1,
                **times,
            },
        ],
    }


@pytest.mark.parametrize(
    "turn",
    [
        "{The drone}a lost {its}a way.",
        "When {it}a lands, charge {the drone}a.",
        "{It}0's raining.",
        "Is {it}a~ back?",
        "By {itself}a?",
        "{I}@B told {you}@A.",
        "Nice, isn't {it}a?",
        "Here {it}a is!",
        "Ask {IT}a about that.",
        "Call `{this}a.land()` now.",
        "```\nfor {it}a in drones:\n```",
        "Is {that drone}a new?",
        "Are {those}a new?",
        "{It}a is {the drone}0.",
    ],
)
def test_what_is_left_alone(marked, turn):
    assert rewrite_resolution(marked("Ana: I sent {a drone}a.", f"Ben: {turn}"))[-1].edits == ()


@pytest.mark.parametrize(
    ("turn", "expected"),
    [
        ("Good.", 0),
        ("Is {it}a back?", 0.1),
        ("Is {it}a~ back?", 1),
        ("{It}0's raining.", 0.1),
        ("Is {the rotor}<a bent?", 0.9),
    ],
)
def test_needs_context_weighs_the_edits_and_what_is_left(marked, turn, expected):
    assert rewrite_resolution(marked("Ana: I sent {a drone}a.", f"Ben: {turn}"))[-1].needs_context == expected


@pytest.mark.parametrize(
    ("turn", "proposed", "expected"),
    [
        ("How far?", False, 0.37),
        ("How far?", True, 0.28),
        ("{It}0's far?", True, 0.37),
        ("{It}0's late, is {it}a back?", True, 0.838),
    ],
)
def test_needs_context_weighs_what_the_completer_did_not_get_to_add(marked, turn, proposed, expected):
    class Completer:
        def complete(self, history, turn, least):
            edits = [Edit(0, 2, "the gate", None, "pick", 0.8)] * proposed
            return Completion(tuple(edits), lacks=0.1, chances={"gate": 0.3})

    result = marked("Ana: I sent {a drone}a to the gate.", f"Ben: {turn}")
    assert rewrite_resolution(result, Completer(), complete=True)[-1].needs_context == expected


@pytest.mark.parametrize(("link", "wanted"), [("a", "it"), ("a~", "the gate")])
def test_a_pronoun_that_its_own_turn_explains_is_not_completed(marked, link, wanted):
    class Completer:
        def complete(self, history, turn, least):
            start = turn.text.find("it back")
            return Completion((Edit(start, start + 2, "the gate", None, "pick", 0.8),) * (start > 0), 0.1, {})

    result = marked("Ana: Go to the gate.", f"Ben: I sent {{a drone}}a, is {{it}}{link} back?")
    assert rewrite_resolution(result, Completer(), complete=True)[-1].rewritten == f"I sent a drone, is {wanted} back?"


def test_a_turn_keeps_its_times():
    [turn] = rewrite_resolution(assemble(Dialogue("call", (Turn("Ana", "Hello.", 1.5, 2.0),)), []))
    assert (turn.start_time, turn.end_time) == (1.5, 2.0)


def test_a_state_from_before_word_classes_still_gives_names():
    entities = [[0, [[["the", None], ["otters", None]], "Ana", True], [], None, ""]]
    rewriter = Rewriter(Options(), {"entities": entities, "merged": [], "entity_of_mention": [], "speakers": ["Ana"]})
    update = Update(1, (Mention(1, 1, 3, 7, "they", entity=0),))
    assert rewriter.add(Turn("Ben", "Do they swim?"), update).rewritten == "Do the otters swim?"


def test_an_entity_is_named_once_in_a_turn(last):
    assert last("Ana: I like {otters}a.", "Ben: Do {they}a carry {their}a pups?") == "Do otters carry their pups?"


def test_a_pointing_phrase_gives_way_to_a_name(last):
    assert last("Ana: I rang {Acme}a.", "Ben: Is {that company}a's stock up?") == "Is Acme's stock up?"


def test_the_threshold_can_be_lowered(last):
    assert last("Ana: I sent {a drone}a.", "Ben: Is {it}a~ back?", min_confidence=0.2) == "Is the drone back?"


@pytest.mark.parametrize(
    ("first", "turn", "expected"),
    [
        ("«The bridge is **down**.»", "Who said {that}>?", "Who said that [The bridge is down]?"),
        ("«I quit.»", "{That}>'s sad.", "That [Ana: I quit] is sad."),
        ("We rented {a cabin}a.", "Was {the kitchen}<a good?", "Was the kitchen [of the cabin] good?"),
    ],
)
def test_glosses_are_added_only_when_asked_for(marked, first, turn, expected):
    result = marked(f"Ana: {first}", f"Ben: {turn}")
    assert rewrite_resolution(result)[-1].edits == ()
    assert rewrite_resolution(result, gloss_deixis=True, gloss_bridging=True)[-1].rewritten == expected


@pytest.mark.parametrize("options", [{"gloss": True}, {"name_speakers": "yes"}, {"min_confidence": 2}])
def test_a_wrong_option_is_refused(marked, options):
    with pytest.raises(UsageError, match=next(iter(options))):
        rewrite_resolution(marked("Ana: Hello."), **options)


def test_a_merge_tells_whose_sister_it_was():
    rewriter = Rewriter(Options())
    mentions = (Mention(0, 0, 7, 18, "your sister", entity=0), Mention(1, 0, 7, 11, "your", entity=1))
    rewriter.add(Turn("Ana", "How is your sister?"), Update(0, mentions, (Entity(0, "your sister"), Entity(1, "your"))))
    answer = Update(1, (Mention(2, 1, 0, 1, "I", entity=2),), (Entity(2, "Ben", speaker="Ben"),), merges=(Merge(1, 2),))
    rewriter.add(Turn("Ben", "I wonder."), answer)
    question = Update(2, (Mention(3, 2, 3, 6, "she", entity=0),), (Entity(0, "your sister"),))
    assert rewriter.add(Turn("Cho", "Is she ill?"), question).rewritten == "Is Ben's sister ill?"


def test_memory_is_bounded_and_keeps_what_is_still_talked_about(monkeypatch):
    monkeypatch.setattr(memory, "MAX_ENTITIES", 10)
    monkeypatch.setattr(memory, "MAX_MENTIONS", 10)
    rewriter = Rewriter(Options())
    sizes = []
    words, tags = tuple(split_words("it hit box 1000")), ("PRP", "VBD", "NN", "CD")
    for turn in range(1000, 1200):
        mentions = (
            Mention(2 * turn, turn, 0, 2, "it", entity=1000, annotation={SYNTAX: Syntax(words, tags, 0, False)}),
            Mention(
                2 * turn + 1,
                turn,
                7,
                15,
                f"box {turn}",
                entity=turn,
                annotation={SYNTAX: Syntax(words, tags, 7, False)},
            ),
        )
        update = Update(turn, mentions, (Entity(1000, ""), Entity(turn, "")), merges=(Merge(turn + 5000, turn),))
        rewritten = rewriter.add(Turn("Ana", f"it hit box {turn}"), update).rewritten
        sizes.append(len(json.dumps(rewriter.state())))
    assert sizes[100] == sizes[-1]
    assert rewritten == "box 1000 hit box 1199"


WORDS = "I you it's they her my your its that those a the and of , . ** ` \" ( ) 's are both Ana drones um \n"


@st.composite
def resolutions(draw):
    """Any spans, linked and parsed in any way: a resolver's mistakes must not break the rewriter."""
    texts = st.lists(st.sampled_from(WORDS.split(" ")), max_size=12).map(" ".join)
    turns = draw(st.lists(st.builds(Turn, st.sampled_from(["Ana", "Ben", None]), texts), min_size=1, max_size=5))
    mentions = []
    for number, turn in enumerate(turns):
        words = tuple(split_words(turn.text))
        tags = tuple(draw(st.sampled_from(TAGS)) for _ in words)
        for first, word in enumerate(words):
            for length in draw(st.sets(st.integers(0, min(4, len(words) - first - 1)), max_size=2)):
                end = words[first + length].end
                text = turn.text[word.start : end]
                head = words[first + draw(st.integers(0, length))].start
                notes = {SYNTAX: Syntax(words, tags, head, draw(st.booleans()))}
                entity = draw(st.integers(0, 5))
                mentions.append(Mention(len(mentions), number, word.start, end, text, entity=entity, annotation=notes))
    ids = st.integers(0, len(mentions))
    said = (Segment(0, 0, len(turns[0].text), turns[0].text),)
    return assemble(
        Dialogue("any", tuple(turns)),
        mentions,
        entities=[Entity(0, "Ana", speaker="Ana"), Entity(1, "", members=(0, 2)), Entity(2, "", members=(1, 3))],
        deixis=draw(st.lists(st.builds(Deixis, ids, st.just(said)), max_size=2)),
        bridging=draw(st.lists(st.builds(Bridge, ids, ids), max_size=2)),
    )


@given(resolutions())
def test_the_edits_account_for_every_change(result):
    for turn in rewrite_resolution(result, **EVERYTHING):
        text, limit = turn.text, len(turn.text)
        for edit in reversed(turn.edits):
            assert 0 <= edit.start < edit.end <= limit
            text, limit = text[: edit.start] + edit.text + text[edit.end :], edit.start
        assert text == turn.rewritten


@given(resolutions())
def test_a_rewriter_restored_at_every_turn_gives_the_same(result):
    state, turns = None, []
    for turn, update in zip(result.turns, updates_of(result), strict=True):
        rewriter = Rewriter(Options(**EVERYTHING), state)
        turns.append(rewriter.add(turn, update))
        state = json.loads(json.dumps(rewriter.state()))
    assert turns == rewrite_resolution(result, **EVERYTHING)
