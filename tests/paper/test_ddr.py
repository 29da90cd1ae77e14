"""DDR's rules, triplets and scorer."""

from dataclasses import replace

import pytest
import torch

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.core.resolution import Deixis, Entity, Mention, Resolution, Segment
from aforesaid.paper.ddr.heuristics import Scored, choose
from aforesaid.paper.ddr.mention_detection import candidates_for, detect_anaphors, is_verbal
from aforesaid.paper.ddr.recipe import Decoding, Model
from aforesaid.paper.ddr.scorer import BertPipeline
from aforesaid.paper.ddr.triplets import examples_in
from aforesaid.paper.document import WordRange
from aforesaid.paper.resources.pretrained import from_hub

LEFT = "He/PRON/PRP/nsubj/1 left/VERB/VBD/ROOT/1"
HURT = "That/PRON/DT/nsubj/1 hurt/VERB/VBD/ROOT/1"
BARE = Decoding(limit_cluster_size=False, remove_non_verbal=False, keep_best=False, sort_by_distance=False)


def test_anaphors_are_determiners_that_stand_as_arguments(parse):
    parses = [
        parse(HURT),
        parse("That/DET/DT/det/1 dog/NOUN/NN/nsubj/2 ate/VERB/VBD/ROOT/2 some/PRON/DT/dobj/2"),
        parse("towers/NOUN/NNS/ROOT/0 that/PRON/WDT/nsubj/2 lean/VERB/VBP/relcl/0"),
    ]
    assert detect_anaphors(parses, ("this", "that")) == [(0, 0, 1)]
    assert detect_anaphors(parses, ()) == [(0, 0, 1), (1, 3, 4), (2, 1, 2)]


def test_candidates_are_three_utterances_and_their_sequences(parse):
    found = candidates_for(WordRange(4, 0, 1), [*[parse(LEFT)] * 4, parse(HURT), parse(LEFT)], 3)
    assert [[part.utterance for part in each] for each in found] == [[1], [1, 2], [1, 2, 3], [2], [2, 3], [3]]


@pytest.mark.parametrize(
    ("sentence", "anaphor", "clauses"),
    [
        (
            "If/SCONJ/IN/mark/2 he/PRON/PRP/nsubj/2 left/VERB/VBD/advcl/4 that/PRON/DT/nsubj/4 hurts/VERB/VBZ/ROOT/4",
            3,
            3,
        ),
        (f"{LEFT} that/PRON/DT/nsubj/3 hurt/VERB/VBD/conj/1", 2, 2),
        (f"{HURT} when/SCONJ/WRB/advmod/4 he/PRON/PRP/nsubj/4 left/VERB/VBD/advcl/1", 0, None),
    ],
)
def test_only_clauses_before_the_anaphor_are_candidates(parse, sentence, anaphor, clauses):
    found = candidates_for(WordRange(0, anaphor, anaphor + 1), [parse(sentence)], 3)
    assert found == ([(WordRange(0, 0, clauses),)] if clauses else [])


def test_every_part_of_a_verbal_candidate_has_a_verb_at_its_root(parse):
    parses = [parse(LEFT), parse("Oh/INTJ/UH/ROOT/0")]
    assert is_verbal((WordRange(0, 0, 2),), parses)
    assert not is_verbal((WordRange(0, 0, 2), WordRange(1, 0, 1)), parses)


@pytest.mark.parametrize(
    ("switches", "utterances"),
    [
        ({}, [0, 0]),
        ({"limit_cluster_size": True}, [0, 1]),
        ({"remove_non_verbal": True}, [1, 1]),
        ({"sort_by_distance": True, "best": 2}, [2, 2]),
        ({"sort_by_distance": True, "best": 2, "keep_best": True}, [1, 1]),
    ],
)
def test_each_heuristic_has_a_switch(switches, utterances):
    ranking = [Scored((WordRange(at, 0, 2),), at > 0, probability) for at, probability in enumerate((0.5, 0.3, 0.2))]
    chosen = choose({WordRange(3, 0, 1): ranking, WordRange(3, 2, 3): ranking}, replace(BARE, **switches))
    assert [each.antecedent[0].utterance for each in chosen.values()] == utterances


def test_triplets_put_antecedents_in_the_anaphors_place():
    dialogue = Dialogue("d", tuple(Turn("A", text) for text in ("It rained", "He left", "Oh", "I hated that too")))
    that, clause = Mention(0, 3, 8, 12, "that", entity=0), Segment(1, 0, 7, "He left")
    gum_clause = Mention(0, *clause.span, clause.text, entity=0, annotation={"link": "disc"})
    codicrac = Resolution(dialogue, mentions=(that,), deixis=(Deixis(0, (clause,)),))
    gum = Resolution(dialogue, mentions=(gum_clause, replace(that, id=1)), entities=(Entity(0, "", mentions=(0, 1)),))
    for gold in (codicrac, gum):
        [(anchor, positive, negatives)] = examples_in(gold, 3)
        texts = [" ".join(words) for words in (anchor, positive, *negatives)]
        assert texts == [f"I hated {each} too" for each in ("that", "He left", "It rained", "Oh")]


@torch.no_grad()
def test_a_pipeline_starts_as_berts_pooler_output(tiny):
    bert = from_hub("AutoModel", str(tiny / "bert")).eval()
    outputs = [bert(torch.tensor([ids]), output_hidden_states=True) for ids in ([2, 6, 7, 8, 3], [2, 9, 3])]
    pooled = BertPipeline(bert, Model()).eval().pooled([each.hidden_states[-2][0].numpy() for each in outputs])
    assert torch.allclose(pooled, torch.cat([each.pooler_output for each in outputs]), atol=1e-5)
