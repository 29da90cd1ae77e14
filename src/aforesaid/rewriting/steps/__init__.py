"""Each step proposes groups of edits for a Scene, and sees those that earlier steps made."""

from aforesaid.rewriting.steps import completions, glosses, pronouns, speakers

STEPS = (pronouns.propose, speakers.propose, glosses.propose, completions.propose)
