"""For storing files in the home folder, and spoiling them."""

from skipbo.storage.home import home

ODD_VALUES = [None, True, -1, 0, 7, 1e308, "", "x", "\ud800", [], [0, 0], [[]], {}, float("nan")]


def stored(name, data):
    (home() / name).parent.mkdir(parents=True, exist_ok=True)
    (home() / name).write_bytes(data)
    return home() / name


def spoilt(value, rng):
    """The same JSON with one value somewhere in it replaced."""
    if not value or not isinstance(value, dict | list) or rng.random() < 0.1:
        return rng.choice(ODD_VALUES)
    copy = value.copy()
    key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    copy[key] = spoilt(copy[key], rng)
    return copy
