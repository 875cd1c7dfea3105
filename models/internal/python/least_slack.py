import numpy as np
from .best_intercept import best_intercept


class LeastSlack:
    """Minimises |w|^2 / 2 + C * slack by an interior-point method: SVC's objective, or with epsilon SVR's."""

    def __init__(self, C, epsilon=None):
        self.C, self.epsilon = C, epsilon

    def fit(self, X, y, sample_weight=None):
        # Each demand is sign * (X @ w + b) >= least - slack.
        signs, least = np.where(y > 0, 1.0, -1.0), np.ones(len(y))
        if self.epsilon is not None:
            X, signs, least = np.vstack([X, X]), np.repeat([1.0, -1.0], len(y)), np.append(y, -y) - self.epsilon
        prices = np.ones(len(X)) if sample_weight is None else sample_weight
        size = np.abs(X).max() or 1
        G = signs[:, None] * np.column_stack([X / size, np.ones(len(X))])
        penalty = np.append(np.full(X.shape[1], 1 / (self.C * size**2)), 0)
        z, alpha, mu = np.zeros(G.shape[1]), prices / 2, prices / 2
        slack, surplus = np.ones(len(X)), np.ones(len(X))
        for _ in range(300):
            gap = alpha @ surplus + mu @ slack
            if gap < 1e-13 * (penalty @ z**2 + prices @ slack) or gap < 1e-60:
                break
            aim, weight = 0.1 * gap / len(X), 1 / (slack / mu + surplus / alpha)
            miss = least - G @ z - aim / mu + aim / alpha
            A = np.vstack([np.sqrt(weight)[:, None] * G, np.diag(np.sqrt(penalty))])
            target = np.append((alpha + weight * miss) / np.sqrt(weight), -np.sqrt(penalty) * z)
            dz = np.linalg.lstsq(A, target, rcond=1e-15)[0]
            da = weight * (miss - G @ dz)
            now = np.array([alpha, mu, slack, surplus])
            move = np.array([da, -da, (aim + slack * da) / mu - slack, (aim - surplus * da) / alpha - surplus])
            step = 1 / max(1, 1.05 * np.max(-move / now))
            z, (alpha, mu, slack, surplus) = z + step * dz, now + step * move
        self.coef_ = np.array([z[:-1] / size])
        self.intercept_ = np.array([best_intercept(signs * least - X @ self.coef_[0], prices, signs > 0)])
        return self

    def predict(self, X):
        return X @ self.coef_[0] + self.intercept_[0]

    decision_function = predict
