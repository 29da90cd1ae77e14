import pytest

from aforesaid.core.assembly import assemble, gather
from aforesaid.core.confidence import confident
from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.core.errors import UsageError
from aforesaid.core.resolution import Bridge, Entity, Mention
from aforesaid.core.update import Merge, Update

DIALOGUE = Dialogue("d", (Turn("Ana", "the car, its roof, it"),))


@pytest.fixture
def result():
    mentions = [
        Mention(40, 0, 19, 21, "it", entity=7, confidence=0.4),
        Mention(30, 0, 9, 12, "its", entity=7, confidence=0.9),
        Mention(20, 0, 9, 17, "its roof", entity=3),
        Mention(10, 0, 0, 7, "the car", entity=7),
    ]
    return assemble(DIALOGUE, mentions, entities=[Entity(99, "unmentioned")], bridging=[Bridge(20, 10, None, 0.3)])


def test_parts_are_ordered_and_renumbered(result):
    assert [(each.id, each.text) for each in result.mentions] == list(enumerate(["the car", "its roof", "its", "it"]))
    assert [(each.name, each.mentions) for each in result.entities] == [("the car", (0, 2, 3)), ("its roof", (1,))]
    assert result.bridging == (Bridge(1, 0, None, 0.3),)


def test_doubtful_links_are_undone(result):
    sure = confident(result, 0.5)
    assert [entity.mentions for entity in sure.entities] == [(0, 2), (1,), (3,)]
    assert not sure.bridging
    with pytest.raises(UsageError, match="0 to 1"):
        confident(result, 50)


def test_updates_add_up_with_their_merges():
    first = Update(0, (Mention(0, 0, 0, 7, "the car", entity=5),), (Entity(5, "the car"),), (), (), ())
    second = Update(0, (Mention(1, 0, 19, 21, "it", entity=6),), (Entity(6, "Herbie"),), (), (), (Merge(5, 6),))
    assert gather(DIALOGUE, [first, second], model=None).entities == (Entity(0, "Herbie", mentions=(0, 1)),)
