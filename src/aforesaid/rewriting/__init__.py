"""Resolution -> turns that stand alone.

`rewriter` decides which words to replace, turn by turn. `phrases` cuts a mention down to a reusable noun phrase,
`memory` keeps the best one for each entity, `naming` says it from the current speaker's side, and `grammar` and
`verbs` fit it into the sentence.
"""

from aforesaid.rewriting.edits import Edit, RewrittenTurn, rewrites_to_dict
from aforesaid.rewriting.options import Options
from aforesaid.rewriting.replay import rewrite_resolution
from aforesaid.rewriting.rewriter import Rewriter

__all__ = ["Edit", "Options", "Rewriter", "RewrittenTurn", "rewrite_resolution", "rewrites_to_dict"]
