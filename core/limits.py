"""How large anything that a file, a link or a flag can enlarge may be."""

FILE_BYTES = 20 * 1000**2
UNPACKED_BYTES = 200 * 1000**2
ROWS = 100_000
COLUMNS = 200
CLASSES = 50
CATEGORIES = 1_000  # in one feature

GENERATED_ROWS = 5_000
MEMBERS = 500
REPEATS = 50
SEED = 2**32 - 1

NODES = 1_000_000  # in the trees that grow together
# Rows × features in one level of a tree. Only missing values, which copy rows, can reach it.
LEVEL_CELLS = 40_000_000

PLOTTED_ROWS = 2_000
