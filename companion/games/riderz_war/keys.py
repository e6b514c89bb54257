"""The keys answer the same prompts as a phone does.

♦ and a rank is one's own creature in that place, ♣ the other player's, and ♥ a number or the
choice with that number. NEXT takes the suggestion.
"""

from companion.errors import CompanionError
from companion.games.riderz_war.desk import Desk, suggestion
from companion.table.presses import Key, Press
from firmware_bridge.keys import RANKS
from rules.moves import CORRECT, Seat
from rules.prompts import Option, Prompt
from rules.riderz_war.moves import UNNAMED, Action
from rules.riderz_war.state import HAND_LIMIT
from rules.seats import other
from rules.verdicts import Refusal
from rules.words import counted


def press(desk: Desk, pressed: Press) -> None:
    seat, state = pressed.seat, desk.state
    match pressed.key:
        case Key.NEXT | Key.END if _owes_discards(desk, seat):
            unnamed = (UNNAMED,) * (state.player(seat).hand - HAND_LIMIT)
            desk.referee.play([Action(seat, "discard", listed=unnamed).move], "key")
        case Key.NEXT:
            _answer(desk, seat, suggestion(desk.prompt(seat)))
        case Key.END:
            desk.referee.play([Action(seat, "end").move], "key")
        case Key.EXTRA:
            skill = _skill(desk, seat)
            if not skill:
                raise CompanionError("Choose a creature with a skill, or press RESET.")
            desk.go(seat, skill, "key")
        case Key.RESET:
            desk.redraft(seat, ())
        case Key.LIFE_UP | Key.LIFE_DOWN:
            life = state.player(seat).life + (1 if pressed.key is Key.LIFE_UP else -1)
            desk.referee.play(
                [Action(seat, CORRECT, mend="life", number=min(life, 99)).move], "key"
            )
        case _:
            _answer(desk, seat, _meant(desk.prompt(seat), seat, pressed.card or ""))


def meanings(desk: Desk, seat: Seat) -> dict[Key, str]:
    if _owes_discards(desk, seat):
        owed = counted(desk.state.player(seat).hand - HAND_LIMIT, "card")
        return {Key.NEXT: f"Discard {owed} unnamed"}
    found = {}
    if suggested := [o for o in desk.prompt(seat).options if o.suggested]:
        found[Key.NEXT] = suggested[0].label
    menu = desk.ask(seat, ())
    if isinstance(menu, Prompt) and any(o.value == "end" and not o.refusal for o in menu.options):
        found[Key.END] = "End the turn"
    if (skill := _skill(desk, seat)) and not isinstance(desk.ask(seat, skill), Refusal):
        found[Key.EXTRA] = "Deck Master's skill" if "master" in skill[-1] else "Use its skill"
    return found


def numbered(prompt: Prompt) -> list[Option]:
    """Return the choices that ♥ counts: those that are open, and are no creature on the table."""
    return [
        option
        for option in prompt.options
        if not option.refusal and option.value not in ("play", "show", "discard", "concede")
        if not (option.target and option.target[2:].isdecimal())
    ]


def _owes_discards(desk: Desk, seat: Seat) -> bool:
    state = desk.state
    return state.phase == "end" and not state.triggers and seat == state.active


def _skill(desk: Desk, seat: Seat) -> tuple[str, ...] | None:
    """Return the picks for the chosen creature's skill, or else for the Deck Master's."""
    called = (f"creature {c.id}" for c in desk.state.side(seat) if c.is_master)
    draft = desk.draft(seat)
    picks = draft or (next(called, "master"),)
    menu = desk.ask(seat, ())
    if not isinstance(menu, Prompt) or picks[0] not in (option.value for option in menu.options):
        return None
    asked = desk.ask(seat, picks)
    if isinstance(asked, Refusal):
        return picks
    wanted = "skill " if draft else "skill master"
    options = asked.options if isinstance(asked, Prompt) else ()
    skills = sorted(
        (o for o in options if o.value.startswith(wanted)), key=lambda o: bool(o.refusal)
    )
    return (*picks, skills[0].value) if skills else None


def _meant(prompt: Prompt, seat: Seat, card: str) -> str:
    rank, suit = card[:-1], card[-1:]
    if rank not in RANKS or suit not in ("D", "C", "H"):
        raise CompanionError("Press ♦, ♣ or ♥, and then a number.")
    number = [str(each) for each in RANKS].index(rank) + 1
    if prompt.kind == "number":
        return str(number)
    if suit == "H":
        if number > len(choices := numbered(prompt)):
            raise CompanionError(f"There is no choice {number} just now.")
        return choices[number - 1].value
    place = f"{seat if suit == 'D' else other(seat)}:{number}"
    options = sorted(
        (o for o in prompt.options if o.target == place), key=lambda o: bool(o.refusal)
    )
    if not options:
        raise CompanionError(f"{place.replace(':', '')} cannot be chosen just now.")
    return options[0].value


def _answer(desk: Desk, seat: Seat, pick: str | None) -> None:
    if pick is None:
        raise CompanionError(f"NEXT does nothing just now. {desk.prompt(seat).text}")
    desk.go(seat, (*desk.draft(seat), pick), "key")
