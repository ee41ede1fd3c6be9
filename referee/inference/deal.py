"""Tells a fresh deal from a table that is being cleared, by what its best seating would cost."""

from collections import deque
from collections.abc import Mapping

from referee.inference import costs
from referee.inference.belief import BACK
from referee.inference.evidence_queue import EvidenceQueue
from referee.inference.log import Log, Seen
from referee.inference.opening import Opening, Options
from referee.inference.proposals import Proposals
from referee.observation import Observation, Sighting, Top
from referee.rules import MAX_PILES


def is_a_deal(tops: Mapping[int, Top], players: int) -> bool:
    """So many stocks lie face up, with little beside them: the box, or the first round's piles."""
    faces = sum(top.face != BACK and not top.at_edge for top in tops.values())
    if not players <= faces <= 2 * players + MAX_PILES:
        return False
    log, seen = Log(), Observation(0.0, tuple(Sighting(*each) for each in tops.items()))
    for batch in EvidenceQueue().sort(seen):
        log.append(Seen(seen.t, batch))
    proposals = Proposals(log, Options(players), None)
    deque(proposals.renew(None, is_trusted=False), maxlen=0)
    best = min(proposals.openings, key=Opening.estimate, default=None)
    is_turned_up = best is not None and all(stock.is_face_up for stock in best.stocks)
    return is_turned_up and proposals.least < costs.UNDER_WAY + costs.NO_ROOM
