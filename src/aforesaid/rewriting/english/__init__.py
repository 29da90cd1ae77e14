"""The grammar of putting one phrase in the place of another."""
