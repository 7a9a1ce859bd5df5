"""The cards and tiles of one game, and what can be wrong with a pack of them."""

from collections.abc import Collection, Iterator
from typing import get_args

import msgspec

from companion.engine.line import nearest
from companion.engine.messages import Message
from companion.engine.packs import Pack, PackSet, Problem
from companion.engine.schema import Path, faults, problem, sound_parts
from companion.games.zombies import other_item
from companion.games.zombies.content import Breed, Card, Content, Effect, Guts, Lasting, Tile
from companion.games.zombies.other_item import OTHER_ITEM
from companion.games.zombies.town.shapes import shape_fault

MOST_CARDS = 1000
MOST_TILES = 200
_NEEDS_AMOUNT = ("gain", "fight-bonus", "move-bonus")
_NEEDS_COUNT = ("push", "move-zombies", "place-zombies")


class ZombiesPacks(PackSet):
    """The cards, tiles and breeds of one game, by their ids."""

    def __init__(self, packs: tuple[Pack, ...]) -> None:
        super().__init__(packs)
        self.cards = other_item.Cards()
        self.tiles: dict[str, Tile] = {}
        self.breeds: dict[str, Breed] = {}
        self.guts: Guts | None = None
        for pack in packs:
            content = msgspec.convert(pack.content, Content)
            self.cards.update(content.cards)
            if self.cards:
                # It is in no pack, so that games stored with older packs have it too.
                self.cards.setdefault(OTHER_ITEM, other_item.CARD)
            self.tiles |= content.tiles
            self.breeds |= content.breeds
            self.guts = content.guts or self.guts

    def is_unknown_item(self, card: str) -> bool:
        return self.cards[card].title == OTHER_ITEM

    def title(self, card: str) -> Message:
        if self.is_unknown_item(card):
            return other_item.title(card)
        return Message.written(self.cards[card].title)

    def card_titles(self) -> dict[str, Message]:
        return {card: self.title(card) for card in self.cards}

    def short_title(self, card: str) -> Message:
        if self.is_unknown_item(card):
            return Message("zombies.other_item.short")
        return Message.written(self.cards[card].short or self.cards[card].title)

    def help(self, card: str) -> Message:
        if self.is_unknown_item(card):
            return Message("zombies.other_item.help")
        return Message.written(self.cards[card].help or self.cards[card].title)

    def tile_title(self, tile: str) -> Message:
        return Message.written(self.tiles[tile].title if tile in self.tiles else tile)

    def deck(self) -> list[str]:
        return [name for name, card in self.cards.items() for _ in range(card.copies)]

    def pile(self, role: str | None) -> tuple[str, ...]:
        tiles = (item for item in self.tiles.items() if item[1].role == role)
        return tuple(name for name, tile in tiles for _ in range(tile.copies))

    def tile_set_fault(self) -> Message | None:
        count = sum(tile.copies for tile in self.tiles.values())
        if len(self.pile("start")) != 1 or len(self.pile("goal")) > 1 or count > MOST_TILES:
            return Message("zombies.refusal.tile_set", n=MOST_TILES)
        return None

    @classmethod
    def problems(cls, pack: Pack, beneath: tuple[Pack, ...]) -> list[Problem]:
        found = faults(pack.content, Content)
        cards, tiles = (sound_parts(pack.content, table, found) for table in ("cards", "tiles"))
        named = {
            fault.path[1] for fault in found if fault.path[:1] == ("tiles",) and fault.path[1:]
        }
        buildings = [*cls(beneath).tiles, *tiles, *map(str, named)]
        for name, card in cards.items():
            found += _card_problems(("cards", name), msgspec.convert(card, Card), buildings)
        for name, tile in tiles.items():
            if fault := shape_fault(msgspec.convert(tile, Tile)):
                found.append(Problem(("tiles", name, "squares"), fault))
        return found or list(_deck_problems(pack, cls((*beneath, pack))))


def _deck_problems(pack: Pack, packs: ZombiesPacks) -> Iterator[Problem]:
    if "cards" in pack.content and len(packs.deck()) > MOST_CARDS:
        yield problem(("cards",), "zombies.pack.too_many_cards", n=MOST_CARDS)
    if "tiles" in pack.content and (fault := packs.tile_set_fault()):
        yield Problem(("tiles",), fault)


def _card_problems(path: Path, card: Card, buildings: Collection[str]) -> Iterator[Problem]:
    if card.building and buildings and card.building not in buildings:
        near = nearest(card.building, buildings)
        yield problem((*path, "building"), "schema.unknown_value", word=card.building, near=near)
    if card.kind == "action" and (card.use or card.building):
        yield problem(path, "zombies.pack.items_only")
    if card.kind == "item" and (card.aimed or card.choices or card.costs_life):
        yield problem(path, "zombies.pack.actions_only")
    lists = {(*path, "effects"): card.effects, (*path, "use"): card.use}
    lists |= {(*path, "choices", word, "effects"): c.effects for word, c in card.choices.items()}
    # A count and a die's face are both written as numbers, and could not be told apart.
    doing = [effect for effects in lists.values() for effect in effects]
    numbers = [effect.do for effect in doing if effect.dice or effect.do in ("kill", "reroll")]
    if "kill" in numbers and (len(numbers) > 1 or any(effect.dice for effect in doing)):
        yield problem(path, "zombies.pack.kill_alone")
    for where, effects in lists.items():
        laid = card.kind == "item" and where[-1] == "effects"
        for index, effect in enumerate(effects):
            if key := _effect_fault(effect, laid=laid, chosen="choices" in where[2:]):
                yield problem((*where, index), key, do=effect.do)


def _effect_fault(effect: Effect, *, laid: bool, chosen: bool) -> str | None:
    lasting = effect.do in get_args(Lasting)
    faults = {
        "needs_lasts": lasting and not effect.lasts,
        "never_lasts": not lasting and effect.lasts,
        "laid_lasts": laid and (effect.lasts != "in-play" or effect.dice or effect.one_building),
        "in_play": not laid and effect.lasts == "in-play",
        "skip_lasts": effect.do == "skip-turn" and effect.lasts != "next-turn",
        "needs_amount": effect.do in _NEEDS_AMOUNT and not effect.amount,
        "needs_count": effect.do in _NEEDS_COUNT and effect.amount < 1,
        "needs_counter": effect.do == "gain" and not effect.counter,
        "needs_choice": effect.do == "lose-item" and not chosen,
        "fights_only": effect.do != "fight-bonus" and (effect.rolls or effect.one_building),
    }
    return next((f"zombies.pack.{key}" for key, found in faults.items() if found), None)
