"""Each step proposes groups of edits for a Scene, and sees those that earlier steps made."""

from aforesaid.rewriting.steps import completions, glosses, lists, pronouns, speakers

STEPS = (lists.propose, pronouns.propose, speakers.propose, glosses.propose, completions.propose)
