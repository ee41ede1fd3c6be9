"""A fresh look at one picture while the camera is being placed: the doctor's advice, and seats."""

from calibration import placement
from models.spec import Array
from referee.api import Options, Referee, Role
from skipbo.page.game_view import Json, corners_value
from skipbo.settings import Settings
from skipbo.storage.decks import decks_to_use
from vision.pipeline import Pipeline
from vision.view.frame import flipped

# The picture is shown again and again, as if the table had lain still for so long.
LOOKS_S = (0.0, 0.2, 0.4, 0.6, 1.5)


def preview(
    image: Array, flips: tuple[bool, bool], slowness: placement.Advice | None, settings: Settings
) -> Json:
    """`flips` are those known so far. The answer's are those that its outlines assume."""
    image = flipped(image, flips)
    pipeline = Pipeline(decks_to_use(settings.deck)[0], insist=settings.deck is not None)
    referee = Referee(Options(settings.game.players))
    for t in LOOKS_S:
        referee.observe(pipeline.observe(t, image))
        if pipeline.scan is None:
            break
    advice = list(placement.camera_advice(image.shape[1::-1], slowness)) if settings.camera else []
    if cards := pipeline.cards_in_view():
        advice += placement.view_advice(placement.measure(image, cards))
    else:
        advice.append(("lay_some_cards", {}))
    snapshot = referee.snapshot()
    piles = snapshot.piles.items() if snapshot else {}.items()
    chairs = {
        place: snapshot.chairs[pile.seat - 1]
        for place, pile in piles
        if snapshot and pile.role is Role.STOCK
    }
    return {
        "good": not advice,
        "advice": [
            settings.language.say(key, **each) for key, each in advice or [("all_well", {})]
        ],
        "flips": [known != found for known, found in zip(flips, pipeline.flips, strict=True)],
        "cards": [
            {"corners": corners_value(corners), "chair": chairs.get(place)}
            for place, corners in pipeline.outlines().items()
        ],
    }
