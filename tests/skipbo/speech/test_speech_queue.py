"""What is said first, broken off and dropped."""

from hypothesis import given
from hypothesis import strategies as st

from skipbo.speech.speech_queue import Kind, Sentence, SpeechQueue


def queued(*kinds):
    queue = SpeechQueue()
    for kind in kinds:
        queue.put(Sentence(kind.name, kind, 0))
    return queue


def rest_of(queue, t=0):
    return [sentence.kind for sentence in iter(lambda: queue.take(t), None)]


@given(st.lists(st.sampled_from(Kind) | st.floats(0, 60)))
def test_a_foul_interrupts_anything_else_and_is_never_dropped(happenings):
    """A number is the end of a sentence, so many seconds later."""
    queue, t, owed = SpeechQueue(), 0, 0
    for happening in happenings:
        was = queue.speaking
        if isinstance(happening, Kind):
            queue.put(Sentence("", happening, t))
            owed += happening is Kind.CALL
            if was and was.kind is Kind.CALL:
                assert queue.speaking is was
            elif happening is Kind.CALL:
                assert queue.speaking is None
        else:
            sentence = queue.take(t := t + happening)
            assert bool(owed) == bool(sentence and sentence.kind is Kind.CALL)
            owed -= bool(owed)
    assert rest_of(queue, t + 1000).count(Kind.CALL) == owed


def test_a_new_turn_drops_the_moves_and_the_turn_before_it_but_no_news():
    assert rest_of(queued(Kind.TURN, Kind.MOVE, Kind.NEWS, Kind.TURN)) == [Kind.NEWS, Kind.TURN]


def test_a_question_that_has_been_answered_is_broken_off():
    queue = queued(Kind.QUESTION)
    queue.take(0)
    queue.put(Sentence("", Kind.ALL_CLEAR, 1))
    assert (queue.speaking, rest_of(queue, 1)) == (None, [Kind.ALL_CLEAR])


def test_moves_and_news_go_stale_but_a_turn_lasts_until_it_is_over():
    assert rest_of(queued(Kind.TURN, Kind.MOVE, Kind.NEWS), 60) == [Kind.TURN]
    queue = SpeechQueue()
    queue.put(Sentence("", Kind.TURN, 0, lambda: False))
    assert rest_of(queue) == []
