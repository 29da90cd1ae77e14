"""Logs that people type, and Markdown: the general reader for text."""
