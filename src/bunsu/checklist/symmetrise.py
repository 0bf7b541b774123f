"""Joins the links of the two directions."""

import numpy as np
from numba import njit

from bunsu.checklist.counts import Array


@njit(cache=True, nogil=True)
def grow_diag_final_and(forward: Array, backward: Array) -> Array:
    """Starts from the links in both, grows into neighbouring links in either, then links what is still free."""
    n, m = forward.shape
    links = np.zeros((n + 2, m + 2), np.bool_)  # with a border, so that every link has eight neighbours
    source_free, target_free = np.ones(n, np.bool_), np.ones(m, np.bool_)

    def add(i: int, j: int) -> None:
        links[i + 1, j + 1] = True
        source_free[i] = target_free[j] = False

    either = [(i, j) for i in range(n) for j in range(m) if forward[i, j] or backward[i, j]]
    for i, j in either:
        if forward[i, j] and backward[i, j]:
            add(i, j)
    grown = True
    while grown:
        grown = False
        for i, j in either:
            if (source_free[i] or target_free[j]) and links[i : i + 3, j : j + 3].any():
                add(i, j)
                grown = True
    for direction in (forward, backward):
        for i, j in either:
            if direction[i, j] and source_free[i] and target_free[j]:
                add(i, j)
    return links[1:-1, 1:-1]
