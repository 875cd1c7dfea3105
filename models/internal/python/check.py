import numpy as np


def check(here, there, allowed):
    """Compares some of this script's predictions with those that Marginalia made."""
    difference = np.max(np.abs(here - np.array(there)))
    if difference <= allowed:
        print("This agrees with Marginalia.")
    else:
        print(f"WARNING! This differs from Marginalia by up to {difference:.3g}, so do not rely on these numbers.")
