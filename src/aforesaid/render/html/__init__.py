"""Resolutions as a page that needs no other file and no network.

`page` says what data a page holds, `mistakes` makes the `view` of a response against its key, and `document` wraps
either with the templates, styles and scripts in assets/. The scripts draw a result, since they must draw it again after
each correction: model/ holds it, view/ shows it, actions/ changes it, and front/ is the service's front page.
"""

from aforesaid.render.html.app import app_html
from aforesaid.render.html.notebook import show
from aforesaid.render.html.page import comparison_html, data_json, edits_of, page_data, to_html

__all__ = ["app_html", "comparison_html", "data_json", "edits_of", "page_data", "show", "to_html"]
