"""Resolving a folder of transcripts into a folder of JSON Lines files.

A `job` says how to turn one file into an outcome. An engine, `local` or `on_ray`, does that for many files at once.
The `ledger` is the only writer of the output folder, and is what lets a killed run go on.
"""
