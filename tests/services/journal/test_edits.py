"""Any difference between two states, taken back, gives the first."""

from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from services.journal import edits

keys = st.sampled_from("abcdef")
parts = st.dictionaries(keys, st.dictionaries(keys, st.integers(0, 2), min_size=1), min_size=1, max_size=2)
projects = st.fixed_dictionaries({"id": keys}, optional={"hours": st.integers(1, 3), "parts": parts})
states = st.fixed_dictionaries(
    {
        "leads": st.lists(keys, unique=True),
        "projects": st.lists(projects, unique_by=lambda project: project["id"]),
        "conditions": st.lists(st.fixed_dictionaries({"name": st.sampled_from("ab")}), max_size=4),
    },
    optional={"level": st.integers(1, 3), "parts": parts, "order": st.fixed_dictionaries({"project": keys})},
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(states, states)
@pytest.mark.slow
def test_edits_taken_back_give_the_state_before(before, after):
    fields = deepcopy(after)
    assert edits.take_back(fields, list(edits.between(before, after))) == []
    assert sorted(map(str, fields.pop("conditions"))) == sorted(map(str, before.pop("conditions")))
    assert fields == before


def test_what_was_changed_since_is_reported_and_the_rest_is_left():
    made = list(edits.between({"level": 1, "leads": ["a"]}, {"level": 2, "leads": ["a", "b"]}))
    fields = {"level": 3, "leads": ["a", "b", "c"]}
    assert [edit.path for edit in edits.take_back(fields, made)] == [("level",)]
    assert fields == {"level": 3, "leads": ["a", "c"]}
