"""How surprising each thing is at a family table, in nats: 2.3 more is ten times rarer.

Only differences matter. tests/referee/test_costs.py holds the order that the verdicts rest on:
a legal move < a tidied pile < a foul < a discard nobody saw < a misread card < a restated pile.
"""

# Moves
FROM_HAND = 1.0
DISCARD = 1.0  # on top of the source: any of thirteen cards will do, so each is less expected
LIFT = 0.5
FROM_HAND_WHILE_HOLDING = 5.0  # a card lifted from a pile is nearly always laid next
# The hand shifted a pile, then brought the twin of a card under its top. It may only have been
# tidying, so this is just enough for a question.
FROM_HAND_AFTER_DIGGING = 5.5
NOT_FROM_LAST_STOP = 2.0  # the hand came straight from a pile, yet with a card from elsewhere
FROM_TOUCHED_PILE = 1.5  # out of sight since fingertips stopped on it
FROM_HIDDEN_PILE = 4.0  # out of sight under a passing arm
FLIPPED_UNSEEN = 2.0  # the next stock card was turned up before the back was seen
STOCK_LEFT_FACE_DOWN = 2.0  # players turn their stock up before they play on
ANY_CARD = 2.5  # that a card which could be any of thirteen is this one
PUT_BACK = 1.5
SECOND_LIFT = 2.5
HELD_LONG = 3.0
FOUL = 5.0
FOUL_HALF_SEEN = 3.0
TAKE_BACK = 5.0  # of a legal move; a foul's is expected
TAKE_BACK_UNSEEN = 2.0
PLAY_ON = 3.0  # after a foul
FINISHED_PILE_LEFT = 2.5
DRAWS_OUT_OF_TURN = 2.0
EARLY_OUT_OF_TURN = 3.0  # enough to prefer the next line
TO_THE_RIGHT = 2.0  # play goes round against the clock, or the camera is a mirror

# Piles handled between moves
NUDGED = 3.5
MEDDLING = 2.0
SLID = 1.0  # on top of a nudge, for a quarter of a card or more
SETTLED = 0.5  # a card that was read as it was being let go
CREPT = 2.0  # no fingertips were seen, so anything else is dearer still
PILE_MOVED = 4.0
STOCK_PICKED_UP = 1.5
STOCK_SHORTER_THAN_SAID = 2.0

# What the camera can miss
UNSEEN_PLAY = 2.5  # the hand came as many times as there are new cards
UNSEEN_IN_A_BUNCH = 6.0  # it came once and stayed: as likely a skipped number, so worth a question
NEXT_IN_A_BUNCH = 0.7
WILD_UNSEEN = 0.8  # a card that nobody saw is more often the number due
UNSEEN_IMPLAUSIBLY = 10.0
UNSEEN_DISCARD = 9.5
UNSEEN_DISCARD_THEN_DRAW = 7.0
DISCARD_FOUND_LATE = 1.0  # after the turn was taken to have ended without one
PLAY_LEFT_TO_OTHERS = 0.2  # a card that nobody saw laid is likeliest from whoever could first
TURN_IN_DOUBT = 3.0
NO_TOUCH = 3.0
TOO_SOON = 4.0  # a second card on one pile, sooner than a hand could bring it
WRONG_ARM = 11.0

# What the camera can get wrong
MISREAD = 11.0
MISREAD_SIX_NINE = 9.0
MISREAD_WILD_BACK = 9.0
SAME_POSE_BY_CHANCE = 4.5
LOWER_CARD_SHIFTED = 2.5
UNCHANGED_AFTER_ALL = 9.0
FALSE_EMPTY = 10.0

# Giving up on a story, and taking the table as it is
RESTATE = 12.0
RESTATE_UNWATCHED = 7.0
RESTATE_DEPTH = 7.0  # only what lies under a top card was wrong
RESTATE_UNSURE = 4.0
# On top of that, for a building pile: at most so much that a foul there is asked about, not called.
OUT_BY_ONE_MORE, FAR_OUT = 0.5, 3.0

# Beliefs this far behind the best are dropped. It has to exceed a misread.
BEAM_SPAN = 13.0
