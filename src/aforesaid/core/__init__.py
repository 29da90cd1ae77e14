"""The types that every other package shares. Nothing here imports the rest of aforesaid."""
