import numpy as np
from scipy.special import expit


class LeastLogLoss:
    """Minimises LogisticRegression's objective by Newton's method, however small that objective becomes."""

    def __init__(self, C):
        self.C = C

    def fit(self, X, y, sample_weight=None):
        prices = np.ones(len(X)) if sample_weight is None else sample_weight
        size = np.abs(X).max() or 1
        G = np.where(y > 0, 1, -1)[:, None] * np.column_stack([X / size, np.ones(len(X))])
        penalty = np.append(np.full(X.shape[1], 1 / (self.C * size**2)), 0)

        def objective(z):
            return penalty @ z**2 / 2 + prices @ np.logaddexp(0, -G @ z)

        z = np.zeros(G.shape[1])
        for _ in range(300):
            pull = prices * expit(-G @ z)
            gradient = penalty * z - pull @ G
            step = np.linalg.solve(np.diag(penalty) + G.T * (pull * expit(G @ z)) @ G, gradient)
            if step @ gradient < 1e-14 * objective(z):
                break
            while objective(z - step) > objective(z):
                step /= 2
            z -= step
        self.coef_, self.intercept_ = np.array([z[:-1] / size]), z[-1:]
        return self

    def decision_function(self, X):
        return X @ self.coef_[0] + self.intercept_[0]
