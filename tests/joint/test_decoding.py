"""The decoder on scripted scores, with no weights."""

import re
from math import log

import numpy as np
import pytest
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from aforesaid import Dialogue, Span, Turn
from aforesaid.core.resolution import KINDS
from aforesaid.joint import outputs
from aforesaid.joint.backends import MentionReading, Reading
from aforesaid.joint.decoding.referents import NAMED_THINGS, Referents
from aforesaid.joint.resolver import JointResolver
from aforesaid.joint.settings import Decisions, HandSet, Settings
from aforesaid.joint.windows import Subwords

NEVER = -20.0


class Script:
    """A back end for one window. Each table maps a mention's text to probabilities of other texts; the rest is none."""

    workers = 1

    def __init__(self, texts, links=None, anchors=None, members=None, deixis=None, kinds=None, listeners=()):
        self.texts, self.kinds, self.listeners = texts, kinds or {}, listeners
        self.links, self.anchors, self.members, self.deixis = (each or {} for each in (links, anchors, members, deixis))

    def read(self, window):
        return Reading(np.zeros((len(window.firsts), 1)), np.zeros(len(window.spans)))

    def describe(self, words, mentions, utterances):
        traits = np.zeros((len(mentions), outputs.TRAITS))
        for row, text in zip(traits, self.texts, strict=True):
            row[KINDS.index(self.kinds.get(text, "referring"))] = -NEVER
            row[outputs.LISTENER] = -NEVER if text in self.listeners else NEVER
            for column, table in (
                ([outputs.NO_ANTECEDENT, outputs.NO_PHRASE], self.links),
                (outputs.NO_ANCHOR, self.anchors),
                (outputs.NO_DEIXIS, self.deixis),
            ):
                row[column] = log(max(1 - sum(table.get(text, {}).values()), 1e-9))
        blank = np.zeros((len(mentions), 1))
        return MentionReading(traits, blank, blank, blank, np.zeros((len(utterances), 1)))

    def link(self, queries, keys, pairs):
        scores = np.full((*pairs.allowed.shape, 4), NEVER)
        for column, table in (([outputs.ANTECEDENT, outputs.PHRASE], self.links), (outputs.ANCHOR, self.anchors)):
            for text, other, probability in self._rows(table):
                scores[text, self.texts.index(other), column] = log(probability)
        for text, other, probability in self._rows(self.members):
            scores[text, self.texts.index(other), outputs.MEMBER] = log(probability / (1 - probability))
        return scores

    def point(self, queries, keys, pairs):
        scores = np.full((*pairs.allowed.shape, 2), NEVER)
        for text, utterance, probability in self._rows(self.deixis):
            scores[text, utterance, outputs.LAST_UTTERANCE] = log(probability)
        return scores

    def _rows(self, table):
        return [(self.texts.index(text), *item) for text, others in table.items() for item in others.items()]


