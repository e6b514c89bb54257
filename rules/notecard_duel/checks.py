"""What stops a move. The referee and the prompts share these checks."""

from rules import Refusal, Seat
from rules.dice import why_not_rolled
from rules.notecard_duel.state import MOST_FIGHTERS, Notecard, State
from rules.seats import other

MATCH_OVER = Refusal("N11", "The match is over.", "Undo the last move, or start a new match.")
NO_FIGHTER = Refusal("N1", "Both sides need a fighter first.", "Roll up a fighter.")


def why_not_join(state: State, seat: Seat) -> Refusal | None:
    side = state.side(seat)
    if side.closed:
        return Refusal("N1", "It is too late to add a fighter.", "Save it for the next match.")
    if len(side.fighters) >= MOST_FIGHTERS:
        return Refusal("N1", f"You already have {MOST_FIGHTERS} fighters.", "Roll initiative.")
    return None


def why_not_card(card: Notecard) -> Refusal | None:
    return (
        why_not_rolled("N2", card.hp_dice, 6, count=4)
        or why_not_rolled("N3", [card.armor], 12)
        or why_not_rolled("N4", [card.level], 12)
    )


def why_not_initiative(state: State, seat: Seat) -> Refusal | None:
    if state.phase == "fighters":
        return NO_FIGHTER
    if state.active:
        return Refusal("N5", "We already know who goes first.", "Attack or heal in your turn.")
    if state.side(seat).initiative is not None:
        return Refusal("N5", "You have already rolled.", "Wait for the other player's roll.")
    return None


def why_not_act(state: State, seat: Seat) -> Refusal | None:
    if state.phase == "fighters":
        return NO_FIGHTER
    if not state.active:
        return Refusal("N5", "We do not know yet who goes first.", "Both roll initiative.")
    if state.active != seat:
        return Refusal("N6", "It is not your turn.", "Wait for the other player.")
    return None


def why_not_attack(state: State, seat: Seat, roll: int, damage: int | None) -> Refusal | None:
    if refusal := why_not_act(state, seat) or why_not_rolled("N7", [roll], 20):
        return refusal
    armor, die = state.side(other(seat)).fighter.card.armor, state.damage_die(seat)
    if not state.hits(seat, roll):
        miss = Refusal("N7", f"{roll} misses Armor Class {armor}.", "Leave out the damage.")
        return None if damage is None else miss
    if damage is None:
        return Refusal("N8", f"{roll} hits Armor Class {armor}.", f"Roll a d{die} for damage.")
    return why_not_rolled("N8", [damage], die)


def why_not_heal(state: State, seat: Seat) -> Refusal | None:
    if refusal := why_not_act(state, seat):
        return refusal
    fighter = state.side(seat).fighter
    if not fighter.surge:
        return Refusal("N9", f"{fighter.card.name} has already healed once.", "Attack instead.")
    return None


def why_not_correct(state: State, seat: Seat, mend: str, life: int = 0) -> Refusal | None:
    if state.phase == "fighters":
        return NO_FIGHTER
    card = state.side(seat).fighter.card
    if mend == "life" and not 0 <= life <= card.hp:
        message = f"{card.name} can have from 0 to {card.hp} HP."
        return Refusal("N9" if life > 0 else "N10", message, "Choose a number in between.")
    return None
