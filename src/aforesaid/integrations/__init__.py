"""Fitting into other tools: spaCy, HTTP and batches. Each is built on the public API, and imported only when used."""