def decoded(*lines, decisions=None, **script):
    """The mentions, in brackets in the lines, by their text, and the whole result."""
    turns, spans = [], []
    for number, line in enumerate(lines):
        speaker, marked = line.split(": ")
        opened = []
        for count, mark in enumerate(re.finditer(r"[\[\]]", marked)):
            if mark[0] == "[":
                opened.append(mark.start() - count)
            else:
                spans.append(Span(number, opened.pop(), mark.start() - count))
        turns.append(Turn(speaker, re.sub(r"[\[\]]", "", marked)))
    spans.sort(key=lambda span: (span.turn, span.start, -span.end))
    tokenizer = Tokenizer(models.WordLevel({"?": 0, "<": 1, ">": 2}, unk_token="?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.TemplateProcessing("< $A >", special_tokens=[("<", 1), (">", 2)])
    backend = Script([turns[turn].text[start:end] for turn, start, end in spans], **script)
    settings = Settings(architecture="tuned", encoder=None, decoding=decisions or Decisions())
    result = JointResolver(backend, Subwords(tokenizer), settings).resolve(Dialogue("d", tuple(turns)), mentions=spans)
    return {mention.text: mention for mention in result.mentions}, result


def test_the_votes_for_an_entitys_mentions_add_up():
    links = {"the van": {"A van": 1.0}, "it": {"A van": 0.3, "the van": 0.3, "a tree": 0.4}}
    found, _ = decoded("Ana: [A van] hit [a tree], and [the van] stopped.", "Ben: Is [it] safe?", links=links)
    assert found["it"].entity == found["A van"].entity
    assert found["it"].confidence == pytest.approx(0.6, abs=0.01)


def test_a_doubtful_pronoun_passes_on_its_doubt():
    links = {"It": {"A van": 0.55, "a tree": 0.45}, "it": {"It": 0.8, "a tree": 0.2}}
    found, _ = decoded("Ana: [A van] hit [a tree]. [It] is old.", "Ben: Cut [it] down.", links=links)
    assert found["It"].entity == found["A van"].entity
    assert found["it"].entity == found["a tree"].entity
    assert found["it"].confidence == pytest.approx(0.8 * 0.45 + 0.2, abs=0.01)


@pytest.mark.parametrize(("unnamed", "is_linked"), [(0.5, False), (0.7, True)])
def test_an_unsure_pronoun_keeps_its_low_confidence_when_it_is_linked(unnamed, is_linked):
    decisions = Decisions(unnamed=unnamed)
    found, _ = decoded("Ana: [A van] came. Is [it] late?", links={"it": {"A van": 0.4}}, decisions=decisions)
    assert (found["it"].entity == found["A van"].entity) == is_linked
    assert found["it"].confidence == pytest.approx(0.4 if is_linked else 0.6, abs=0.01)


def test_learned_weights_decide_and_calibrate():
    lines = "Ana: I rang [the bank] and [a shop].", "Ben: Did [the bank] answer?"
    choices, confidences = {"phrase": {"votes": 1.0, "same words": 9.0}}, {"phrase": {"bias": log(3)}}
    _, plain = decoded(*lines)
    _, learned = decoded(*lines, decisions=Decisions(choices=choices, confidences=confidences))
    assert [mention.entity for mention in plain.mentions] == [0, 1, 2]
    assert [(mention.entity, mention.confidence) for mention in learned.mentions[2:]] == [(0, 0.75)]


def test_weights_set_by_hand_still_count():
    lines, links = ["Ana: [A van] came. Is [it] late?"], {"it": {"A van": 0.4}}
    for new_pronoun, entities in ((1.0, 2), (0.3, 1)):
        _, result = decoded(*lines, links=links, decisions=Decisions(hand_set=HandSet(new_pronoun=new_pronoun)))
        assert len(result.entities) == entities


def test_an_owner_never_joins_what_it_owns():
    found, _ = decoded("Ana: [Sue] rang [[her] mother].", links={"her mother": {"Sue": 0.9}, "her": {"Sue": 0.9}})
    assert found["Sue"].entity == found["her"].entity != found["her mother"].entity


def test_a_plural_keeps_members_from_several_sentences():
    lines = "Ana: [Helen] drives. [Marcus] cooks. [Priya] sings. [Tom] is away.", "Ben: Are [they] all here?"
    found, result = decoded(*lines, members={"they": {"Helen": 0.6, "Marcus": 0.8, "Priya": 0.9, "Tom": 0.1}})
    assert result.entities[found["they"].entity].name == "Helen, Marcus and Priya"
    assert found["they"].confidence == pytest.approx(0.6 * 0.8 * 0.9, abs=0.01)


def test_a_coordination_refers_once_it_is_taken_up():
    said, kinds = "Ana: [[Tom] and [Sue]] left.", {"Tom and Sue": "coordination"}
    assert decoded(said, kinds=kinds)[0]["Tom and Sue"].entity is None
    found, result = decoded(said, "Ben: Are [they] back?", kinds=kinds, links={"they": {"Tom and Sue": 0.9}})
    assert found["they"].entity == found["Tom and Sue"].entity
    assert result.entities[found["they"].entity].members == (found["Tom"].entity, found["Sue"].entity)


@pytest.mark.parametrize(("deictic", "antecedents"), [(0.8, ["The bridge is down."]), (0.2, [])])
def test_deixis_competes_with_identity(deictic, antecedents):
    script = {"links": {"that": {"The bridge": 1 - deictic}}, "deixis": {"that": {0: deictic}}}
    found, result = decoded("Ana: [The bridge] is down.", "Ben: Who said [that]?", **script)
    assert [segment.text for link in result.deixis for segment in link.antecedent] == antecedents
    assert (found["that"].entity == found["The bridge"].entity) == (not antecedents)


@pytest.mark.parametrize(("probability", "bridges"), [(0.5, [(1, 0, 0.5)]), (0.2, [])])
def test_a_new_entity_may_have_an_anchor(probability, bridges):
    _, result = decoded("Ana: I have [a car]. [The engine] is new.", anchors={"The engine": {"a car": probability}})
    assert [(link.mention, link.anchor, link.confidence) for link in result.bridging] == bridges


def test_an_empty_pronoun_joins_nothing_whatever_its_links():
    found, _ = decoded("Ana: Take [a coat]. [It] is raining.", kinds={"It": "expletive"}, links={"It": {"a coat": 0.9}})
    assert (found["It"].kind, found["It"].entity) == ("expletive", None)


def test_participants_follow_the_floor():
    found, result = decoded("Ana: [I] left.", "Ben: Did [you] pay? [You] never know.", listeners={"you"})
    speakers = [result.entities[found[text].entity].speaker for text in ("I", "you", "You")]
    assert speakers == ["Ana", "Ana", None]


def entities_of(*lines, **script):
    return [mention.entity for mention in decoded(*lines, **script)[1].mentions]


def test_a_name_said_again_is_one_thing_whatever_the_votes():
    lines = "Ana: We see [the Agena].", "Ben: How is [your Agena]?", "Ana: Still near [the AGENA], and [a star]."
    assert entities_of(*lines) == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Engine 4", "Engine 7"),
        ("the first victim", "the second victim"),
        ("the north stairs", "the south stairs"),
        ("the door in room 4", "the door in room 5"),
    ],
)
def test_things_that_are_told_apart_stay_apart_whatever_the_votes(one, other):
    assert entities_of(f"Ana: I see [{one}].", f"Ben: And [{other}]?", links={other: {one: 0.99}}) == [0, 1]


