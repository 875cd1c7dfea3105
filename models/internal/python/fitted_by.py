import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin


class FittedBy(RegressorMixin, BaseEstimator):
    """A regression that is written out in full. recipe(X, y) returns a function that predicts."""

    def __init__(self, recipe):
        self.recipe = recipe

    def fit(self, X, y):
        self.predict_ = self.recipe(np.asarray(X, float), np.asarray(y, float))
        return self

    def predict(self, X):
        return self.predict_(np.asarray(X, float))
