"""The rulebook's articles on what the packs hold, told from what each thing does."""

from collections.abc import Iterator

from companion.engine.articles import PackArticle, card_article
from companion.engine.messages import Message
from companion.games.zombies.content import Card, Effect
from companion.games.zombies.other_item import CARD as OTHER_ITEM
from companion.games.zombies.pack_set import ZombiesPacks

# The rule that an effect bends.
_BENDS = {
    "Z14": ("fight-bonus", "kill"),
    "Z15": ("reroll", "no-fights"),
    "Z19": ("move-bonus", "double-move", "halve-move", "no-move", "move-instead", "steer", "push"),
    "Z21": ("no-horde", "move-zombies"),
}


def articles(packs: ZombiesPacks) -> Iterator[PackArticle]:
    for name, card in packs.cards.items():
        item, sentences = card.kind == "item", tuple(_sentences(packs, card))
        number, topic = ("Z23", "items") if item else ("Z22", "actions")
        near = (number, *["Z25"] * bool(card.building), *["Z26"] * card.aimed, *_bent(card))
        yield PackArticle(card_article(name), number, topic, packs.title(name), sentences, near)
    for name, breed in packs.breeds.items():
        told = Message("breed", n=breed.hit_on, help=Message.written(breed.help))
        title = Message.written(breed.title)
        yield PackArticle(f"breed.{name}", "Z14", "fights", title, (told,), ("Z14", "Z21"))
    if guts := packs.guts:
        told = Message("guts", start=guts.start, most=guts.most)
        title = Message("zombies.counter.guts")
        yield PackArticle("guts", "Z27", "cards", title, (told,), ("Z27", "Z14"))


def _all_effects(card: Card) -> list[Effect]:
    return [*card.effects, *card.use, *(e for way in card.choices.values() for e in way.effects)]


def _bent(card: Card) -> list[str]:
    done = {effect.do for effect in _all_effects(card)}
    return [number for number, effects in _BENDS.items() if done.intersection(effects)]


def _sentences(packs: ZombiesPacks, card: Card) -> Iterator[Message]:
    if card.building:
        yield Message("item-inside", building=packs.tile_title(card.building))
    else:
        yield Message("aimed" if card.aimed else card.kind)
    if card.own_turn:
        yield Message("own-turn")
    if card.costs_life:
        yield Message("costs", n=card.costs_life)
    yield from _told(card, card.effects)
    for place, way in enumerate(card.choices.values()):
        yield Message("or" if place else "choose")
        yield from _told(card, way.effects)
    if card.use:
        yield Message("use")
        yield from _told(card, card.use)
    if card is OTHER_ITEM:
        yield Message("other-item")
    elif not _all_effects(card):
        yield from [Message.written(card.help)] if card.help else []
        yield Message("by-hand")


def _told(card: Card, effects: tuple[Effect, ...]) -> Iterator[Message]:
    who = "they" if card.aimed else "you"
    for effect in effects:
        if effect.dice:
            yield Message("dice", who=who, dice=effect.dice, at_most=effect.at_most)
        way = "down" if effect.amount < 0 else "up"
        yield Message(_phrase(effect), who=who, way=way, n=abs(effect.amount))
        if effect.avoid_players:
            yield Message("avoid-players")
        if effect.one_building:
            yield Message("one-building")
        if effect.rolls:
            yield Message("lasts-rolls", n=effect.rolls)
        elif effect.lasts and effect.do != "skip-turn":
            yield Message(f"lasts-{effect.lasts}", who=who)


def _phrase(effect: Effect) -> str:
    if effect.do == "gain":
        return f"gain-{effect.counter}"
    return "stay-instead" if effect.do == "move-instead" and not effect.amount else effect.do