@pytest.mark.parametrize(
    ("one", "other", "votes", "is_joined"),
    [
        ("a crawler", "the robot", 0.3, True),
        ("a houseboat", "the boat", 0.3, True),
        ("a tractor", "the drone", 0.3, False),
        ("a mother", "the child", 0.99, False),
    ],
)
def test_on_the_radio_the_kind_of_noun_counts(one, other, votes, is_joined):
    lines = f"Team 1: Command, Team 1. We see [{one}].", f"Command: Where is [{other}]?"
    first, second = entities_of(*lines, links={other: {one: votes}})
    assert (first == second) == is_joined


def test_each_team_has_its_own_we():
    lines = "Team 1: [We] are in.", "Team 2: And [we] are out.", "Team 1: Send [us] a rope."
    found, result = decoded(*lines, links={"we": {"We": 0.99}, "us": {"we": 0.99}})
    assert [result.entities[found[word].entity].speaker for word in ("We", "we", "us")] == [
        "Team 1",
        "Team 2",
        "Team 1",
    ]


@pytest.mark.parametrize(("speakers", "is_one"), [("Ana Ben Cy", True), ("Ana Ben Ben", False), ("Di Ed Flo", False)])
def test_a_we_that_the_same_three_say_again_is_one_entity(speakers, is_one):
    words = ["We", "us", "our", "we", "Us", "Our"]
    names = ["Ana", "Ben", "Cy", *speakers.split()]
    lines = [f"{name}: Well, [{word}] then." for name, word in zip(names, words, strict=True)]
    links = {"us": {"We": 0.99}, "our": {"us": 0.99}, "Us": {"we": 0.99}, "Our": {"Us": 0.99}}
    found, _ = decoded(*lines, "Ana: Good.", links=links)
    assert found["We"].entity == found["our"].entity
    assert (found["We"].entity == found["Our"].entity) == is_one


def test_you_follows_the_call_and_not_the_last_speaker():
    lines = "Team 2: copy", "UGV 1: i see smoke", "Command: [team two] [you] need masks"
    found, result = decoded(*lines, listeners={"you"})
    assert [result.entities[mention.entity].speaker for mention in found.values()] == ["Team 2", "Team 2"]
    assert result.addressees[2] == ("Team 2",)


def test_a_you_said_to_everybody_is_no_participant():
    lines = "Team 1: In.", "Team 2: In.", "Command: All stations, check [your] air."
    found, result = decoded(*lines, listeners={"your"})
    assert result.entities[found["your"].entity].speaker is None


def test_roger_is_a_person_only_where_he_is_spoken_of():
    found, _ = decoded("Ana: The pump is on.", "Ben: [Roger], we copy.", "Ana: Ask [Roger Hale] about the valve.")
    assert (found["Roger"].entity, found["Roger Hale"].entity) == (None, 0)


def test_only_the_latest_named_things_are_kept():
    referents = Referents()
    for number in range(NAMED_THINGS + 100):
        referent = referents.new()
        referent.latest = number
        referents.bind(f"engine {number}", referent, is_name=True)
    referents.keep([0])
    assert set(referents.by_id) == set(referents.by_name.values()) == {0, *range(100, NAMED_THINGS + 100)}
