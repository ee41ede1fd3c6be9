"""What the page shows around the game: the camera, the choices, the link and any warnings."""

import sys
from urllib.parse import urlsplit

from referee import rules
from referee.record.codec import MAX_STOCK
from skipbo.language import Language
from skipbo.names import MAX_NAME_LENGTH
from skipbo.page import history
from skipbo.page.game_view import Json
from skipbo.page.http.link import Link
from skipbo.page.phase import Phase
from skipbo.session.feed import CameraFeed, Feed
from skipbo.session.session import Session
from skipbo.settings import PHONE, Settings
from skipbo.speech import engine
from skipbo.storage import decks
from vision.capture.sources import Frame, camera_number

FIREWALLS = {"win32": "firewall_windows", "darwin": "firewall_macos"}

SOUND_CHOICES = ("talk", "muted", "voice", "speed", "volume")
HELP_CHOICES = ("beginners", "tips", "read_to", "draw_reminder")
CHOICES_SHOWN = (*SOUND_CHOICES, *HELP_CHOICES, "names", "deck", "points")
LIMITS = {
    "usual_stocks": {
        players: rules.usual_stock(players)
        for players in range(rules.MIN_PLAYERS, rules.MAX_PLAYERS + 1)
    },
    "stock": MAX_STOCK,
    "fouls": list(rules.Code),
    "speeds": (engine.SLOWEST, engine.FASTEST),
    "volumes": (engine.SOFTEST, engine.LOUDEST),
    "name": MAX_NAME_LENGTH,
    "deck_name": decks.MAX_NAME_LENGTH,
}


def phase_view(phase: Phase, session: Session) -> Json:
    return {
        "setting_up": phase.is_setting_up,
        "held": phase.is_held,
        "paused": session.is_paused and not phase.is_held,
        "practice": phase.practice and phase.practice.view(),
        "ended": phase.has_ended,
        "quitting": phase.is_quitting,
        "offer": phase.offer and history.summary(phase.offer.journal, session.settings.language),
    }


def status_view(session: Session, feed: Feed, frame: Frame, link: Link) -> Json:
    settings, path = session.settings, session.game.path
    fault = feed.problem and feed.problem.key
    is_gone = fault == "camera_gone"  # Its number may be another's now.
    trouble = _trouble(settings, feed, link) if frame.image is None else None
    # Once it has filmed, or has a game to film, a phone comes back by itself.
    was_set_up = isinstance(feed, CameraFeed) and (
        feed.phone.has_filmed or session.game.is_under_way
    )
    awaits_phone = bool(trouble and settings.camera == PHONE and link.url and was_set_up)
    return {
        "language": settings.language.code,
        "limits": LIMITS,
        "film": session.film is not None,
        "picture": None if frame.image is None else frame.image.shape[1::-1],
        "flips": session.flips,
        "recording": session.recorder.is_on,
        "trouble": settings.language.say("phone_dropped_out") if awaits_phone else trouble,
        "awaits_phone": awaits_phone,
        "no_camera": fault in ("no_webcam", "camera_missing", "camera_gone"),
        "speaks": session.notifier.voice is not None,
        "warnings": {
            key: settings.language.explain(problem)
            for key, problem in session.notifier.warnings.copy().items()
            if key != "camera_lost"
        },
        "choices": vars(settings.game)
        | {key: getattr(settings, key) for key in CHOICES_SHOWN}
        | {"camera": None if is_gone else _camera_shown(settings.camera)},
        "link": _link_view(link, settings.language),
        "current": path and path.stem,
    }


def _link_view(link: Link, language: Language) -> Json:
    advice = None
    if link.url and link.seems_blocked:
        key, port = FIREWALLS.get(sys.platform, "firewall_linux"), urlsplit(link.url).port
        advice = f"{language.say('no_phone_yet')} {language.say(key, port=port)}"
    return {"url": link.url, "address": link.address, "addresses": link.addresses, "advice": advice}


def _trouble(settings: Settings, feed: Feed, link: Link) -> str:
    if feed.problem:
        return settings.language.explain(feed.problem)
    if settings.camera == PHONE:
        return settings.language.say("waiting_for_phone" if link.url else "phone_needs_link")
    return settings.language.say("camera_lost" if feed.source else "opening_camera")


def _camera_shown(camera: str | None) -> str | None:
    """A stream's address may hold its password."""
    if camera is None or camera == PHONE:
        return camera
    number = camera_number(camera)
    return "stream" if number is None else str(number)
