"""The released names of what is now in `evaluation`."""

from core.ensembles.evaluation import Evaluation, evaluate_pool

Trial = Evaluation
run_trial = evaluate_pool
