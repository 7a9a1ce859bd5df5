"""What a panel does when the table changes: which screen, which sound, and which guard."""

from collections.abc import Sequence

from companion.engine.events import Event
from companion.engine.messages import Message
from companion.panel.context import Context, Screen
from companion.panel.screens.home import Home
from companion.panel.screens.rescue import Rescue
from companion.panel.screens.resumed import Resumed
from companion.panel.screens.setup import Games
from companion.panel.screens.winner import Winner
from companion.panel.timing import (
    AFTER_A_ROLL,
    AFTER_ANOTHER_SURFACE,
    CHEER_FRAME_SECONDS,
    CHEER_FRAMES,
    TUMBLE_FRAME_SECONDS,
    TUMBLE_FRAMES,
)
from companion.panel.widgets.notice import Notice
from companion.presenting import sounds
from companion.table.records import BOT
from companion.table.views import Change, TableView


class Follower:
    """Keeps one panel's screens in step with the table."""

    def __init__(self, ui: Context) -> None:
        self._ui = ui
        self._seen = ui.table.view()
        self._warned: tuple[Message, ...] = ()

    def game_screen(self, resumed: bool = False) -> Screen:
        ui = self._ui
        if ui.view.game is None:
            games = Games(ui)
            ui.in_background(games.read())
            return games
        if ui.game.winner:
            return Winner(ui)
        # A pad that is plugged in joins a game that is going on, with nothing to check.
        if resumed and not ui.portable:
            return Resumed(ui)
        before = next(iter(ui.stack), None)
        return Home(ui, before if isinstance(before, Home) else None)

    def show_new_warnings(self) -> None:
        ui = self._ui
        for warning in reversed(ui.view.warnings):
            if warning not in self._warned:
                ui.open(Notice(ui, Message("panel.warning"), warning))
        self._warned = ui.view.warnings

    def follow(self, change: Change, pressed_at: float | None) -> None:
        """`pressed_at` is the time of the press that is being handled, if one is."""
        ui, before = self._ui, self._seen
        self._seen = view = ui.table.view()
        own = pressed_at is not None and change.caller.via == ui.via
        watched = ui.stack[-1]
        self._renew_screens(before, view, change.events)
        self.show_new_warnings()
        kinds = {event.kind for event in change.events}
        # Bots move all the time, which must not keep a person from using the menus.
        at_risk = own or len(ui.stack) == 1 or (watched.guarded and change.caller.via != BOT)
        if "win" in kinds and at_risk:
            # Whoever presses on without looking must not start a rematch.
            ui.guard.hold(CHEER_FRAMES * CHEER_FRAME_SECONDS)
        elif "roll" in kinds and at_risk:
            ui.guard.hold(AFTER_A_ROLL)
        elif not own and at_risk and _prompt(before) != _prompt(view):
            ui.guard.hold(AFTER_ANOTHER_SURFACE)
        self._perform(change.events, ui.clock.time() - pressed_at if own and pressed_at else 0)

    def follow_phones(self) -> None:
        """A seat that a phone takes is no longer shown here."""
        ui = self._ui
        if ui.seat is not None and ui.on_a_phone(ui.seat):
            ui.seat = None
            ui.go_home()
            ui.stack[0] = self.game_screen()
        elif isinstance(ui.stack[0], Home):
            ui.stack[0] = self.game_screen()
        self._close_outdated()

    def _renew_screens(self, before: TableView, view: TableView, events: Sequence[Event]) -> None:
        ui = self._ui
        another_game = view.number != before.number
        if another_game and _names(view) != _names(before):
            ui.seat = None
        if another_game:
            ui.go_home()
        resumed = any(event.text.key == "event.resume" for event in events)
        try:
            ui.stack[0] = self.game_screen(resumed)
        except Exception:
            # The old screen would go on offering the old prompt.
            ui.stack[0] = Rescue(ui)
            raise
        self._close_outdated()

    def _close_outdated(self) -> None:
        ui = self._ui
        for screen in ui.stack[1:]:
            if screen in ui.stack and screen.outdated():
                ui.close(screen)

    def _perform(self, events: Sequence[Event], late: float) -> None:
        """A slow save shortens the tumble, so that the final face comes no later."""
        ui, tune = self._ui, sounds.for_events(events)
        roll = ui.view.game.roll if ui.view.game else None
        if any(event.kind == "win" for event in events):
            ui.animation.run(CHEER_FRAMES, CHEER_FRAME_SECONDS)
        elif roll and not roll.real and any(event.roll == roll for event in events):
            frames = max(TUMBLE_FRAMES - round(late / TUMBLE_FRAME_SECONDS), 0)
            ui.animation.run(frames, TUMBLE_FRAME_SECONDS)
            tune = sounds.rattle(frames, TUMBLE_FRAME_SECONDS) + tune
        else:
            ui.animation.run(0, 0)
        ui.sound(tune)


def _names(view: TableView) -> list[str]:
    return [player.name for player in view.game.players] if view.game else []


def _prompt(view: TableView) -> object:
    """Whatever decides what blue and red would do."""
    if not (game := view.game):
        return None
    commands = [option.command for option in game.options if not option.aside]
    return view.number, game.serial, game.prompt, game.actor, commands
