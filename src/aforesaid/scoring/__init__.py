"""The shared task's metrics, the pronoun share, and how well confidences are calibrated."""

from aforesaid.scoring.pronouns import PronounAccuracy, pronoun_accuracy
from aforesaid.scoring.scores import Scores, score

__all__ = ["PronounAccuracy", "Scores", "pronoun_accuracy", "score"]
