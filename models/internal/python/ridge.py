import numpy as np


def ridge(A, y, penalty):
    """Minimises |y - A @ w|^2 + penalty * |w|^2, with each column scaled to length 1 so that none is lost."""
    A = np.vstack([A, np.sqrt(penalty) * np.eye(A.shape[1])])
    sizes = np.linalg.norm(A, axis=0)
    return np.linalg.lstsq(A / sizes, np.pad(y, (0, A.shape[1])), rcond=1e-15)[0] / sizes
