"""For running commands and reading what they write."""

import json

QUIET = ("--no-page", "--no-voice")


FACES = sorted([*map(str, range(1, 13)), "wild", "back"])


def lines_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def faces_seen(skipbo, photo, *flags):
    status, out, err = skipbo("see", photo, "--json", *flags)
    assert (status, err) == (0, "")
    return sorted(str(card["card"]) for card in json.loads(out)["cards"])
