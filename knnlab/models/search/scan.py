"""Find neighbors by measuring to every point, under any of scikit-learn's metrics."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.metrics.pairwise import PAIRWISE_BOOLEAN_FUNCTIONS, pairwise_distances

from knnlab.models.arrays import FloatArray, IndexArray, issparse
from knnlab.models.ties import TIE_TOLERANCE

# Some queries' positions, and their neighbors' distances and points: a column for each
# query, nearest first. A column that is short ends with infinite distances.
Found = tuple[IndexArray, FloatArray, IndexArray]
# For each block: its first point, its scores, and how far a tie reaches past a score.
Tables = Iterator[tuple[int, Any, Callable[[FloatArray], FloatArray]]]

POINTS_PER_BLOCK = 4096
MAX_PAIRS = 1_000_000
MAX_SAFE_POWER = 8  # up to this, powers of ordinary gaps cannot overflow


class Scan:
    """Searches points that each stand for `sizes` rows, a block of them at a time."""

    def __init__(self, points: Any, sizes: Any, metric: Any, /, **params: Any) -> None:
        self.points, self.sizes, self.metric = points, sizes, metric
        self.params, self.crowding = params, round(np.sqrt(sizes).mean())
        self.nanoseconds = len(sizes) * (5 + 5 * points.shape[1])  # for each query

    def nearest(self, queries: Any, k: int) -> Iterator[Found]:
        """Find at least k rows for each query, and all that tie with the k-th."""
        pairs = self._shortlist(self._tables(queries), queries.shape[0], k, np.inf)
        return in_columns(*pairs) if pairs else self._in_halves(queries, k)

    def _in_halves(self, queries: Any, k: int) -> Iterator[Found]:
        for half in np.array_split(np.arange(queries.shape[0]), 2):
            for ids, distances, places in self.nearest(queries[half], k):
                yield half[ids], distances, places

    def _shortlist(self, tables: Tables, n_queries: int, k: int, most: float) -> Any:
        """List each query, point and score that may count, unless too many do."""
        parts, best = [], np.full((n_queries, k), np.inf)
        for start, table, margin in tables:
            # Deal the points into piles. The k-th best of the piles' winners is at
            # least as far away as the k-th best point, and is much quicker to find.
            depth = max(1, table.shape[1] // max(8 * k, 256))
            piles = table[:, : table.shape[1] // depth * depth]
            winners = piles.reshape(n_queries, depth, -1).min(axis=1)
            best = np.partition(np.hstack([best, winners]), k - 1, axis=1)[:, :k]
            limit = best[:, -1] + margin(best[:, -1])
            is_near = table <= limit[:, None].astype(table.dtype)
            if np.count_nonzero(is_near) > 4 * best.size and limit.max() < np.inf:
                # A large tie has no vote if points well short of it hold k rows. Then
                # the limit moves from one margin above the tie to one margin below.
                gap, sizes = margin(best[:, -1]), self.sizes[start:][: table.shape[1]]
                limit -= 2 * gap * ((table < (limit - 3 * gap)[:, None]) @ sizes >= k)
                is_near = table <= limit[:, None]
            owners, places = np.divmod(near := np.flatnonzero(is_near), table.shape[1])
            parts.append((owners, start + places, table.take(near)))
            n_pairs = sum(len(part[0]) for part in parts)
            if n_queries > 1 and n_pairs > min(most, MAX_PAIRS):
                return None
        owners, places, scores = map(np.concatenate, zip(*parts, strict=True))
        kept = np.flatnonzero(scores <= limit[owners])
        return owners[kept], places[kept], scores[kept]

    def _blocks(self, size: int) -> list[slice]:
        return [slice(at, at + size) for at in range(0, len(self.sizes), size)]

    def _tables(self, queries: Any) -> Tables:
        queries = self._usable(queries)
        width = 0 if issparse(queries) else queries.shape[1]
        for block in self._blocks(1 + MAX_PAIRS // (queries.shape[0] + width // 4)):
            table = self._distances(queries, self.points[block])
            if not callable(self.metric):  # such as rows with no feature in common
                table[np.isnan(table)] = np.inf
            if not table.min() >= 0:
                raise ValueError("A negative distance or NaN came up. Try .clip(0).")
            yield block.start, table, lambda score: 2 * TIE_TOLERANCE * score

    def _usable(self, rows: Any) -> Any:
        if issparse(rows):  # csr_matrix narrows the indices, as scikit-learn needs
            rows = csr_matrix((rows.data, rows.indices, rows.indptr), rows.shape)
            stays_sparse = callable(self.metric) or self.metric == "manhattan"
            rows = rows if stays_sparse else rows.toarray()
        is_boolean = self.metric in PAIRWISE_BOOLEAN_FUNCTIONS
        return rows.astype(bool if is_boolean else np.float64, copy=False)

    def _distances(self, queries: Any, points: Any) -> Any:
        if self.metric == "precomputed":  # each point is the number of its column
            return queries[:, points[:, 0]]
        points, p = self._usable(points), self.params.get("p", 1)
        if self.metric == "minkowski" and p > MAX_SAFE_POWER and "w" not in self.params:
            gaps = (np.abs(points - query) for query in queries)
            sized = ((g, g.max(axis=1, keepdims=True, initial=1e-308)) for g in gaps)
            return np.array([s[:, 0] * np.linalg.norm(g / s, p, 1) for g, s in sized])
        if self.metric == "nan_euclidean":  # it rounds as `Product` does, so center it
            queries, points = queries - self.center(), points - self.center()
        return pairwise_distances(queries, points, self.metric, **self.params)

    def center(self) -> Any:
        """Give a typical point. Rounding grows with distance from the origin."""
        sample = self._usable(self.points[:: 1 + len(self.sizes) // 30])
        return np.nan_to_num(np.sort(sample, axis=0)[len(sample) // 3])


def in_columns(owners: Any, places: Any, distances: Any) -> Iterator[Found]:
    """Sort a shortlist into tables, keeping the queries with large ties apart."""
    order, counts = owners.argsort(kind="stable"), np.bincount(owners)
    starts = counts.cumsum() - counts
    levels = np.log2(1 + counts // (counts.min() + 8)) // 2
    for ids in (np.flatnonzero(levels == level) for level in np.unique(levels)):
        ranks = np.arange(counts[ids].max())
        pairs = order.take(starts[ids, None] + ranks, mode="clip")
        table = np.where(ranks < counts[ids, None], distances[pairs], np.inf)
        ranked = table.argsort(kind="stable").T + len(ranks) * np.arange(len(ids))
        yield ids, table.take(ranked), places[pairs.take(ranked)]
