"""When an empty stock names a winner. Silence never does."""

from referee import rules
from referee.events import StockQuestion, Win
from referee.inference.belief import BACK, DOUBTFUL_MOVES, UNSEEN_LOOK, Belief, Laid, Role
from referee.inference.search import SeatingSearch
from referee.inference.suspicion import Weighed, likeliest_suspicion, probability
from referee.inference.transitions.rewinding import last_step, unwaived
from referee.verdicts.calls import Calls

SURE_WIN = 0.9  # a wrong one is withdrawn by the next move, so less is asked than of a call
# Time for a stock to be put back or a card taken back: if the count says that it was the last, if
# it does not, and if that card was disputed, or lies on one that was or that nobody saw.
AS_COUNTED_S, IN_DOUBT_S, DISPUTED_S = 1.0, 3.6, 8.0
LIKELY_FOUL = 0.5  # a card that was asked about with less, and then built on, only leaves a doubt
RULED_OUT = 0.001  # less than waiting alone leaves of a foul that was worth a question
ASK_AFTER_S = 8.0
GATHERED_SHARE = 0.5  # of the piles: with so many gone, the players have ended the game


class Winning:
    def __init__(self) -> None:
        self.due: Belief | None = None  # with a winner, unless something more is seen at once
        self.question: StockQuestion | None = None
        self._gone_since: float | None = None
        self._when_raised: Belief | None = None  # the stock was asked about, or counted

    def review(self, search: SeatingSearch, t: float, calls: Calls) -> Win | StockQuestion | None:
        assert search.leader
        best = search.leader.beam.best
        seat = _whose_stock_has_gone(best)
        if seat is None:
            self.due = self.question = self._gone_since = self._when_raised = None
            return None
        self._gone_since = t if self._gone_since is None else self._gone_since
        self.due = best if self._has_won(search, best, seat, calls, t) else None
        if self.due:
            is_ripe = t - self._gone_since >= _patience(best, seat, calls, t)
            return Win(best.table) if is_ripe and not search.is_busy else None
        if self._when_raised or t - self._gone_since < ASK_AFTER_S:
            return None
        self.question, self._when_raised = StockQuestion(seat), best
        return self.question

    def note_count(self, best: Belief, seat: int) -> None:
        """A person has counted that stock, so there is no need to ask about it."""
        if seat == _whose_stock_has_gone(best):
            self.question, self._when_raised = None, best

    def _has_won(
        self, search: SeatingSearch, best: Belief, seat: int, calls: Calls, t: float
    ) -> bool:
        if not best.table.winners:
            return False
        if self._when_raised and _is_gathered(self._when_raised, search):
            return True
        weighed = search.weighed()
        if _is_still_in_question(weighed, best, calls):
            return False
        # A foul too unlikely to be asked about will never be taken back, so it holds up no win.
        beliefs = [
            each
            for each in weighed
            if not (foul := each.belief.open_foul) or calls.is_pending(foul, t)
        ]
        won = probability(beliefs, lambda belief: bool(belief.table.winners))
        return won >= SURE_WIN * probability(beliefs, bool) and _is_known_for_a_stock(best, seat)


def _is_still_in_question(weighed: list[Weighed], best: Belief, calls: Calls) -> bool:
    """Of the last card. Silence settles no question, but a discard that is seen late may."""
    place, cards = _last_pile(best)
    spoken_of = {(place, laid.came_as) for laid in cards[-1:]} & calls.spoken_of.keys()
    suspicion = likeliest_suspicion(weighed, spoken_of)
    return bool(suspicion and suspicion.of_any > RULED_OUT)


def _whose_stock_has_gone(best: Belief) -> int | None:
    """The seat that has played its last card, or a card from a stock that it holds."""
    if best.table.winners and best.history:
        return best.finisher
    held = ((place, pile) for place, pile in best.piles.items() if pile.in_hand)
    return next((pile.seat for place, pile in held if not best.lifted_from(place)), None)


def _last_pile(best: Belief) -> tuple[int, tuple[Laid, ...]]:
    """The place where the last card was laid, and what lies there."""
    step = last_step(best)
    place = step.target if step else 0
    return place, best.piles[place].cards if place in best.piles else ()


def _patience(best: Belief, seat: int, calls: Calls, t: float) -> float:
    place, cards = _last_pile(best)
    is_on_unseen_cards = any(laid.look == UNSEEN_LOOK for laid in cards[-2:])
    odds = (calls.odds_of_going_back((place, laid.came_as), t) for laid in cards[-2:])
    suspected = max(odds, default=0)
    if (
        unwaived(best)
        or suspected > LIKELY_FOUL
        or (best.doubt >= DOUBTFUL_MOVES and is_on_unseen_cards)
    ):
        return DISPUTED_S
    is_counted = best.before_the_win.stock_left[seat - 1] == 1
    is_unsure = seat not in best.stock_places or best.piles[best.stock_places[seat]].unsure
    return AS_COUNTED_S if is_counted and not (is_unsure or suspected) else IN_DOUBT_S


def _is_known_for_a_stock(best: Belief, seat: int) -> bool:
    """In a game found under way, a pile that has never been turned up may be a discard pile."""
    reveals = (step.entry for step in best.steps() if isinstance(step.entry, rules.Reveal))
    return not best.is_under_way or any(reveal.seat == seat for reveal in reveals)


def _is_gathered(then: Belief, search: SeatingSearch) -> bool:
    in_play = [p for p, pile in then.piles.items() if pile.cards and pile.role is not Role.OTHER]
    latest = search.log.latest
    gone = sum(place in latest and latest[place].card in (None, BACK) for place in in_play)
    return gone > GATHERED_SHARE * len(in_play)
