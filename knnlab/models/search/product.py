"""Euclidean and cosine neighbors, shortlisted by a matrix product.

Half a squared distance is h = |q|²/2 + |x|²/2 - q·x, and for rows of length 1 that is
the cosine distance. A score is h - |q|²/2. It is quick, but rounds badly. The error has
a bound, so the shortlist surely holds the nearest, which are then measured with care.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import diags_array
from sklearn.utils.extmath import row_norms, safe_sparse_dot

from knnlab.models.arrays import issparse
from knnlab.models.search import scan
from knnlab.models.ties import TIE_TOLERANCE

COSINE_ZERO = 1e-14  # what rounding leaves between parallel rows


class Product(scan.Scan):
    """Works in single precision, or in double where that would rule out too little."""

    def __init__(self, points: Any, sizes: Any, metric: str, rough: bool) -> None:
        super().__init__(points, sizes, metric)
        self.is_rough, self.is_cosine = rough, metric == "cosine"
        self.kind = np.float32 if rough else np.float64
        self.origin = 0 if issparse(points) else self.center()
        self.scales, terms, self.halves = self._terms(points)
        self.blocks = [
            (block, terms[block].T.tocsr() if issparse(terms) else terms[block].T)
            for block in self._blocks(scan.POINTS_PER_BLOCK)
        ]
        self.width = _most_terms(points)
        self.nanoseconds = 2 * len(sizes) + points.size // 80

    @cached_property
    def finer(self) -> scan.Scan:
        """Make the slower search that takes over where this one cannot tell."""
        if self.is_rough:
            return Product(self.points, self.sizes, self.metric, rough=False)
        return scan.Scan(self.points, self.sizes, "minkowski")

    def nearest(self, queries: Any, k: int) -> Iterator[scan.Found]:
        scales, terms, halves = self._terms(queries)
        few = len(self.sizes) / 25 if self.is_rough else np.inf  # are worth measuring
        largest = max(halves.max(), self.halves.max())
        if 2 * k > few or largest > np.finfo(self.kind).max ** 0.8:
            return self.finer.nearest(queries, k)
        # A score is within error * (|q|² + |x|²) of the truth, and |x|² <= 2|q|² + 4h.
        error = (max(self.width, _most_terms(queries)) + 8) * np.finfo(self.kind).eps
        least = 13 * error * halves + (COSINE_ZERO if self.is_cosine else 1e-30)

        def margin(scores: Any) -> Any:
            return least + (9 * error + 5 * TIE_TOLERANCE) * (scores + halves).clip(0)

        def tables() -> scan.Tables:
            for block, points in self.blocks:
                table = safe_sparse_dot(terms, points, dense_output=True)
                yield block.start, np.subtract(self.halves[block], table, table), margin

        if not (pairs := self._shortlist(tables(), len(halves), k, few * len(halves))):
            retry = self.finer.nearest if self.is_rough else self._in_halves
            return retry(queries, k)
        a, b, scores = pairs
        h = scores.astype(np.float64) + halves[a]
        doubt = 2 * error * (halves[a] + self.halves[b])
        unsure = np.flatnonzero(doubt >= h * TIE_TOLERANCE / 100)
        queries, step = _scaled(queries, scales), 1 + 100_000 // self.width
        for i in (unsure[at : at + step] for at in range(0, len(unsure), step)):
            gaps, points = queries[a[i]], self.points[b[i]]
            gaps -= _scaled(points, self.scales[b[i]]) if self.is_cosine else points
            # As in scikit-learn, a zero row is at cosine distance 1 from every row.
            h[i] = (_squares(gaps) + (scales[a[i]] == 0) + (self.scales[b[i]] == 0)) / 2
        distances = h * (h >= COSINE_ZERO) if self.is_cosine else np.sqrt(2 * h)
        return scan.in_columns(a, b, distances)

    @np.errstate(over="ignore")
    def _terms(self, rows: Any) -> tuple[Any, Any, Any]:
        """Give each row's scale, the scaled rows, and half of their squared lengths."""
        if not self.is_cosine:
            if not issparse(terms := rows):
                terms = np.subtract(rows, self.origin, np.empty(rows.shape, self.kind))
            return np.ones(rows.shape[0]), terms, row_norms(terms, squared=True) / 2
        lengths = np.sqrt(_squares(rows))
        for odd, unit in ((lengths < 1e-150, 1e-160), (lengths > 1e150, 1e160)):
            if odd.any():  # their squares vanished, or overflowed
                lengths[odd] = unit * np.sqrt(_squares(rows[odd] / np.float64(unit)))
        scales = 1 / np.where(lengths > 1e-300, lengths, np.inf)
        halves = np.full(len(scales), 0.5, self.kind)
        return scales, _scaled(rows, scales, self.kind), halves


def _most_terms(rows: Any) -> int:
    return int(np.diff(rows.indptr).max(initial=1) if issparse(rows) else rows.shape[1])


def _squares(rows: Any) -> Any:
    return row_norms(rows.astype(np.float64, copy=False), squared=True)


def _scaled(rows: Any, scales: Any, kind: Any = np.float64) -> Any:
    if issparse(rows):
        return diags_array(scales, format="csr") @ rows
    return np.multiply(rows, scales[:, None], np.empty(rows.shape, kind))
