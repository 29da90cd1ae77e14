"""The service's front page: a box for a transcript, and a frame for the page that `POST /v1/page` answers with."""

from aforesaid.render.html.document import asset, document


def app_html() -> str:
    return document("aforesaid", asset("app.html"), ("base.css", "app.css", "app.js"), hosts_pages=True)
