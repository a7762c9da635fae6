"""An edit turns the part that a page has into the new one."""

from hypothesis import given
from hypothesis import strategies as st

from gloam.web.edits import edit_of
from tests.web.harness import edited

FEW = st.integers(0, 3)
MEMBERS = [
    FEW,
    st.lists(FEW, max_size=2),
    st.fixed_dictionaries({"at": st.lists(FEW, min_size=2, max_size=2), "open": st.booleans()}),
]


@given(st.sampled_from(MEMBERS).flatmap(lambda each: st.tuples(*[st.lists(each, min_size=14)] * 2)))
def test_any_list_becomes_any_other(lists):
    old, new = ({"x": 1, "columns": each} for each in lists)
    assert edited(old, edit_of(old, new) or {"to": new}) == new


def test_only_what_is_new_is_sent():
    old = [[x, 1] for x in range(20)]
    assert edit_of(old, [*old[2:9], [9, 2], *old[10:]]) == {
        "pieces": [{"keep": [2, 9]}, {"add": [[9, 2]]}, {"keep": [10, 20]}]
    }
