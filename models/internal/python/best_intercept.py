import numpy as np


def best_intercept(bends, prices, positive):
    """The b with the least summed slack, given where each point's slack bends. Of an interval, it is the midpoint."""
    order = np.argsort(bends)
    slopes = np.cumsum(prices[order]) / prices[positive].sum() - 1
    return bends[order][np.searchsorted(slopes, [-1e-9, 1e-9])].mean()
