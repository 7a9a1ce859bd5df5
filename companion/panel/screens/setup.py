"""Starting a game: which one, and how many play. Names and rules are one step further."""

from functools import partial

from companion.engine.house_rules import HouseRule
from companion.engine.line import MAX_NAME
from companion.engine.messages import Message
from companion.engine.options import Field
from companion.panel.context import Context
from companion.panel.drawing.canvas import Canvas
from companion.panel.drawing.fonts import LARGE
from companion.panel.drawing.text import short_names
from companion.panel.screens.draft import Draft
from companion.panel.screens.house_rules import CHANGE, rule_item, toggle
from companion.panel.screens.sending import send
from companion.panel.widgets.menu import Menu, submenu
from companion.panel.widgets.number import NumberPicker
from companion.panel.widgets.ring import Item
from companion.panel.widgets.spelling import Speller
from companion.storage.archive import GameSummary
from companion.table.views import GameOffer, Lobby

_START = Message("panel.start")
_NAME_WIDTH = 80


class Games(Menu):
    """Also the first screen of a box that has no game yet, which shows its name until `read`."""

    def __init__(self, ui: Context) -> None:
        super().__init__(ui, Message("panel.which_game"), self._offers)
        self._lobby: Lobby | None = None

    async def read(self) -> None:
        self._lobby = await self.ui.table.lobby()
        playing = self.ui.view.title
        self.cursor = next((n for n, g in enumerate(self._lobby.games) if g.title == playing), 0)

    def draw(self, canvas: Canvas) -> None:
        if self._lobby:
            super().draw(canvas)
        else:
            canvas.centred("Tabletop", 2, LARGE)
            canvas.centred("Companion", 4, LARGE)

    def _offers(self) -> list[Item]:
        if not (lobby := self._lobby):
            return []
        items = [Item(game.title, partial(self._set_up, game, lobby)) for game in lobby.games]
        if self.ui.view.game:
            items.append(Item(Message("panel.rematch"), partial(send, self.ui, "rematch")))
        return items

    async def _set_up(self, offer: GameOffer, lobby: Lobby) -> None:
        ui = self.ui
        presets = await ui.table.read(lambda runner: runner.referees[offer.id].game.presets)
        draft = Draft(offer, [ui.say(f"pawn.{pawn}") for pawn in offer.pawns], presets)
        ui.open(Menu(ui, Message("panel.how_many"), _SetUp(ui, draft, lobby).counts))


async def open_games(ui: Context) -> None:
    games = Games(ui)
    await games.read()
    ui.open(games)


async def open_stored_games(ui: Context) -> None:
    def item(game: GameSummary) -> Item:
        names = short_names(game.names, 240 // len(game.names))
        standing = Message("table.at_turn", n=game.turns)
        if game.winner:
            standing = Message("table.won_by", name=names[game.winner - 1])
        return Item(
            Message("panel.stored_game", number=game.number, game=game.title),
            partial(send, ui, f"resume {game.number}"),
            help=Message("panel.stored_about", names=tuple(names), standing=standing),
            does=Message("panel.play_on"),
        )

    items = [item(game) for game in (await ui.table.lobby()).stored]
    ui.open(Menu(ui, Message("panel.stored_games"), lambda: items, min(1, len(items) - 1)))


class _SetUp:
    def __init__(self, ui: Context, draft: Draft, lobby: Lobby) -> None:
        self._ui = ui
        self._draft = draft
        self._offer = draft.offer
        self._recent = [name for name in lobby.recent_names if name not in draft.pawns]

    def counts(self) -> list[Item]:
        def item(count: int) -> Item:
            about = [Message("panel.list", all=tuple(self._draft.pawns[:count]))]
            for rule in self._rules("counts"):
                if value := self._draft.value(rule):
                    about.append(
                        Message("panel.advice", key=rule.label, advice=rule.value_label(value))
                    )
            text = Message.written("\n".join(map(self._ui.say, about)))
            start = partial(self._start, count)
            return Item(Message("panel.players", n=count), start, help=text, does=_START)

        counts = range(self._offer.low, self._offer.high + 1)
        return [*map(item, counts), submenu(self._ui, Message("panel.details"), self._details)]

    async def _start(self, players: int) -> None:
        self._draft.players = players
        await send(self._ui, self._draft.command())

    def _details(self) -> list[Item]:
        ui, draft = self._ui, self._draft
        players = Message.written(str(draft.players))
        items = [
            Item(_START, partial(self._start, draft.players), does=_START),
            Item(Message("panel.player_count"), self._ask_how_many, value=players, does=CHANGE),
        ]
        for seat, name in enumerate(short_names(draft.names, _NAME_WIDTH), 1):
            pawn = draft.pawns[seat - 1]
            value = None if name == pawn else Message.written(pawn)
            rename = partial(self._ask_for_name, seat)
            items.append(
                Item(Message.written(name), rename, "pawn", None, value, Message("panel.name"))
            )
        items += map(self._rule, self._rules("counts"))
        items.append(submenu(ui, Message("panel.rules"), self._house_rules))
        for rule in self._rules("packs") if self._offer.packs else ():
            items.append(submenu(ui, rule.label, partial(self._packs, rule)))
        for rule in self._rules("seats"):
            items.append(submenu(ui, rule.label, partial(self._bots, rule), "bot"))
        return items

    def _ask_how_many(self) -> None:
        def done(count: int) -> None:
            self._draft.players = count
            self._ui.close(picker)

        field = Field(
            "number", Message("panel.player_count"), (), self._offer.low, self._offer.high
        )
        picker = NumberPicker(self._ui, self._offer.title, field, self._draft.players, done)
        self._ui.open(picker)

    def _ask_for_name(self, seat: int) -> None:
        ui, pawn = self._ui, self._draft.pawns[seat - 1]

        def done(name: str) -> None:
            self._draft.rename(seat, name)
            ui.close(menu)

        taken = {name.casefold() for name in self._draft.names}
        free = [name for name in self._recent if name.casefold() not in taken]
        shown = short_names(free, _NAME_WIDTH)
        items = [
            *(Item(Message.written(s), partial(done, n)) for n, s in zip(free, shown, strict=True)),
            Item(Message("panel.spell"), lambda: ui.open(Speller(ui, MAX_NAME, done))),
            Item(Message.written(pawn), partial(done, pawn), "pawn"),
        ]
        menu = Menu(ui, Message("panel.who_is", pawn=pawn), lambda: items)
        ui.open(menu)

    def _house_rules(self) -> list[Item]:
        draft = self._draft
        presets = [
            toggle(label, name in draft.presets, partial(draft.flip_preset, name))
            for name, label in self._offer.presets.items()
        ]
        return presets + [self._rule(rule) for rule in self._rules("number", "choice")]

    def _packs(self, rule: HouseRule) -> list[Item]:
        return [self._member(rule, name, title) for name, title in self._offer.packs.items()]

    def _bots(self, rule: HouseRule) -> list[Item]:
        names = enumerate(short_names(self._draft.names, _NAME_WIDTH), 1)
        return [self._member(rule, seat, Message("panel.bot", name=name)) for seat, name in names]

    def _member(self, rule: HouseRule, member: int | str, label: Message) -> Item:
        return toggle(label, self._draft.has(rule, member), partial(self._draft.flip, rule, member))

    def _rule(self, rule: HouseRule) -> Item:
        change = partial(self._draft.choose, rule.key)
        return rule_item(self._ui, rule, self._draft.value(rule), change)

    def _rules(self, *kinds: str) -> list[HouseRule]:
        return [rule for rule in self._offer.house_rules if rule.kind in kinds]
