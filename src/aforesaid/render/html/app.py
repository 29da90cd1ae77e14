"""The service's front page: a box for a transcript and a live conversation, round a page that is still empty."""

from collections.abc import Iterable
from string import Template

from aforesaid.render.html.document import as_text, asset, document


def app_html(model: str, formats: Iterable[str]) -> str:
    options = "".join(f"<option>{as_text(format)}</option>" for format in formats)
    front = Template(asset("front.html")).substitute(model=as_text(model), formats=options)
    return document("aforesaid", plain="This page needs JavaScript. The API does not.", front=front)
