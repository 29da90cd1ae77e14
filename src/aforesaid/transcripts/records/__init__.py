"""Turns as named values, in JSON, tables and workbooks: the general reader for structured files."""
