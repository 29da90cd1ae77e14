"""Sections 2.2 and 2.3: the Mention-to-Mention system."""
