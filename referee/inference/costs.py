"""How rare each thing is at a family table, in nats: 2.3 more is ten times rarer.

These are priors, set by judgement, and only differences matter. What a visit looked like is weighed
in likelihood.py, and each player's own ways in habits.py. None of them says when to speak.
"""

# Who is playing
PLAYER = -1.2  # a pile that lies alone, where a stock would, is more often one than not
TURNED_UP = -4.0  # a face where a back lay: hardly anything but a stock does that
STOCK_UNSEEN = 0.7  # it lies face down; and for each draw or play that came before it, or onto it
ODD_STOCK = 3.0  # for each of: at the picture's edge, brought face up, in play, or by another arm
CROSSWISE = 6.0  # it lies as the building piles do, in line with them
IN_A_ROW = 4.5  # with another stock, where that player's discards or hand of cards would lie
NO_ROOM = 8.0  # right beside the draw pile or another stock, or too small to be a card
OTHER_WAY_ROUND = 2.0  # stocks lie at the players' left, or play goes against the clock
UNDER_WAY, FOUND_IN_PLAY = 8.0, 1.0  # the game began before the camera did; then for each pile
UNUSUAL_SEATING = 2.5  # by their arm, the player does not sit behind the row
BEFORE_THE_GAME = 5.0  # a face that is no part of it: dearer than a move, so no game is skipped
CONTRADICTED = 30.0  # a person has said otherwise

# Where a new pile lies
USUAL_SPOT = 2.8  # a pile lies somewhere within 16 square card widths, so that much is free
BY_POSITION = 1.4  # times the network's figure, which learnt from looser tables than most are
PARTLY_ON = 4.0  # a card that all but misses its pile; less, the more of it is on
MISPLACED = 9.0  # at most, so that use can always show a building pile for what it is
PER_WIDTH_ASIDE, PER_WIDTH_ASTRAY = 0.35, 2.0  # of a draw pile; of a pile out of its row
WRONG_SIDE = 1.2  # of the stock, for a pile found in play: either end of a row could be a stock
STRAY_CARD = 11.0  # a face that is no move, where piles go
STRAY_LAID = 14.0  # there, one plain number that a hand was seen to bring
STRAY_APART = 6.0  # before play: the box, print on the cloth, a card of the last game
STRAY_BEHIND = 6.0  # a row, where a few lay their hand: well above a first discard there
CARD_BY_CARD = 1.1  # on top of that: one such hand in three is spread out, and not laid as a fan
STRAY_AT_EDGE = 2.0  # most likely held in a hand
KNOWN_STRAY = 1.0  # on or beside another, as in a hand laid face up
BACK_UNDER_A_STRAY = 4.0  # a number that is lifted off a back was nearly always a stock's
OTHER_USE_NOW = 2.0  # for a place that has had a pile before
SPARE_BACK = 1.0  # it reads as a face, and no back ever lay there
ROLE_MISTAKEN = 8.0  # a pile of one card is not what it was taken for; half for one found in play

