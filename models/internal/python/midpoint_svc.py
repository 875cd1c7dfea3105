import numpy as np
from sklearn.svm import SVC
from .best_intercept import best_intercept


class MidpointSVC(SVC):
    """Where every b in an interval is optimal, takes its midpoint. SVC's rounding can pick an end."""

    def fit(self, X, y, sample_weight=None):
        super().fit(X, y, sample_weight)
        positive = np.asarray(y) == self.classes_[1]
        prices = np.ones(len(y)) if sample_weight is None else sample_weight
        # The summed slack, as b shifts, bends where a point meets its margin.
        bends = np.where(positive, 1, -1) - super().decision_function(X)
        self.shift_ = best_intercept(bends, prices, positive)
        self.intercept_ = self.intercept_ + self.shift_
        return self

    def decision_function(self, X):
        return super().decision_function(X) + self.shift_

    def predict(self, X):
        return self.classes_[(self.decision_function(X) > 0).astype(int)]
