"""What the networks that compare pictures learn from."""

from typing import NamedTuple

from models.spec import Array

# What each change to a pile is, played backwards. Nobody tucks a card in often enough to learn it.
BACKWARDS = {
    "untouched": "untouched",
    "nudged": "nudged",
    "one_added": "top_removed",
    "top_removed": "one_added",
    "several_added": "several_removed",
    "several_removed": "several_added",
}


class Example(NamedTuple):
    pictures: Array
    label: int
    # Where the things lie that decide the label, from 0 to 255. They are learnt too, which teaches
    # far quicker than one label a picture does.
    masks: Array
