import numpy as np
from scipy.linalg import orth
from scipy.optimize import minimize
from scipy.special import huber


def least_huber(A, y, delta, penalty, intercept):
    """Returns the w and b that minimise the sum of 2 * huber(delta, e), plus penalty * |w|^2."""
    n = len(y)
    A = np.vstack([A, np.sqrt(penalty) * np.eye(A.shape[1])])
    if intercept:
        A = np.column_stack([A, np.arange(len(A)) < n])  # it is not penalised
    sizes = np.linalg.norm(A, axis=0)
    Q = orth(A / sizes)  # searching in an orthonormal basis of A's columns converges quickly

    def objective(z):
        e, p = y - Q[:n] @ z, Q[n:] @ z
        gradient = 2 * (Q[n:].T @ p - Q[:n].T @ np.clip(e, -delta, delta))
        return 2 * huber(delta, e).sum() + p @ p, gradient

    z = minimize(objective, Q[:n].T @ y, jac=True, method="BFGS", options={"gtol": 1e-10 * delta}).x
    solution = np.linalg.lstsq(A / sizes, Q @ z, rcond=None)[0] / sizes
    return (solution[:-1], solution[-1]) if intercept else (solution, 0)
