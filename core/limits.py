"""How large anything that a file, a link or a flag can enlarge may be."""

FILE_BYTES = 20 * 1000**2
UNPACKED_BYTES = 200 * 1000**2
SHEET_CELLS = 10_000_000  # from A1 to the farthest value of a sheet, empty or not
ROWS = 100_000
COLUMNS = 200
CLASSES = 50
CATEGORIES = 1_000  # in one feature
TARGET_SIZE = 1e100  # of a number to predict, whose square must stay finite
TARGET_SPREAD = 1e-150  # the least, unless it is 0: its square must not vanish

GENERATED_ROWS = 10_000
MEMBERS = 500  # on a page
TRAINED_MEMBERS = 5_000  # in the command and the library
REPEATS = 50
SEED = 2**32 - 1

NODES = 1_000_000  # in the trees that grow together
TREE_BYTES = 150 * 1000**2  # of those nodes, which are larger with many classes or categories
EMPTY_BRANCHES = 50  # of one multiway split; past that it keeps none of them
# Rows × features in one level of a tree. Only missing values, which copy rows, can reach it.
LEVEL_CELLS = 40_000_000
ROW_WEIGHT = 1e50  # times a target's square, it must stay finite
COST = 1_000_000_000  # of one mistake
FOLD_ROWS = 5_000_000  # folds × rows in one cross-validation
RULES = 5_000  # leaves that a rule set starts from
NOISE_FEATURES = 20  # added to a table to show winnowing
TYPED_NODES = 200  # in a tree typed as text

LESSON_CELLS = 5_000_000  # rows × features, in a lesson that grows a tree on them all
SAMPLED_CELLS = 10_000_000  # and in one that trains on a sample of them
PLOTTED_ROWS = 2_000

JOB_BYTES = 900 * 1000**2  # of a worker on a server, past which its job is ended

MEMBER_ROWS = 5_000_000  # members × training rows
OUTPUT_CELLS = 2_500_000  # members × rows × classes held at once
MODEL_MEMBERS = 50  # in a pool of scikit-learn's models
TRIAL_CELLS = 5_000_000  # members × training rows × features, while a visitor waits
SLOW_MEMBER_ROWS = 1_000  # an SVM or an MLP trains on a sample of this many
FAST_MEMBER_ROWS = 10_000  # and the other scikit-learn members on this many
CLASSIFIERS = 100  # given to AdaBoost
PICKS = 25  # steps of choosing members
WEIGHT = 1_000_000  # a member's typed weight

PROBLEMS = 20  # of one topic on a worksheet
VARIANTS = 100  # of one topic, for a course site
STUDENTS = 200  # in a class set
CLASS_PROBLEMS = 1_000  # students × problems, or topics × variants
TYPED_ANSWER = 40  # characters
STUDENT_NAME = 60  # characters

EDITED_ROWS = 2_000  # in the table editor
DRAWN_POINTS = 1_000
PROFILE_MEMBERS = 2_000  # in a file for the command
PROFILE_CELLS = 1_000  # members × classes in a table on a page

ROOMS = 50  # open at once in one process
ROOM_PHONES = 400
ROOM_MESSAGE = 400  # bytes from a phone
ROOM_RATE = 5  # messages a second from a phone, over a few seconds
ROOM_IDLE_HOURS = 2  # without its teacher
CLASS_ROWS = 30  # that a class answers as an ensemble
CLASS_CLASSES = 6
SIMULATED_MEMBERS = 40
