import random

import pytest

from aforesaid.core.errors import InputError
from aforesaid.training.completion.run import Recipe as FollowUps
from aforesaid.training.data.bracketed import read_bracketed
from aforesaid.training.data.documents import to_document
from aforesaid.training.data.sources import read_source
from aforesaid.training.data.variation import vary, with_other_gender
from aforesaid.training.recipe import Recipe, Source
from aforesaid.training.toml import read_recipe


@pytest.fixture
def document_of(tmp_path):
    def document_of(text):
        (tmp_path / "talk.txt").write_text(text)
        return to_document(read_bracketed(tmp_path / "talk.txt")[0], Source(corpus="talk.txt", scheme="bracketed"))

    return document_of


def texts(document):
    return [" ".join(document.words[phrase.start : phrase.end + 1]) for phrase in document.phrases]


def test_marks_become_labels(document_of):
    document = document_of("Ana: {I met [Tom]t.} [He]t knows [you]B.\nBen: [That]> helps [us]A+B.")
    me, tom, he, you, that, us = document.phrases
    assert (tom.entity, tom.agreement) == (he.entity, {0})
    assert (me.listener, you.listener) == (False, True)
    assert that.antecedent == (0, 3)
    assert us.members == {me.entity, you.entity}


@pytest.mark.parametrize("line", ["Ana: [the car", "Ana: the car]a", "Ana: [That]> helps", "Ana: [a door]<c", "[it]a"])
def test_bad_marks_name_their_line(document_of, line):
    with pytest.raises(InputError, match="line 2"):
        document_of(f"Ben: Hello.\n{line}")


def test_swapping_gender_keeps_the_grammar(document_of):
    document = document_of("Ana: [Sue]s lost [[her]s bag], so I helped [her]s.")
    swapped = with_other_gender(document, random.Random(0))
    assert swapped.words[0] != "Sue"
    assert " ".join(swapped.words[1:]) == "lost his bag , so I helped him ."
    assert swapped.phrases[0].agreement == {0}


def test_variation_keeps_labels_on_their_words(document_of):
    document = document_of("Ana: Well, [the Kestrel]k broke. [It]k's old!\nBen: Fix [[its]k motor], then.")
    varied = [vary(document, random.Random(seed)) for seed in range(30)]
    assert len({tuple(each.words) for each in varied}) > 3
    for each in varied:
        assert [text.lower() for text in texts(each)] == ["the kestrel", "it", "its motor", "its"]


def test_gum_is_put_in_our_terms(shared):
    documents = read_source(Source(corpus="gum/dev/spoken", scheme="gum", words=2000), shared / "data", shared)
    assert {"expletive", "predicate"} <= {mention.kind for each in documents for mention in each.mentions}
    anaphors = [each.mentions[link.mention].text.lower() for each in documents for link in each.deixis]
    assert {"that", "it"} & set(anaphors)


def test_the_shipped_recipes_and_dialogues_read(root):
    kinds = {path: FollowUps if path.stem == "completion" else Recipe for path in (root / "recipes").glob("*.toml")}
    recipes = [read_recipe(path, kind) for path, kind in kinds.items()]
    corpora = {source.corpus for recipe in recipes for source in recipe.train}
    assert corpora and not any("test" in corpus for corpus in corpora)
    files = list((root / "recipes" / "dialogues").rglob("*.txt"))
    assert files and all(map(read_bracketed, files))
