"""Choose a way to search, and run it in batches."""

from collections.abc import Callable
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from knnlab.models.arrays import FloatArray, IndexArray, issparse
from knnlab.models.search.duplicates import group_duplicates
from knnlab.models.search.product import Product
from knnlab.models.search.scan import MAX_SAFE_POWER, Scan
from knnlab.models.search.threads import for_each, thread_count
from knnlab.models.search.tree import Tree
from knnlab.models.ties import TIE_TOLERANCE

NAMES = {2: "euclidean", 1: "manhattan", np.inf: "chebyshev"}
POWERS = {name: p for p, name in NAMES.items()} | {"l2": 2, "l1": 1, "cityblock": 1}
# A ball tree needs the triangle inequality, and mishandles metrics with parameters.
BALL_TREE_METRICS = "haversine", "canberra"
FLOATS_PER_BATCH = 200_000
# In rough nanoseconds: less is not worth a thread, and more keeps Ctrl-C waiting.
LEAST_WORK, MOST_WORK = 2e6, 4e8


class Neighborhoods(NamedTuple):
    """Groups of identical rows near some queries: a column per query, nearest first."""

    queries: IndexArray
    distances: FloatArray
    groups: IndexArray
    sizes: IndexArray
    own: Any  # False, or in leave-one-out a mask of the query's own group


class NeighborSearch:
    """Training rows, ready to be searched. Rows with different codes are kept apart."""

    def __init__(self, X: Any, codes: Any, metric: Any, /, **params: Any) -> None:
        self.n_rows, self.unit, self.is_sparse = X.shape[0], 1.0, issparse(X)
        p = params["p"] if metric == "minkowski" else POWERS.get(str(metric))
        if p := (params.keys() <= {"p"} and p):
            metric, self.unit = NAMES.get(p, "minkowski"), _unit(X)
            params = {} if p in NAMES else {"p": p}
        suits_product = metric in ("euclidean", "cosine") and not params
        if suits_product and not self.is_sparse and X.shape[1] > 30:  # one-hot, say
            self.is_sparse = np.count_nonzero(X != 0) < X.size / 15
        X, is_given = self._as_stored(X), metric == "precomputed"
        # Given only distances, no row counts as a copy, and a point is a column number.
        ranks = codes.argsort().argsort()[:, None] if is_given else X
        self.groups = group_duplicates(ranks, codes)
        self.kept = X[self.groups.first_rows]
        points = self.groups.rows[:, None] if is_given else self.kept
        (n, d), sizes = points.shape, self.groups.sizes
        # With many features, a tree rules out too little unless there are many points.
        suits_tree = not self.is_sparse and (d <= 7 or (d < 20 and n > 4**d / 2))
        if p and suits_tree and (1 <= p <= MAX_SAFE_POWER or p == np.inf):
            self.finder: Scan = Tree(points, sizes, "minkowski", p=p)
        elif metric in BALL_TREE_METRICS and suits_tree and d <= 3 and not params:
            self.finder = Tree(points, sizes, metric)
        elif suits_product:
            self.finder = Product(points, sizes, metric, not self.is_sparse and d < 1e4)
        else:
            self.finder = Scan(points, sizes, metric, **params)

    def _as_stored(self, X: Any) -> Any:
        if self.is_sparse and not issparse(X):  # far quicker than SciPy's own way
            cells = np.divmod(np.flatnonzero(X != 0), X.shape[1])
            X = csr_array((X[cells], cells), X.shape, np.float64)
        elif self.is_sparse:
            X = csr_array(X, dtype=np.float64, copy=True)
            X.sum_duplicates()
        else:
            X = np.ascontiguousarray(X.toarray() if issparse(X) else X)
        return X if self.unit == 1 else X / np.float64(self.unit)

    def visit(self, X: Any, k: int, use: Callable[..., None], floats: int = 0) -> None:
        """Pass `use` the `Neighborhoods` of every query, in batches and on threads.

        A neighborhood holds at least k rows, and all that tie with the k-th. With no
        `X`, each training row is a query that cannot see itself. `floats` is how many
        `use` needs for each query.
        """
        n_queries = self.n_rows if X is None else X.shape[0]
        homes: Any = self.groups.of_each_row() if X is None else None

        def search(span: slice) -> None:
            queries = self.kept[homes[span]] if X is None else self._as_stored(X[span])
            for ids, distances, groups in self.finder.nearest(queries, k + (X is None)):
                ids, is_real = ids + span.start, distances < np.inf
                own: Any = X is None and (groups == homes[ids]) & is_real
                sizes = self.groups.sizes[groups] * is_real - own
                if sizes.sum(axis=0).min() < k:
                    raise ValueError(
                        f"A query has under {k} rows at a finite distance. Look for a "
                        "row of blanks, an overflow, or a zero in metric_params."
                    )
                use(Neighborhoods(ids, distances * self.unit, groups, sizes, own))

        work = self.finder.nanoseconds + 150 * k / self.finder.crowding
        # A metric written in Python cannot run on two threads at once.
        is_shared = n_queries * work > LEAST_WORK and not callable(self.finder.metric)
        threads = thread_count() if is_shared else 1
        if not isinstance(self.finder, Tree):  # each query needs a row of a table
            floats += min(len(self.groups.sizes), 4000) // 5
        size = max(1, min(FLOATS_PER_BATCH / max(floats, 4 * k), MOST_WORK / work))
        size = ceil(n_queries / (threads * ceil(n_queries / size / threads)))
        spans = [slice(at, at + size) for at in range(0, n_queries, size)]
        for_each(search, spans, threads)

    def rows(self, found: Neighborhoods, most: int) -> tuple[Any, Any, Any]:
        """Unpack `most` rows of each group. Give starts, distances and row numbers."""
        distances, groups = found.distances.T, found.groups.T.ravel()
        is_new_place = np.ones(distances.shape, dtype=bool)
        is_new_place[:, 1:] = distances[:, 1:] > distances[:, :-1] * (1 + TIE_TOLERANCE)
        sizes = np.minimum(self.groups.sizes[groups], most + 1)
        sources = np.repeat(np.arange(len(groups)), sizes)
        offsets = np.arange(len(sources)) - (sizes.cumsum() - sizes)[sources]
        rows = self.groups.rows[self.groups.starts[groups][sources] + offsets]
        if found.own is not False:
            others = rows != found.queries[sources // distances.shape[1]]
            sources, rows = sources[others], rows[others]
        # One sort orders by place and then by row, with both packed into one integer.
        packed = is_new_place.cumsum()[sources] * self.n_rows + rows
        starts = np.searchsorted(sources, np.arange(0, len(groups), distances.shape[1]))
        return starts, distances.ravel()[sources], np.sort(packed) % self.n_rows


def _unit(X: Any) -> float:
    """Choose a unit in which powers of the gaps neither overflow nor vanish."""
    # The median row sets it: an outlier would shrink the rest to zero.
    sizes = abs(X[:: 1 + X.shape[0] // 30].astype(np.float64)).max(axis=1)
    sizes = np.sort(sizes.data if issparse(sizes) else sizes[sizes > 0])
    size = sizes[(len(sizes) - 1) // 2] if len(sizes) else 1
    return 1 if 1e-9 < size < 1e9 else float(2 ** np.floor(np.log2(size)))  # exact
