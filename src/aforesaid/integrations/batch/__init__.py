"""Resolving a folder of transcripts into a folder of JSON Lines files.

`listing` finds the files, and a `job` says how to turn one into an outcome. An engine, `local` or `on_ray`, does that
for many files at once. The `ledger` is the only writer of the output folder, and its `digests` let a killed run go on.
"""
