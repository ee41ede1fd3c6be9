"""Finds who is playing: seatings compete by what the whole log costs under each.

The leader follows the log as it grows. Its rivals are replayed only while they could still
overtake it, a slice at each frame.
"""

from collections.abc import Iterator, Sequence

from referee.entries import Join, Options
from referee.inference import costs
from referee.inference.belief import Belief
from referee.inference.hypothesis import Hypothesis
from referee.inference.lineup import Contender, contenders
from referee.inference.log import Corrected, Log, Seen
from referee.inference.proposals import Proposals
from referee.inference.suspicion import Weighed, weighed
from referee.overruling.overrulings import given

# Work is counted, not timed, so that a game replays exactly. A unit is one belief extended.
WORK_A_FRAME = 200
SETTLED_ENTRIES = 600  # longer than most games; keeping the log beyond it would only fill memory
RUNNERS_UP = 4  # that are never given up on. More would double the work of a game for four.
OVERTAKE = 0.3  # nats, so that two seatings that fit alike do not take turns in the record


class SeatingSearch:
    def __init__(self, options: Options, join: Join | None = None) -> None:
        self.log = Log()
        self.leader: Hypothesis | None = None
        self.led_since = 0.0
        self._options, self._proposals = options, Proposals(self.log, options, join)
        self._lead: Contender | None = None  # None beside a leader, once that is beyond doubt
        self._replays: dict[Contender, Hypothesis] = {}
        self._contest: Iterator[int] | None = None
        self._has_news = self._is_new_leader = False

    @property
    def best(self) -> Belief | None:
        return self.leader.beam.best if self.leader else None

    @property
    def is_behind(self) -> bool:
        """The leader has yet to explain something that was seen."""
        return self.leader is not None and not self.leader.is_up_to_date

    @property
    def is_busy(self) -> bool:
        """What is believed may be about to change with nothing more being seen."""
        return self.is_behind or self._has_news or self._contest is not None

    @property
    def is_at_rest(self) -> bool:
        is_replaying = any(rival.is_in_mid_entry for rival in self._replays.values())
        return not (self.is_behind or self._contest or is_replaying)

    @property
    def is_changing(self) -> bool:
        """Another seating may be about to take the lead."""
        is_lost = self.leader is not None and self.leader.surprise >= costs.LOST
        return self.is_busy and (is_lost or self._is_new_leader)

    def take_up(self, saved: Hypothesis) -> None:
        """A saved game's seating has been weighed already, so it has no rival."""
        self.leader = saved

    def see(self, entries: Sequence[Seen], t: float) -> None:
        for entry in entries:
            self.log.append(entry)
            self._has_news |= not entry.batch[0].unchanged or entry.batch[0].hand.left_holding
        work, leader = 0, self.leader
        while self.is_busy and work < WORK_A_FRAME:
            work += self._step()
        self.led_since = self.led_since if self.leader is leader else t
        self._is_new_leader &= self.is_busy
        for hypothesis in self._believed():
            hypothesis.beam.age(t)

    def catch_up(self) -> None:
        while self.is_behind:
            self._step()

    def correct(self, entry: Corrected) -> None:
        """Raises a Problem, and changes nothing, if the correction does not fit the leader."""
        assert self.leader
        if self.is_behind:
            given(self.leader.beam.beliefs, entry)  # A refusal comes first.
            self.catch_up()
        self.leader.correct(entry)
        self.log.append(entry)
        self._has_news = True

    def tell(self, place: int, is_stock: bool) -> None:
        """Before the first move, a person says whether a pile is a stock."""
        self.log.tell(place, is_stock)
        self.leader = self._lead = self._contest = None
        self._has_news = True
        while self.is_busy:
            self._step()

    def weighed(self) -> list[Weighed]:
        """Every belief that is kept, under any seating, with its probability."""
        assert self.leader
        rivals = {h: self._deficit(rival) for rival, h in self._replays.items() if h.is_up_to_date}
        behind = rivals | {self.leader: 0.0}
        return weighed(
            (belief, deficit + belief.cost - hypothesis.beam.best.cost)
            for hypothesis, deficit in behind.items()
            for belief in hypothesis.beam.beliefs
        )

    def _believed(self) -> set[Hypothesis]:
        return {h for h in (self.leader, *self._replays.values()) if h and h.is_up_to_date}

    def _step(self) -> int:
        if self.leader and self.is_behind:
            return self.leader.step()
        if self._contest is None:
            self._contest, self._has_news = self._contend(), False
        work = next(self._contest, 0)
        self._contest = self._contest if work else None
        return work

    def _contend(self) -> Iterator[int]:
        """Replays the rivals that are within reach, until one of them takes the lead."""
        if self.leader and (not self._lead or self.leader.beam.best.depth > SETTLED_ENTRIES):
            self._lead, self._replays = None, {}
            self.log.forget()
            return
        lead = self._lead
        yield from self._proposals.renew(lead.lineup if lead else None, self._is_playing())
        rivals = contenders(self._proposals.lineups)
        self._replays = {c: h for c, h in self._replays.items() if c in rivals or c == lead}
        # A leader that is no longer proposed was built on less than is now known.
        margin = -OVERTAKE if lead in rivals else OVERTAKE
        ranked = sorted(rivals - {lead}, key=lambda c: (self._deficit(c), c.lineup.name, c.oddness))
        for rank, rival in enumerate(ranked):
            replay = self._replays.get(rival)
            while not (replay and replay.is_up_to_date) and self._is_within_reach(rival, rank):
                replay = replay or rival.lineup.hypothesis(self._options, rival.is_clockwise)
                self._replays[rival] = replay
                yield 1 if replay.is_up_to_date else replay.step()
            if replay and replay.is_up_to_date and self._deficit(rival) < margin:
                self._promote(rival, replay)
                return

    def _is_playing(self) -> bool:
        leader = self.leader
        return bool(leader and leader.beam.best.history and leader.surprise < costs.STRAY_CARD)

    def _promote(self, rival: Contender, replay: Hypothesis) -> None:
        self._lead, self.leader = rival, replay
        self._has_news = self._is_new_leader = True
        for each in self._replays.values():
            each.beam.span = costs.BEAM_SPAN if each is replay else costs.NARROW_SPAN

    def _is_within_reach(self, rival: Contender, rank: int) -> bool:
        """The worse the leader has been doing, the further behind a rival may be and yet win.

        A leader can also be wrong with no surprise, as when it takes two neighbours for one
        player. So the nearest rivals have another chance once much has happened since.
        """
        if not self.leader:
            return True
        unexplained = len(self.log) - self._position(rival)
        may_gain = costs.GAIN_AN_ENTRY * unexplained * (rank < RUNNERS_UP)
        return self._deficit(rival) < costs.ESTIMATE_OUT_BY + self.leader.surprise + may_gain

    def _position(self, rival: Contender) -> int:
        replay = self._replays.get(rival)
        return replay.position if replay else rival.lineup.start.position

    def _deficit(self, rival: Contender) -> float:
        """How far behind the leader it is expected to be, once it is up to date."""
        if not (self._lead and self.leader):
            return rival.lineup.estimate() + rival.oddness - self._proposals.least
        replay, position = self._replays.get(rival), self._position(rival)
        cost = replay.cost_at(position) if replay else self.log.idle_costs[position]
        behind = cost - self.leader.cost_at(position)
        return behind + rival.outlook(position) - self._lead.outlook(position)
