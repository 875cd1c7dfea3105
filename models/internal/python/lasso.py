import numpy as np
from scipy.optimize import nnls


def lasso(A, y, penalty):
    """Minimises |y - A @ w|^2 + penalty * |w|_1 exactly. Its dual is a non-negative least squares."""
    sizes, height = np.linalg.norm(A, axis=0), np.linalg.norm(y) or 1
    sizes[sizes == 0] = 1
    both = np.hstack([A / sizes, -A / sizes])
    gains = np.maximum((y @ both - np.tile(penalty / 2 / sizes, 2)) / height, -3)  # one below -2 never enters
    u = nnls(np.vstack([both, gains]), np.append(np.zeros(len(y)), 1), maxiter=100 * len(gains))[0]
    plus, minus = np.split(u / (1 - gains @ u), 2)
    return (plus - minus) * height / sizes
