"""Says what the words in an English conversation refer to."""
