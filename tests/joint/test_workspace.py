from aforesaid.joint.features import DEFINITE, IT, MentionFacts
from aforesaid.joint.workspace import HISTORY, RECALLED, SALIENT, Slot, Workspace

RECENT = 48


def facts(number, head, form=DEFINITE):
    return MentionFacts(*[number] * 8, form=form, quoted=0, text=head, head=head, content=0)


def filled(count):
    workspace = Workspace(RECENT)
    for number in range(count):
        workspace.add([Slot(facts(number, head=number), number, None)], [])
    return workspace


def test_memory_and_candidates_are_bounded():
    workspace = filled(3 * HISTORY)
    asked = [facts(9999, head) for head in range(3 * HISTORY)]
    assert len(workspace.slots) == HISTORY + RECENT
    assert len(workspace.candidates(asked)) == RECENT + SALIENT + RECALLED


def test_an_old_topic_is_recalled_by_its_head_word_but_not_by_a_pronoun():
    workspace = filled(HISTORY)
    assert workspace.candidates([facts(9999, head=5)])[0].entity == 5
    assert 5 not in {slot.entity for slot in workspace.candidates([facts(9999, head=5, form=IT)])}


def test_a_repeated_wording_takes_one_place():
    workspace = Workspace(RECENT)
    workspace.add([Slot(facts(number, head=1), 0, None) for number in range(RECENT + 30)], [])
    assert [slot.facts.number for slot in workspace.history.values()] == [29]
