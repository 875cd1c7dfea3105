import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin


class ClassifiedBy(ClassifierMixin, BaseEstimator):
    """A classifier that is written out in full. recipe(X, y) returns f for two classes, and else a class's number."""

    def __init__(self, recipe, classes):
        self.recipe, self.classes = recipe, classes

    def fit(self, X, y):
        self.classes_, numbers = np.array(self.classes), np.array([self.classes.index(name) for name in y])
        self.decide_ = self.recipe(np.asarray(X, float), 2 * numbers - 1 if len(self.classes) == 2 else numbers)
        return self

    def decision_function(self, X):
        return self.decide_(np.asarray(X, float))

    def predict(self, X):
        answers = self.decision_function(X)
        return self.classes_[(answers > 0).astype(int) if len(self.classes) == 2 else answers]
