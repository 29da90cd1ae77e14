"""Showing a Resolution to people: in a terminal, a spreadsheet or a page."""
