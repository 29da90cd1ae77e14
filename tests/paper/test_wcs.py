"""WCS's rules, workspace and losses."""

import math
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.paper.document import Document, WordRange
from aforesaid.paper.noun_phrases import head_of, setting_phrases
from aforesaid.paper.wcs.animacy import CLASSES, AnimacyClassifier
from aforesaid.paper.wcs.constraints import Traits, compatible
from aforesaid.paper.wcs.gaps import gap_in_turns
from aforesaid.paper.wcs.mention_detection import candidates
from aforesaid.paper.wcs.network import WcsNetwork
from aforesaid.paper.wcs.post_processing import likeliest_cluster
from aforesaid.paper.wcs.recipe import Model
from aforesaid.paper.wcs.training import clustering_loss, coherence_loss, coreferent_shares
from aforesaid.paper.wcs.workspace import Workspace

STUDENT = (
    "My/PRON/PRP$/poss/1 student/NOUN/NN/nsubj/5 with/ADP/IN/prep/1 a/DET/DT/det/4 book/NOUN/NN/pobj/2 "
    "sits/VERB/VBZ/ROOT/5 here/ADV/RB/advmod/5"
)
TOWER = (
    "I/PRON/PRP/nsubj/1 clean/VERB/VBP/ROOT/1 the/DET/DT/det/3 tower/NOUN/NN/dobj/1 that/PRON/WDT/nsubj/5 "
    "leans/VERB/VBZ/relcl/3 ./PUNCT/./punct/5"
)


@pytest.mark.parametrize(
    ("sentence", "phrases"),
    [(STUDENT, {"My", "My student with a book", "a book", "here"}), (TOWER, {"I", "the tower that leans"})],
)
def test_mentions_are_extended_chunks_pronouns_and_adverbs(parse, sentence, phrases):
    doc = parse(sentence)
    assert {doc[start:end].text for start, end in candidates(doc)} == phrases


def test_the_head_is_the_highest_noun(parse):
    assert head_of(parse(STUDENT), WordRange(0, 0, 5)).text == "student"


def test_a_setting_is_split_at_articles_and_speakers():
    setting = Turn(None, "a rusty key an axe old king guard", meta={"setting": True})
    document = Document(Dialogue("d", (setting, Turn("old king", "Hello"), Turn("guard", "Sire"))))
    assert setting_phrases(document) == {0: {(0, 3), (3, 5), (5, 7), (7, 8)}}


def test_a_cluster_goes_to_the_history_after_its_patience():
    workspace = Workspace(patience=3, singletons=20)
    old, busy = workspace.add(0, None), workspace.add(1, None)
    for mention in (2, 3):
        workspace.add(mention, busy)
    assert workspace.clusters == [busy, old]
    workspace.add(4, busy)
    assert (workspace.clusters, workspace.history) == ([busy], [old])


def test_only_the_latest_singletons_stay():
    workspace = Workspace(patience=100, singletons=2)
    workspace.add(1, workspace.add(0, None))
    for mention in (2, 3, 4):
        workspace.add(mention, None)
    assert [cluster.members for cluster in workspace.clusters] == [[4], [3], [0, 1]]


def traits(head="thing", *, at=(0, 0, 1), speaker="A", plural=None, animate=None):
    return Traits(WordRange(*at), head, speaker, plural, animate)


@pytest.mark.parametrize(
    ("constraint", "mention", "member"),
    [
        ("number", traits(at=(1, 0, 1), plural=True), traits(plural=False)),
        ("animacy", traits(at=(1, 0, 1), animate=False), traits(animate=True)),
        ("nesting", traits(at=(0, 3, 5)), traits(at=(0, 0, 5))),
        ("speaker", traits("i", at=(1, 0, 1), speaker="B"), traits("me")),
        ("speaker", traits("you", at=(1, 0, 1)), traits("i")),
    ],
)
def test_each_constraint_alone_forbids_its_case(constraint, mention, member):
    assert not compatible(mention, [member], [constraint])
    assert compatible(mention, [member], set(Model().constraints) - {constraint})


def test_what_the_constraints_allow():
    constraints = Model().constraints
    assert compatible(traits("you", at=(1, 0, 1), speaker="B"), [traits("i", plural=False, animate=True)], constraints)
    assert compatible(traits(at=(1, 0, 1), plural=True), [traits(plural=True), traits(plural=False)], constraints)


def test_animacy_is_unknown_unless_the_classifier_is_sure():
    classifier = AnimacyClassifier(len(CLASSES))
    classifier.linear.load_state_dict({"weight": 20 * torch.eye(len(CLASSES)), "bias": torch.zeros(len(CLASSES))})
    inputs = torch.eye(len(CLASSES))[[CLASSES.index(name) for name in ("animal", "object", "organization")]]
    assert classifier.animate(inputs) == [True, False, None]


def test_a_cluster_has_the_mean_probability_of_its_members():
    torch.manual_seed(0)
    network = WcsNetwork({"glove_head": 4, "referring": 1, "animacy": 1}, Model(channels=("glove_head",)))
    features = SimpleNamespace(vectors={"glove_head": torch.randn(4, 4)})
    slot, first, second, third = network(features, 3, [[0], [1], [2]]).exp()
    expected = torch.stack([slot, (first + second) / 2, third])
    assert torch.allclose(network(features, 3, [[0, 1], [2]]).exp(), expected / expected.sum())
    assert network(features, 3, []).exp().tolist() == [1.0]


def test_the_losses():
    shares = coreferent_shares(7, [[7, 7, 7, 8], [8]])
    assert shares.tolist() == [0.25, 0.75, 0.0]
    assert coreferent_shares(7, [[8]]).tolist() == [1.0, 0.0]
    log_probabilities = torch.tensor([0.2, 0.4, 0.4]).log()
    assert float(clustering_loss(log_probabilities, shares)) == pytest.approx(-math.log(0.2**0.25 * 0.4**0.75))
    assert float(coherence_loss(log_probabilities, shares)) == pytest.approx(0.4 * 0.25 + 0.4)


def test_a_gap_sees_its_own_turn_and_the_one_before():
    texts = ["Far off", "Close by", "I like it. So there.", "Later"]
    document = Document(Dialogue("d", tuple(Turn("AB"[at % 2], text) for at, text in enumerate(texts))))
    assert gap_in_turns(document, 2, 2, before=50, after=50) == ("Close by I like", ". So there .")
    assert gap_in_turns(document, 2, 2, before=3, after=1) == ("by I like", ".")


def test_a_pronoun_joins_the_cluster_that_is_likeliest_on_average():
    words = ["cat", "dog", "owl"]
    model = SimpleNamespace(
        likelihoods=lambda gaps: [np.log([0.5, 0.1, 0.4])], first_subwords=lambda heads: list(map(words.index, heads))
    )
    heads = [SimpleNamespace(text=word) for word in words]
    features = SimpleNamespace(phrases={3: WordRange(0, 0, 1)}, heads=heads)
    document = Document(Dialogue("d", (Turn("A", "It hoots"),)))
    assert likeliest_cluster(model, document, features, 3, [[0, 1], [2]]) == 1
