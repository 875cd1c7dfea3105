import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin


class SolvedBy(RegressorMixin, BaseEstimator):
    """A linear model that scikit-learn lacks. solve(X, y) returns its weights and its intercept."""

    def __init__(self, solve):
        self.solve = solve

    def fit(self, X, y):
        self.coef_, self.intercept_ = self.solve(np.asarray(X, float), np.asarray(y, float))
        return self

    def predict(self, X):
        return np.asarray(X, float) @ self.coef_ + self.intercept_
