"""Section 2.1.3: the clusters that are salient now, and the history of those that no longer are."""

from dataclasses import dataclass


@dataclass(eq=False)
class Cluster:
    """`members` are numbers of mentions, oldest first, and `updated` is the step at which the last one joined."""

    members: list[int]
    updated: int


class Workspace:
    """`clusters` has the most recently updated first."""

    def __init__(self, *, patience: int, singletons: int) -> None:
        self.clusters: list[Cluster] = []
        self.history: list[Cluster] = []
        self._patience = patience
        self._singletons = singletons
        self._step = 0

    def add(self, mention: int, cluster: Cluster | None) -> Cluster:
        """Put a mention in `cluster`, or in one of its own, and move what is no longer salient to the history."""
        self._step += 1
        cluster = cluster or Cluster([], self._step)
        cluster.members.append(mention)
        cluster.updated = self._step
        by_recency = [cluster, *(other for other in self.clusters if other is not cluster)]
        self.clusters, singletons = [], 0
        for each in by_recency:
            single = len(each.members) == 1
            singletons += single
            stale = self._step - each.updated > self._patience or (single and singletons > self._singletons)
            (self.history if stale else self.clusters).append(each)
        return cluster
