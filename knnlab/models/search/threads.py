"""Spread batches of work over the processor's cores."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

_blas = cache(lambda: ThreadpoolController().select(user_api="blas"))


def thread_count() -> int:
    """Use as many threads as NumPy does, so that OMP_NUM_THREADS limits us too."""
    counts = [library.num_threads or 1 for library in _blas().lib_controllers]
    return int(min(4, max(counts, default=1)))  # each has its own working memory


def for_each(work: Callable[[Any], None], batches: Sequence[Any], threads: int) -> Any:
    """Do the work on every batch, in any order. Ctrl-C cancels those not yet begun."""
    # Once glibc has freed a block this large, it keeps a batch's memory for the next.
    np.empty(2_000_000)
    if threads == 1 or len(batches) == 1:
        return list(map(work, batches))
    # Otherwise each of our threads would start threads of its own for a matrix product.
    with _blas().limit(limits=1), ThreadPoolExecutor(threads) as pool:
        try:
            return list(pool.map(work, batches))
        finally:
            pool.shutdown(cancel_futures=True)
