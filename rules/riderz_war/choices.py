"""The ways in which a card or a creature might be used, for the prompts and the computer."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules import Refusal, Seat
from rules.riderz_war.cards import Card
from rules.riderz_war.checks import fits, why_not
from rules.riderz_war.figures import aims
from rules.riderz_war.moves import Action
from rules.riderz_war.paying import paid_somehow, skill_of
from rules.riderz_war.state import Creature, State
from rules.seats import other


def why_never(state: State, action: Action) -> Refusal | None:
    """Return why a move is illegal however it is paid for."""
    return why_not(state, paid_somehow(state, action))


def legal(state: State, actions: Iterable[Action]) -> list[Action]:
    """Return those that can be made, each with a payment."""
    paid = (paid_somehow(state, action) for action in actions)
    return [action for action in paid if not why_not(state, action)]


def hand_cards(state: State, seat: Seat) -> list[Card]:
    """Return each card that the seat's hand might ever hold."""
    cards = (entry.card for entry in state.player(seat).cards.entries if entry.copies)
    return [c for c in cards if not c.is_master and c.type not in ("territory", "dragon-rider")]


def ways_to_play(state: State, seat: Seat, card: Card) -> list[Action]:
    """Return at least one way, even if it is sure to be refused."""
    if card.is_creature:
        return [Action(seat, "summon", card.name)]
    if card.type != "equipment":
        return aimed(state, Action(seat, "cast", card.name))
    ways = [
        Action(seat, "equip", card.name, creature.id, rider=bool(index))
        for creature in state.side(seat)
        for index in range(len(creature.halves))
    ]
    return ways or [Action(seat, "equip", card.name, f"{seat}1")]


def aimed(state: State, action: Action) -> list[Action]:
    """Return a move once for each creature that it may aim at, or else as it is."""
    source = skill_of(state, action)
    return [replace(action, aim=c.id) for c in aims(state, source)] or [action] if source else []


def skills(state: State, seat: Seat, creature: Creature | None) -> Iterator[Action]:
    """Yield the skills, not yet aimed, of a creature or else of the Master Zone."""
    ways = [Action(seat, "skill", place="master")] if not creature or creature.is_master else []
    for index in range(len(creature.halves) if creature else 0):
        for trigger in (False, True):
            place = creature.id if creature else ""
            ways.append(Action(seat, "skill", place=place, rider=bool(index), trigger=trigger))
    for way in ways:
        if (source := skill_of(state, way)) and source.skill.when == "use":
            yield way


def attacks(state: State, creature: Creature) -> list[Action]:
    enemy = other(creature.side)
    targets = ["shield" if state.player(enemy).shields else "player"]
    targets += [each.id for each in state.side(enemy)]
    return [Action(creature.side, "attack", place=creature.id, aim=aim) for aim in targets]


def rides(state: State, creature: Creature) -> list[Action]:
    seat, alone = creature.side, [c for c in state.side(creature.side) if len(c.halves) == 1]
    if creature not in alone or creature.halves[0].card.type != "rider":
        return []
    mounts = (each for each in alone if each.halves[0].card.type == "mount")
    return [Action(seat, "ride", place=creature.id, aim=mount.id) for mount in mounts]


def calls(state: State, creature: Creature) -> list[Action]:
    cards = (entry.card for entry in state.player(creature.side).cards.entries if entry.copies)
    fitting = (card for card in cards if card.pair and fits(card, creature))
    return [Action(creature.side, "call", card.name, creature.id) for card in fitting]
