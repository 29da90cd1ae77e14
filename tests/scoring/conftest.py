import re

import pytest

from aforesaid.core.assembly import assemble
from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.core.resolution import Entity, Mention
from aforesaid.core.tokenising import tokenised


@pytest.fixture(scope="session")
def marked():
    """Build a Resolution from "[Ana]1 said [it]0 rained on [her]1", where 0 is non-referring and @80 a confidence."""

    def marked(markup, *, id="doc", members=None, **links):
        text, mentions = "", []
        for plain, phrase, entity, percent in re.findall(r"([^[]+)|\[(.+?)\](\d+)(?:@(\d+))?", markup):
            if phrase:
                kind = "referring" if int(entity) else "expletive"
                span = (0, len(text), len(text) + len(phrase))
                mentions.append(
                    Mention(len(mentions), *span, phrase, kind, int(entity) or None, int(percent or 100) / 100)
                )
            text += plain or phrase
        entities = [Entity(plural, "", members=parts) for plural, parts in (members or {}).items()]
        return assemble(tokenised(Dialogue(id, (Turn("Ana", text),))), mentions, entities=entities, **links)

    return marked
