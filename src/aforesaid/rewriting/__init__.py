"""Resolution -> turns that stand alone.

`rewriter` takes each turn through the `steps`, which propose edits. `trimming` cuts a mention down to a reusable noun
phrase, `memory` keeps the best one for each entity, and `naming` says it from the current speaker's side. `english`
fits it into the sentence, by the word classes that the model predicts.
"""

from aforesaid.rewriting.edits import Edit, RewrittenTurn, rewrites_to_dict
from aforesaid.rewriting.options import Options
from aforesaid.rewriting.replay import rewrite_last, rewrite_resolution
from aforesaid.rewriting.rewriter import Rewriter

__all__ = ["Edit", "Options", "Rewriter", "RewrittenTurn", "rewrite_last", "rewrite_resolution", "rewrites_to_dict"]
