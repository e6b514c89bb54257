"""A state as a score, and as JSON. Cards are given by name, and described once for each player."""

from dataclasses import asdict

from rules import Json, Score, Seat
from rules.riderz_war.cards import Card
from rules.riderz_war.figures import figures
from rules.riderz_war.state import Creature, State
from rules.seats import SEATS


def score(state: State, seat: Seat) -> Score:
    power = sum(figures(state, creature).power for creature in state.side(seat))
    return Score(state.player(seat).life, power)


def describe_state(state: State) -> Json:
    fight = state.fight

    def place(serial: int) -> str | None:
        return creature.id if (creature := state.find(serial)) else None

    return {
        "turn": state.turn,
        "active": state.active,
        "phase": state.phase,
        "fight": fight
        and {
            "attacker": place(fight.attacker),
            "target": fight.target if isinstance(fight.target, str) else place(fight.target),
            "blockers": list(filter(None, map(place, fight.blockers))),
        },
        "triggers": [{"seat": each.seat, "card": each.card.name} for each in state.triggers],
        "players": {seat: _player(state, seat) for seat in SEATS},
    }


def _player(state: State, seat: Seat) -> Json:
    player = state.player(seat)
    cards = [entry.card for entry in player.cards.entries if entry.copies]
    counts = ("life", "shields", "hand", "deck", "pool", "trash", "master_called", "master_used")
    return {
        **{name: getattr(player, name) for name in counts},
        "supply": state.supply(seat),
        "master": player.master and player.master.name,
        "territory": player.territory and player.territory.name,
        "drop": [card and card.name for card in player.drop],
        "trump": [
            card.name for card in cards if card.pair for _ in range(state.unseen(seat, card))
        ],
        "creatures": [_creature(state, creature) for creature in state.side(seat)],
        "deck_title": player.cards.title,
        "cards": [_card(card) for card in cards],
    }


def _creature(state: State, creature: Creature) -> Json:
    return {
        "place": creature.id,
        "owner": creature.owner,
        "cards": [half.card.name for half in creature.halves],
        "life": creature.cores,
        **asdict(figures(state, creature)),
        "tapped": creature.tapped,
        "negated": any(half.negated for half in creature.halves),
        "equipment": [
            {"card": gear.card.name, "owner": gear.owner, "cores": gear.cores}
            for gear in creature.gear
        ],
    }


def _card(card: Card) -> Json:
    shown = ("name", "type", "type_line", "cost", "power", "defence", "handling", "texts")
    return {name: getattr(card, name) for name in (*shown, "scene", "figure")}
