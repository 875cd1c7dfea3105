import numpy as np


def least_trimmed(A, y, trimmed, starts):
    """Least trimmed squares by concentration steps: fit the kept rows, keep those that fit best, and repeat."""
    sizes, random = np.linalg.norm(A, axis=0), np.random.default_rng(0)
    sizes[sizes == 0] = 1
    first = np.delete(np.arange(len(y)), trimmed)
    best, least = None, np.inf
    for kept in [first] + [random.permutation(len(y))[: A.shape[1]] for _ in range(starts)]:
        last = np.inf
        while True:
            solution = np.linalg.lstsq(A[kept] / sizes, y[kept], rcond=1e-15)[0] / sizes
            squares = (y - A @ solution) ** 2
            kept = np.argsort(squares)[: len(first)]
            if not squares[kept].sum() < last * (1 - 1e-9):
                break
            last = squares[kept].sum()
            if last < least:
                best, least = solution, last
    return best, least
