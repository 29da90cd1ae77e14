import pytest


def conllua_rows(*rows):
    """Each row is a number, a word, and the cells of IDENTITY, BRIDGING, DISCOURSE_DEIXIS and NOM_SEM."""
    lines = []
    for row in rows:
        if isinstance(row, str):
            lines.append(row)
        else:
            number, word, identity, bridging, deixis, semantics = (*row, "_", "_", "_", "_")[:6]
            lines.append(f"{number} {word} {'_ ' * 8}{identity} {bridging} {deixis} _ {semantics}")
    return "\n".join(lines) + "\n"


@pytest.fixture
def castle():
    """A made-up CONLLUA document with every layer."""
    return conllua_rows(
        "# newdoc id = castle",
        "# setting",
        (
            1,
            "a",
            "(EntityID=1|MarkableID=m1|Min=2|SemType=dn",
            "_",
            "_",
            "(MarkableID=m1|Entity_Type=space|Genericity=generic-no",
        ),
        (2, "tower", ")", "_", "_", ")"),
        "",
        "# turn_id = t1",
        "# speaker = old king",
        (3, "I", "(EntityID=2|MarkableID=m2|Min=1|SemType=dn|ElementOf=5)", "_", "(EntityID=1-DD|MarkableID=dd_1"),
        (4, "locked"),
        (5, "the", "(EntityID=3|MarkableID=m3|Min=4|SemType=dn", "(MarkableID=m3|Rel=poss|MentionAnchor=m1"),
        (6, "door", ")", ")", ")"),
        "",
        "# turn_id = t2",
        "# speaker = guard",
        (7, "I", "(EntityID=4|MarkableID=m4|SemType=dn|ElementOf=5)"),
        (8, "saw"),
        (9, "that", "(EntityID=6|MarkableID=m5|SemType=dn)", "_", "(EntityID=1-DD|MarkableID=m5)"),
        "",
        (10, "It", "(EntityID=7-Pseudo|MarkableID=m6|SemType=expletive)"),
        (11, "seems"),
        (12, "we", "(EntityID=5|MarkableID=m7|SemType=dn)"),
        (13, "need"),
        (14, "it", "(EntityID=3|MarkableID=m8|SemType=do)"),
    )