# Moves
EXPECTED = (
    0.5  # hardly anything else fits: a card lifted, a finished pile set aside, a place reused
)
FROM_HAND = 1.0  # about one move in three is the likeliest alternative
DISCARD = 1.0  # on top of the source: any of thirteen cards will do, so each is less expected
FROM_HAND_WHILE_HOLDING = 5.0  # a card lifted from a pile is nearly always laid next
KEPT = 1.5  # on top of that: it has joined the hand of cards, and is still there as the turn ends
NOT_FROM_LAST_STOP = 2.0  # the hand came straight from a pile, yet with a card from elsewhere
FROM_TOUCHED_PILE = 1.5  # out of sight since fingertips stopped on it
FROM_HIDDEN_PILE = 4.0  # out of sight under a passing arm
ANY_CARD = 2.5  # that a card which could be any of thirteen is this one
PUT_BACK = 1.5  # a look underneath, a stock picked up to be counted, or a change of mind
LOOKED_UNDER = 4.5  # a building pile's top card is lifted, mostly to see what a wild stands for
COVERED = 8.0  # for a while, by a card that fell face down or a hand that was put down
LIFTED_AGAIN = 3.0  # a card just discarded, but to take it back: its player knows what it covers
SECOND_LIFT = 2.5  # most players move one card at a time
HELD_LONG = 3.0  # a card is carried across the table in under two seconds
FOUL = 5.0  # one move in a hundred and fifty is any given foul, for a player not yet known
BY_SLIPS = 0.5  # of what a player's habits say of their miscounting, which holds for other fouls
ONE_MORE_CARD = -0.7  # between one's discard and the next draw: the commonest move out of turn
STARTED_EARLY = -1.0  # whoever has just drawn ahead may well think that it is their turn
FAR_OUT = 2.0  # each wrong number that is more than one out: most slips are near misses
ON_THE_WRONG_PILE = 5.0  # a stock or the draw pile: other games have their discards there
PULLED = 3.0  # the part of a foul that is paid when a covered discard is drawn out
TAKEN_BACK = 3.5  # a legal card
PUT_HOME = 2.5  # a card that was taken back goes to a pile that it was not seen to leave
PUT_DOWN = 5.0  # a wrong card is slid off its pile, and left on the table for now
LAID_BY = 2.5  # a card off a building pile, while somebody looks at what it covered
SECOND_FOUL = 3.5  # out of turn, and wrong even in turn
PLAY_ON = 2.6  # after a foul: most are mended
LET_STAND = 0.4  # on top of any further move: the card is never taken back
EITHER_WAY = 0.7  # a wrong number that stands is counted as itself, or as the number due
NOT_COUNTED = 1.5  # or the right card is simply laid on top of it
EXCUSED = 2.0  # a person says that a card was fine, though it really is a foul
HASTY, HASTY_S = 1.2, 4.0  # three times in ten, a further move is made so soon after a foul
LEFT_LONG, LEFT_LONG_S = 2.0, 14.0  # by then a wrong card has nearly always been taken back
JUMP_LEFT = 2.0  # on top of that: whoever builds on a jump has mostly seen what is under it
LAPSE = 2.0  # a stock left face down or unplayed, a finished pile left, a draw missed or early
NO_DRAW = 2.5  # a turn begins with none seen: forgotten, or missed by the camera
STILL_AWAY = 1.0  # a player who has left the table is passed over once more
LET_PASS = 3.2  # a foul that this table allows is still rarer than a move by the rules
HANDED_OVER = 2.0  # another arm lays a card from the mover's own piles, which needs no habit
ONE_KEPT = 0.7  # a 1 is mostly played once it is drawn, so fewer hands hold one than any other
RUN_THROWN = 1.5  # it would scatter, so whoever tosses single cards carries a run to its pile
GATHERED = 1.0  # a run has cards from the stock or the discards in it
GATHERED_IN_PASSING = 8.0  # its top card comes straight from a pile, to join the rest on the way
MISCOUNTED_HAND = 4.6  # a run of more cards than the hand can hold: some move had another source

# Piles handled between moves
NUDGED = 3.5  # dearer than a card of the same value laid on top
MEDDLING = 2.0  # few straighten another player's pile
SLID = 1.0  # on top of a nudge, for a quarter of a card or more
CREPT = 2.0  # no fingertips were seen, so anything else is dearer still
PILE_MOVED = 4.0  # whole, which happens once or twice a game
AMONG_DISCARDS = 2.0  # at most, on top of that: a stock is kept apart from where those go
STOCK_SHORTER_THAN_SAID = 2.0  # families often deal fewer than the rules say
UNEVEN_DEAL = 2.5  # on top of that: a child may be dealt fewer than the others, with nothing said
TINY_DEAL = 2.5  # and on top of that: a stock of one or two cards makes hardly a game
ONE_PLAY_MISSED = 1.4  # by a count that is known to be in doubt: one time in four
STOCK_LONGER_THAN_SAID = 3.7
STOCK_PICKED_UP = 3.0  # whole: to count it, or to keep it in the hand
KEPT_APART = 1.0  # backs lie beside a stock that has never shown one: they are the rest of it
PICKED_UP_AGAIN = 1.0  # by a player who has played from it like that before
DEALT_OFF_AT_ONCE = 2.0  # the hand that picks a whole stock up goes straight on to lay its top card
REST_UNSEEN = 2.0  # and is then seen to leave empty, as one with cards is once in seven times
REST_IMAGINED = 3.0  # an empty hand is seen to leave with a card once in twenty times
LAST_CARD_HELD = 2.3  # whoever lifts their last card seldom waits to lay it

