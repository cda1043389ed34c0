"""Find neighbors with a tree, which suits few features."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy.spatial import KDTree
from sklearn.neighbors import BallTree

from knnlab.models.search import scan
from knnlab.models.ties import TIE_TOLERANCE


class Tree(scan.Scan):
    """Asks for a spare point. If it lies past last place, none was missed."""

    def __init__(self, points: Any, sizes: Any, metric: str, /, **params: Any) -> None:
        super().__init__(points, sizes, metric, **params)
        if metric == "minkowski":
            leaf = 16 if len(points) < 5000 else 64
            tree: Any = KDTree(points, leaf, balanced_tree=False, compact_nodes=False)
            self.query, cost = partial(tree.query, **params), 100
        else:
            self.query, cost = BallTree(points, 30, metric).query, 2000
        self.nanoseconds = min(self.nanoseconds, cost * 2 ** points.shape[1])

    def nearest(self, queries: Any, k: int, count: int = 0) -> Iterator[scan.Found]:
        # Where points stand for several rows, fewer than k of them will usually do.
        count = min(n := len(self.sizes), count or 2 + (k - 1) // self.crowding)
        answer = self.query(queries, count)
        distances, places = (each.reshape(-1, count).T.copy() for each in answer)
        places[places == n] = 0  # SciPy's mark for a distance that overflows
        is_clear = distances * (1 + TIE_TOLERANCE) < distances[-1]
        done = ((self.sizes[places] * is_clear).sum(axis=0) >= k) | (count == n)
        if done.any():
            found: Any = np.arange(len(queries)), distances, places
            yield found if done.all() else tuple(each[..., done] for each in found)
        # A small tie is worth a wider search, and a large one is left to the scan.
        wider = partial(self.nearest, count=4 * count)
        again: Any = super().nearest if count > 2 * k + n // 1000 else wider
        rest, size = np.flatnonzero(~done), 1 + scan.MAX_PAIRS // (20 * count + 1000)
        for part in (rest[at : at + size] for at in range(0, len(rest), size)):
            yield from ((part[ids], *more) for ids, *more in again(queries[part], k))
