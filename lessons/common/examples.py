"""Examples that more than one lesson opens."""

# On /impurity. The left child is pure, but A is still the commoner class in both, so the mistakes stay 6.
UNSEEN_SPLIT = {"counts": "14,6", "left": "7,0", "measure": "misclassification"}
