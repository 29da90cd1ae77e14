"""Who takes part, and who speaks to whom. It goes by the text and the turn-taking alone, so it serves every model."""
