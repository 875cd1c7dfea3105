import numpy as np
from sklearn.svm import SVC


class MidpointSVC(SVC):
    """Where every b in an interval is optimal, takes its midpoint. SVC's rounding can pick an end."""

    def fit(self, X, y, sample_weight=None):
        super().fit(X, y, sample_weight)
        prices = np.ones(len(y)) if sample_weight is None else sample_weight
        # The summed slack, as b shifts, bends where a point meets its margin.
        bends = np.where(y > 0, 1, -1) - super().decision_function(X)
        order = np.argsort(bends)
        slopes = np.cumsum(prices[order]) / prices[y > 0].sum() - 1
        self.shift_ = bends[order][np.searchsorted(slopes, [-1e-9, 1e-9])].mean()
        self.intercept_ = self.intercept_ + self.shift_
        return self

    def decision_function(self, X):
        return super().decision_function(X) + self.shift_
