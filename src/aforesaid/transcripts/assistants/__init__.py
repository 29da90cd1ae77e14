"""The exports of AI assistants. The message lists of their APIs are plain records, and are read in `records`."""
