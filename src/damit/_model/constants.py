"""Every number of the rules that no edition changes, and every limit of the formats."""

# The rules.
FEWEST_PLAYERS = 2  # setup.players
MOST_PLAYERS = 4  # setup.players
ROW_SIZE = 4  # setup.river; so the pile's top card is at position 4
HIGHEST_TREE_VALUE = 3  # box.values
COLLECTOR_VALUE = 2  # build.collector
MOST_IN_A_DAM = 7  # build.size
STONES_A_POINT = 2  # score.stones

# What an edition may hold.
FEWEST_CARDS = ROW_SIZE + 1  # one river
MOST_CARDS = 300
MOST_STONES = 20  # for each player
MOST_STACKS = 9
MOST_IN_A_STACK = 20
HIGHEST_COST = 21
MOST_POINTS = 999
LONGEST_NAME = 100

# What a well-formed build may name. The rules refuse much of it.
HIGHEST_COST_NAMED = 99
MOST_CARDS_NAMED = 20

MOST_IN_A_RECORD = 10_000  # no game of any edition has over 476 actions
MOST_SEED_DIGITS = 4300  # the most that Python will write in decimal
