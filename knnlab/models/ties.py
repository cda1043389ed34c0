"""The rule for ties, which is what sets these estimators apart from scikit-learn's.

Rows nearer than the k-th get one vote each, and rows as near as the k-th share the
votes that are left. A tied vote goes to the lowest label.
"""

from itertools import pairwise
from typing import Any

import numpy as np

from knnlab.models.arrays import BoolArray, FloatArray, IndexArray

TIE_TOLERANCE = 1e-9  # two amounts this close, in proportion, differ only by rounding


class Ballot:
    """Who votes on some queries, at each of some values of k, in rising order.

    `distances` has a row for each neighbor, nearest first, and a column for each query.
    A neighbor stands for `sizes` identical rows.

    >>> ballot = Ballot(np.c_[[1.0, 2, 2, 3]], np.c_[[1, 1, 1, 1]], np.array([2]))
    >>> ballot.add_up(1, boxes=np.c_[[0, 1, 2, 3]], n_boxes=4).ravel()
    array([1. , 0.5, 0.5, 0. ])
    """

    def __init__(self, distances: FloatArray, sizes: Any, ks: IndexArray) -> None:
        self.ks = ks[:, None, None]
        near = np.s_[: ks[-1] + 1]  # list these row by row, as far as the largest k
        copies = np.diff(sizes[near].cumsum(axis=0).clip(0, ks[-1]), axis=0, prepend=0)
        row_by_row = distances[near].T.repeat(copies.T.ravel()).reshape(-1, ks[-1])
        last_place = row_by_row.T.take(ks - 1, axis=0)[:, None]
        # As k grows, a neighbor first shares last place, and then gets a whole vote.
        self.shares_from = _count(distances > last_place * (1 + TIE_TOLERANCE))
        self.whole_from = _count(distances >= last_place * (1 - TIE_TOLERANCE))
        nearer, tied = self._nearer_and_tied(sizes)
        self.part_of_a_vote = (self.ks - nearer) / tied

    def add_up(self, amounts: Any, boxes: Any = 0, n_boxes: int = 1) -> FloatArray:
        """Put each neighbor's amount, times its vote, in its box: by k, box, query."""
        nearer, tied = self._nearer_and_tied(amounts, boxes, n_boxes)
        return np.asarray(nearer + self.part_of_a_vote * tied)

    def _nearer_and_tied(self, amounts: Any, boxes: Any = 0, n_boxes: int = 1) -> Any:
        n_ks, n_queries = len(self.ks), self.whole_from.shape[1]
        cells, per_k = boxes * n_queries + np.arange(n_queries), n_boxes * n_queries
        totals = []
        for first_k in (self.whole_from, self.shares_from):
            places = first_k * per_k + cells
            weights = np.broadcast_to(amounts, places.shape).ravel()
            joining = np.bincount(places.ravel(), weights, (n_ks + 1) * per_k)
            totals.append(by_k := joining.reshape(-1, n_boxes, n_queries)[:-1])
            for smaller_k, larger_k in pairwise(by_k):  # cumsum is several times slower
                larger_k += smaller_k
        return totals[0], totals[1] - totals[0]


def winners(shares: FloatArray) -> IndexArray:
    """Pick the leading box, by k and query. A tied vote goes to the first."""
    leaders = shares >= shares.max(axis=1, keepdims=True) * (1 - TIE_TOLERANCE)
    return np.asarray(leaders.argmax(axis=1))


def _count(truths: BoolArray) -> IndexArray:
    # Adding bytes is several times quicker than adding full-sized integers.
    kind = np.min_scalar_type(len(truths))
    return np.asarray(truths.view(np.uint8).sum(axis=0, dtype=kind), np.intp)
