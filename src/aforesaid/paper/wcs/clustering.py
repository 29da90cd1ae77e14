"""Section 2.1.3: one step of clustering, which training and resolving share."""

from torch import Tensor

from aforesaid.paper.wcs.constraints import Traits, compatible
from aforesaid.paper.wcs.features import Features, is_plural
from aforesaid.paper.wcs.network import WcsNetwork
from aforesaid.paper.wcs.recipe import Model
from aforesaid.paper.wcs.workspace import Cluster, Workspace


class Clustering:
    """One pass over a document's mentions. The caller chooses a cluster for each, and adds it to `workspace`."""

    def __init__(self, network: WcsNetwork, features: Features, model: Model) -> None:
        self.workspace = Workspace(patience=model.patience, singletons=model.singletons)
        self._network, self._features, self._model = network, features, model
        described = features.phrases, features.heads, features.speakers, network.animacy.animate(features.animacy)
        self._traits = [
            Traits(phrase, head.lower_, speaker, is_plural(head), animate)
            for phrase, head, speaker, animate in zip(*described, strict=True)
        ]

    def options(self, mention: int) -> tuple[list[Cluster], Tensor]:
        """The compatible clusters, the most recent first; and log probabilities, the singleton slot's before theirs."""
        traits, constraints = self._traits, self._model.constraints
        clusters = [
            cluster
            for cluster in self.workspace.clusters
            if compatible(traits[mention], [traits[member] for member in cluster.members], constraints)
        ]
        return clusters, self._network(self._features, mention, [self.latest(cluster) for cluster in clusters])

    def latest(self, cluster: Cluster) -> list[int]:
        return cluster.members[-self._model.members :]
