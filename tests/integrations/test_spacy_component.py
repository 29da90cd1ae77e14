import subprocess
import sys

import pytest

import aforesaid

spacy = pytest.importorskip("spacy")


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("aforesaid")
    return nlp


def clusters(doc):
    return {key: [(span.start_char, span.text) for span in group] for key, group in doc.spans.items()}


def test_a_roster():
    nlp = spacy.blank("en")
    nlp.add_pipe("aforesaid", config={"roster": {"Robert Diaz": ["Bobby"]}})
    doc = nlp("Ana: The bank rang.\nRobert Diaz: I was out.\nAna: Bobby, call back.")
    speakers = {group.attrs["speaker"]: [span.text for span in group] for group in doc.spans.values()}
    assert speakers["Robert Diaz"] == ["I", "Bobby"]


def test_the_examples_in_the_docs(run_examples):
    run_examples("spacy.md")


def test_a_saved_pipeline_loads_by_entry_point(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    script = "import spacy, sys; print(spacy.load(sys.argv[1])('Tom called. He is late.')._.resolved_text)"
    done = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, text=True, check=True)
    assert done.stdout == "Tom called. Tom is late.\n"


def test_labels_wrapped_lines_and_spacing_stay_as_typed(nlp):
    text = "[00:01] Ian:  I sent the drone\n   in. 🚁\n\n[00:09] Zoë: Is it  back?\n"
    doc = nlp(text)
    assert doc._.resolved_text == text.replace(" it ", " the drone ")
    assert [(text.index("the drone"), "the drone"), (text.index("it  "), "it")] in clusters(doc).values()


@pytest.mark.parametrize("text", ["", " \n ", "Hello", "notes.txt", '{"turns": [', "\0"])
def test_a_text_with_nothing_to_link_is_unchanged(nlp, text):
    doc = nlp(text)
    assert (clusters(doc), doc._.resolved_text) == ({}, text)


def test_a_second_pass_replaces_the_clusters(nlp):
    doc = nlp.make_doc("Hello there.")
    doc.spans["coref_clusters_7"] = doc.spans["mine"] = [doc[0:1]]
    assert list(nlp(doc).spans) == ["mine"]


def test_two_processes_agree_with_one(nlp):
    texts = ["Ana: I sent the drone in.\nBen: Is it back?", "Tom called. He is late."] * 2
    alone = [(clusters(doc), doc._.resolved_text) for doc in nlp.pipe(texts)]
    assert [(clusters(doc), doc._.resolved_text) for doc in nlp.pipe(texts, n_process=2, batch_size=1)] == alone
    assert all(found for found, _ in alone)


def test_overlapping_turns_are_refused(nlp):
    doc = nlp.make_doc("One two three.")
    doc.spans["turns"] = [doc[0:2], doc[1:3]]
    with pytest.raises(aforesaid.InputError, match="overlap"):
        nlp(doc)


def test_bad_settings_are_refused_when_the_pipe_is_added():
    with pytest.raises(aforesaid.ModelError, match="no such model"):
        spacy.blank("en").add_pipe("aforesaid", config={"model": "fastest"})
