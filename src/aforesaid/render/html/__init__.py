"""Resolutions as a page that needs no other file and no network.

`view` says what a page shows of a resolution, and `mistakes` what it shows against a key. `page` and `marking` write
that as HTML, and `document` wraps it with the styles and scripts in assets/.
"""

from aforesaid.render.html.app import app_html
from aforesaid.render.html.notebook import show
from aforesaid.render.html.page import comparison_html, to_html

__all__ = ["app_html", "comparison_html", "show", "to_html"]
