"""What each of the page's buttons does."""

from typing import Any

from referee.api import Snapshot
from referee.entries import SpeakUp
from referee.problem import Problem
from skipbo.lessons import keep
from skipbo.names import one_a_chair, with_the_rest
from skipbo.page import parsing
from skipbo.page.decks import Decks
from skipbo.page.game_view import call_id
from skipbo.page.http.link import Link
from skipbo.page.phase import Phase
from skipbo.session.feed import CameraFeed, Feed
from skipbo.session.last_game import LastGame
from skipbo.session.session import Session
from skipbo.settings import MANNERS, PHONE, following_the_players, with_choices
from skipbo.storage import preferences, saved_games
from skipbo.storage.decks import DeckStore, deck_name
from skipbo.storage.journal import Journal

# Whoever chooses one of these before Start is still setting up, so nothing is judged until then.
SETTING_UP = {"names", "players", "stock", "stocks", "allow", "partners", "deck", "link"}
# A recording plays as it was played, so it takes only these, and choices other than the above.
WHILE_REPLAYING = {"choose", "pause", "play", "repeat", "try_voice", "dismiss", "quit"}
WHILE_REPLAYING |= {"start", "hold", "release", "hint", "needs_touch"}


class Actions:
    def __init__(
        self, session: Session, feed: Feed, phase: Phase, link: Link, decks: Decks
    ) -> None:
        self._session, self._feed, self._phase, self._link = session, feed, phase, link
        self._decks = decks

    def carry_out(self, kind: str, action: dict[str, Any], snapshot: Snapshot | None) -> None:
        session, phase = self._session, self._phase
        is_harmless = kind in WHILE_REPLAYING and (SETTING_UP - {"link"}).isdisjoint(action)
        if session.is_replaying and not is_harmless:
            raise Problem("watching_a_recording")
        match kind:
            case "choose":
                self._choose(parsing.choices_of(action))
            case "start":
                phase.start()
            case "new_game":
                self._leave_the_game()
            case "hold" | "release":
                phase.set_teaching(kind == "hold")
            case "rename":
                self._choose(parsing.choices_of({"names": action.get("names")}))
                session.rename()
            case "new_match":
                session.begin_a_match()
                phase.hold()
            case "resume":
                self._resume(saved_games.game_named(str(action.get("game"))))
            case "join":
                session.begin(parsing.join_of(action))
                phase.start()
            case "pause" | "play":
                phase.set_paused(kind == "pause")
            case "practise":
                phase.practise()
            case "end_practice":
                phase.practice = None
            case "repeat":
                chair = parsing.value_of(int, action["chair"]) if "chair" in action else None
                session.notifier.repeat(session.game.names, snapshot, chair)
            case "hint":
                session.notifier.tell_what_to_play(session.game.names, snapshot)
            case "needs_touch":
                if session.notifier.voice:
                    session.notifier.voice.awaits_a_touch = True
            case "try_voice":
                session.notifier.prompt(session.settings.language.say("voice_test"))
            case "record" | "stop_recording":
                session.recorder.turn(session.game, is_on=kind == "record")
            case "keep_deck" | "restore_deck" | "remove_deck":
                self._change_the_decks(kind, deck_name(parsing.value_of(str, action.get("name"))))
            case "speak_up":
                session.add(SpeakUp())
            case "dismiss":
                session.notifier.withdraw(str(action.get("warning")))
            case "quit":
                phase.is_quitting = True
            case _:
                correction = parsing.correction_of(kind, action)
                if kind in ("accept", "confirm") and action.get("call") != call_id(snapshot):
                    raise Problem("nothing_to_overrule")
                before = session.game.names
                session.act(correction)
                if (names := session.game.names) != before:  # A change of names was undone.
                    # A chair that is left out would keep the name that it was given.
                    self._choose({"names": one_a_chair(names, max(len(names), len(before)))})

    def _change_the_decks(self, kind: str, name: str) -> None:
        """A deck just taught is insisted on for this evening. On later ones it is recognised."""
        session, chosen = self._session, self._session.settings.deck
        wanted: str | None = name
        if kind == "keep_deck":
            keep(self._decks.take_proposed(name), session.settings.language)
        elif kind == "restore_deck":
            DeckStore().restore(name)
        else:
            DeckStore().remove(name)
            wanted = chosen if chosen and DeckStore().has(chosen) else None
        self._decks.list_again()
        if wanted == chosen:
            session.look_afresh()  # Vision has the decks in memory.
        session.change(with_choices(session.settings, {"deck": wanted}))
        if wanted in (None, name):
            self._remember({"deck": None})

    def _leave_the_game(self) -> None:
        left = self._session.game
        self._session.begin()
        self._phase.hold()
        if left.summary and left.path and left.path.exists() and not left.result:
            self._phase.offer_back(LastGame(Journal(left.path, left.summary)))

    def _resume(self, saved: Journal) -> None:
        session = self._session
        if saved.summary.is_won:
            raise Problem("game_is_over")
        session.begin(saved)
        if session.goes_on_from:
            self._feed.skip_to = session.goes_on_from
            session.look_afresh()
        self._phase.start()

    def _choose(self, choices: dict[str, Any]) -> None:
        session, feed = self._session, self._feed
        if "camera" in choices and not isinstance(feed, CameraFeed):
            raise Problem("watching_a_film")
        if choices.get("camera") == PHONE and not self._link.url:
            choices.setdefault("link", "")
        if choices.get("link") is not None:
            self._link.turn_on(choices["link"])
        elif "link" in choices:
            self._link.turn_off()
        is_another_camera = choices.get("camera") not in (None, session.settings.camera)
        if is_another_camera or (self._phase.is_setting_up and SETTING_UP.intersection(choices)):
            self._phase.hold()
        if "names" in choices:
            choices["names"] = with_the_rest(choices["names"], session.settings.names)
            old, own = session.settings.names, session.settings.by_name()
            choices = following_the_players(own, old, choices["names"], are_renamed=True) | choices
        session.change(with_choices(session.settings, choices))
        if "camera" in choices and isinstance(feed, CameraFeed):
            feed.choose(choices["camera"])
        self._remember(choices)

    def _remember(self, choices: dict[str, Any]) -> None:
        session = self._session
        try:
            preferences.remember(
                {k: v for k, v in choices.items() if not session.film or k in MANNERS}
            )
        except Problem as problem:
            session.notifier.warn("choices_lost", problem=problem)
