"""The usual mistakes: each is named, and then explained. A topic works out the value that it leads to."""

from enum import StrEnum


class Slip(StrEnum):
    NATURAL_LOG = "Natural log. That is the value with ln. Bits need log₂: divide by ln 2."
    COMMON_LOG = "Base-10 log. That is the value with a calculator's log key, which is base 10."
    BINARY_LOG = "Base-2 log. That is the value with log₂. AdaBoost's α takes the natural log, ln."
    SIGN = "Sign reversed. The size is right, but the sign is not."
    OTHER_CLASS = "Another class's share. That is the share of the rows that are not in this class."
    NOT_SUBTRACTED = "Not taken from 1. That is the sum of the squared shares. Gini is 1 minus that."
    ENTROPY_FOR_GINI = "Entropy given for Gini. That is the entropy. Gini squares the shares and has no log."
    NOT_WEIGHTED = (
        "Children not weighted. That counts both children alike. Each counts by its share of the rows."
    )
    IMPURITY_FOR_GAIN = (
        "Impurity given for gain. That is an impurity. A split is scored by how far the impurity falls."
    )
    CLASSES_FOR_BRANCHES = (
        "Class entropy for split information. "
        "That uses the entropy of the classes. Split information is the entropy of the children's sizes."
    )
    UPSIDE_DOWN = "Ratio upside down. That is the value with the top and the bottom of the fraction swapped."
    N_MINUS_ONE = "Divided by n − 1. That is the sample variance. A tree divides by n, the number of rows."
    NOT_DIVIDED = "Sum not divided. That is the sum alone: the division is missing."
    DEVIATION = "Standard deviation. That is the square root of the variance."
    EVEN_CLASSES = (
        "Classes taken as equally common. "
        "That shares the branch's rows out evenly. Chance would share them as the whole node does."
    )
    OVER_OBSERVED = "Divided by the observed count. Each squared difference is divided by E, not by O."
    CELLS_FOR_FREEDOM = "Cells counted. That is the cells less one. The totals fix a whole row and column."
    TRAINING_ROWS = (
        "Training rows used for pruning. "
        "That is what the training rows say, and they never favour a cut. Count on the validation rows."
    )
    RIGHT_FOR_WRONG = "Right rows counted. That counts the rows that are classified correctly."
    FOLDS_FOR_ROWS = "Folds counted for rows. That divides by the number of folds. Divide by all the rows."
    NO_ROOT = "Root left out. That is the variance of the mean. The standard error is its square root."
    LEAST_FOR_ONE_SE = "Least error kept. That has the least error, but a smaller subtree is within the bar."
    MISTAKES_SWAPPED = (
        "FP and FN swapped. "
        "A false positive is a no row that is answered yes. A false negative is the reverse."
    )
    PRECISION_RECALL_SWAPPED = (
        "Precision and recall swapped. "
        "Precision divides by the rows that are answered yes, and recall by the rows that are yes."
    )
    ACCURACY_FOR_PRECISION = (
        "Accuracy given for precision. "
        "That counts all rows. Precision looks only at those that are answered yes."
    )
    MEAN_FOR_F1 = (
        "Plain mean given for F1. "
        "That averages precision and recall. F1 is their harmonic mean, which lies nearer the lower."
    )
    TIES_WON = "Ties counted as wins. Two rows of one leaf have the same score. Such a pair counts as a half."
    TIES_LOST = "Ties left out. That gives nothing for two rows of one leaf. Such a pair counts as a half."
    COUNT_FOR_WEIGHT = "Rows counted, not weighed. The error is the weight of the wrong rows, not how many."
    NO_HALF = "Half left out. That is ln((1 − ε)/ε). This form of AdaBoost halves it."
    NOT_NORMALISED = "Weights not normalised. That uses the weights before they are divided by their sum, Z."
    UPDATE_REVERSED = "Update reversed. That makes the wrong rows lighter. They must become heavier."
    OLD_WEIGHTS = "Old weights used. That uses the equal weights of round 1. Round 2 has the new ones."
    IN_BAG = "Rows in the bag counted. That counts the rows that the sample has, not those that it lacks."
    EVERY_MEMBER_VOTES = (
        "Every member voted. "
        "That lets members vote on rows that they trained on. Only those that never drew a row may."
    )
    OVER_ALL_ROWS = "Divided by all rows. A row that has no out-of-bag answer is left out of the count."
    TARGET_FOR_RESIDUAL = "Targets used for residuals. That is the mean of y. The stump is fitted to y − F₀."
    RATE_LEFT_OUT = "Learning rate left out. That adds the whole leaf. Multiply it by the rate first."
    START_LEFT_OUT = "Start left out. That is the step alone. Add it to the prediction so far."
    OLD_PREDICTION = "Old prediction used. That is round 1's residual. Round 2 measures from F₁."
    WEIGHTS_IGNORED = "Weights ignored. That is one vote for each member. Here a vote counts by its weight."
    WEIGHTS_USED = "Weights used. That uses the weights. In a plain vote each member counts once."
    MEAN_FOR_SUM = "Mean given for sum. That is the mean. It picks the same class, but the score is the sum."
    SUM_FOR_PRODUCT = "Added, not multiplied. That is what the sum rule gives."
    OTHER_END = "Max and min swapped. That takes the probability from the other end."
    MEAN_FOR_MEDIAN = "Mean given for median. That is the mean. The median is the middle value in order."
    RANKS_REVERSED = "Ranks reversed. That gives the most points to the last place. Rank 1 is the best."
    RANKS_ADDED = "Ranks added. That is the sum of the ranks. Turn each rank into points first."
    POINTS_FROM_ONE = "Last place given a point. That gives J points for first place. It earns J − 1."
    NO_NUMERATOR = "1/R for J/R. That adds up 1/R. It picks the same class, but each term here is J/R."
