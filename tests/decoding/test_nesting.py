from hypothesis import given
from hypothesis import strategies as st

from bioee.decoding import nesting
from bioee.decoding.nesting import MAX_DEPTH, MAX_EVENTS_PER_TRIGGER, Frame, Nested


def nest(frames, is_trigger):
    return nesting.nest(frames, is_trigger, [0] * len(is_trigger))


def frame(score, *arguments):
    return Frame(score, 0.0, 0.0, [(mention, 1) for mention in arguments])


def depth(event):
    return 1 + max((depth(f) for f in event.fillers if isinstance(f, Nested)), default=0)


def test_a_frame_over_a_trigger_becomes_one_event_for_each_of_its_events():
    events = nest(
        {3: [frame(0.8, 2)], 2: [frame(0.81, 0), frame(0.25, 1)]}, [False, False, True, True]
    )
    assert [(e.score, e.fillers[0].fillers) for e in events[3]] == [(0.72, (0,)), (0.25, (1,))]


def test_a_less_likely_frame_that_only_adds_or_omits_arguments_is_left_out():
    frames = [frame(0.9, 0, 1), frame(0.8, 0), frame(0.7, 0, 2), frame(0.6, 0, 1, 2)]
    events = nest({3: frames}, [False, False, False, True])[3]
    assert [event.fillers for event in events] == [(0, 1), (0, 2)]


def test_an_event_whose_argument_has_no_event_is_left_out():
    assert nest({0: [frame(0.9, 1)]}, [True, True])[0] == []


def test_a_chain_is_cut_at_the_depth_limit():
    frames = {n: [frame(0.9, n + 1), frame(0.9)] for n in range(400)}
    events = [event for found in nest(frames, [True] * 401).values() for event in found]
    assert max(map(depth, events)) == MAX_DEPTH


def test_combinations_are_bounded_by_score():
    many = [frame(n / 100, 3) for n in range(1, 100)]
    events = nest({0: [frame(1.0, 1, 2)], 1: many, 2: many}, [True, True, True, False])[0]
    assert len(events) == MAX_EVENTS_PER_TRIGGER
    assert max(event.score for event in events) == 0.985
    assert min(event.score for event in events) > 0.55


@given(
    st.dictionaries(
        st.integers(0, 4),
        st.lists(st.tuples(st.floats(0, 1), st.lists(st.integers(0, 6), max_size=2)), max_size=3),
    )
)
def test_any_frames_give_a_whole_graph_without_cycles(drawn):
    frames = {t: [frame(score, *mentions) for score, mentions in fs] for t, fs in drawn.items()}
    events = [event for found in nest(frames, [True] * 5 + [False] * 2).values() for event in found]
    listed = set(map(id, events))
    for event in events:
        inner = [filler for filler in event.fillers if isinstance(filler, Nested)]
        assert all(id(other) in listed and event.score <= other.score for other in inner)
        assert depth(event) <= 5