# What the camera can miss
BETWEEN_LOOKS = 2.0  # a step that usually shows: the back of a stock, or a pile without its card
NEVER_LEFT = 4.0  # what had gone from a pile is back, and under a new card, at one look
UNSEEN_PLAY = 2.5  # the hand came as many times as there are new cards
WILD_UNSEEN = 0.8  # a card that nobody saw is more often the number due
UNSEEN_IMPLAUSIBLY = 7.0  # on top of that: it came once, and had no time to come again
UNSEEN_DISCARD = 9.5  # only a twin laid exactly on its twin goes unseen
UNSEEN_DISCARD_THEN_DRAW = 7.1  # the next player has drawn, as if they had seen one
TURN_IN_DOUBT = 3.0  # just after a restatement, or in the first round, the turn may be anyone's
NO_TOUCH = 3.0  # fingertips are missed at one move in twenty
SQUARED_BY_CHANCE = 2.5  # at most: whatever the picture, a second card may hide a first
MORE_EDGES = 0.9  # for each further card of a run, which is one more that might show
TOO_SOON = 4.0  # a second card on one pile, sooner than a hand could bring it

# What the camera can get wrong
MISREAD = 11.0  # a sure reading that is wrong, for each of twelve other faces; or the wrong arm
MISREAD_AT_REST = 6.0  # the card that a hand lifted proves another where it lands
MISREAD_IN_FLIGHT = 2.5  # a blurred card in the fingers that reads surely, and wrongly
OTHER_ARM = 5.0  # an arm that would cost this much as a player's is somebody else's
SIX_FOR_NINE = 6.0  # only a small mark tells them apart, and each deck has its own
FIVE_FOR_NINE = 8.0  # a blur closes a 5 into a 6 with no mark
MISTAKEN_LOOK = 9.0  # a wild for a back, a card for the last one or for bare table
SAME_POSE_BY_CHANCE = 4.5  # a new card lands within a hundredth of a width of an old one
LOWER_CARD_SHIFTED = 2.5  # an uncovered card usually lies as it did

# Taking a pile as it shows, when nothing explains it
RESTATE = 13.0  # dearer than any one fault, or any foul that is let stand
RESTATE_UNSEEN = 7.0  # what was wrong was out of sight: in a blind spell, or under a top card
RESTATE_AFTER_A_GAP = 10.0  # the pile was out of sight, but only for a move or two
WILD_COUNTED_TWICE = 5.0  # two in a row were one that was nudged, or one that was taken back
RESTATE_UNDER_A_WILD = 7.5  # by one number: no face has borne the count out
CORRECTED = 3.0  # by a person, against an account that already agrees with them
RESTATE_UNSURE = 4.0  # it was known to be a guess
OUT_BY_ONE_MORE, MOST_OUT_BY = 0.5, 3.0  # on top of that, for how far out the guess was

# Searching
# Beliefs this far behind the best are dropped: under the leading seating, and under a rival.
BEAM_SPAN, NARROW_SPAN = 10.0, 6.5
ESTIMATE_OUT_BY = 4.5  # what a seating is expected to cost, from what it does once replayed
GAIN_AN_ENTRY = 0.1  # on the leader, by a better seating: a move or two in a round
USUAL_CHANGE = 3.5  # what a changed pile costs in ordinary play; more than this adds to surprise
LOST = 30.0  # so much surprise is more than any few fouls and faults in a row
