"""The moves as a record spells them."""

from dataclasses import dataclass, replace

from rules import Move
from rules.cardsets.sets import LONGEST_NAME
from rules.judging import BaseAction
from rules.moves import CORRECT, quote
from rules.seats import SEATS
from rules.symphony_of_aeons.cards import LARGEST
from rules.symphony_of_aeons.grid import FACINGS, SQUARES, Address, Place, written
from rules.symphony_of_aeons.state import DIE
from rules.words import Words

EXAMPLES = {
    "draw": "A draw",
    "generate": "A generate 4",
    "play": 'A play "Spark Motif" E4 down pay E5 aim E5',
    "level": "A level E4 pay E5 aim E5",
    "bind": 'A bind "Golden Slur" F5+F6 pay F5',
    "move": "A move E5 to E4 aim E5",
    "concede": "B concede",
    CORRECT: "A correct dice E5 2 5",
}
COUNTS = ("life", "hand", "deck")
FIGURES = ("materiality", "level", "charges")
MENDS = (*COUNTS, *FIGURES, "dice", "card", "add", "remove", "turn")
MOST_DICE = 60


@dataclass(frozen=True)
class Action(BaseAction):
    mend: str = ""
    """What a correction sets: one of `MENDS`."""
    name: str = ""
    place: Place | None = None
    at: Address = ()
    """The card that is levelled, corrected or given dice, or a Binder's Chants."""
    source: Address = ()
    """The card that pays, or whose dice are moved."""
    aim: Address = ()
    numbers: tuple[int, ...] = ()

    @property
    def move(self) -> Move:
        at, source = written(self.at), written(self.source)
        name = quote(self.name) if self.name else ""
        if self.verb == "move":
            words = [source, "to", at]
        else:
            words = [self.mend, *((at, name) if self.mend == "card" else (name, at))]
            words += [*str(self.place or "").split(), *map(str, self.numbers)]
            words += ["none"] if self.mend == "dice" and not self.numbers else []
            words += ["pay", source] if source else []
        words += ["aim", written(self.aim)] if self.aim else []
        return Move(self.seat, self.verb, tuple(filter(None, words)))


def action_of(move: Move) -> Action:
    """Return the parts of a move. Raises `Malformed`."""
    words = Words.of(move, SEATS, EXAMPLES)
    action = _read(Action(move.seat, move.verb), words)
    if move.verb in ("play", "level", "bind") and words.skip("pay"):
        action = replace(action, source=_address(words, "the paying card", 1))
    if move.verb in ("play", "level", "move") and words.skip("aim"):
        action = replace(action, aim=_address(words, "the target", 1, 2))
    words.finish()
    return action


def _read(action: Action, words: Words) -> Action:
    match action.verb:
        case "generate":
            return replace(action, numbers=(words.number("the roll"),))
        case "play":
            return replace(action, name=_name(words), place=_place(words))
        case "level":
            return replace(action, at=_address(words, "the Invocation", 1))
        case "bind":
            return replace(action, name=_name(words), at=_address(words, "the two Chants", 2))
        case "move":
            source = _address(words, "the card with the dice", 1)
            words.expect("to")
            return replace(action, source=source, at=_address(words, "where they go", 1))
        case "correct":
            return _correction(replace(action, mend=words.one_of("a correction", MENDS)), words)
    return action


def _correction(action: Action, words: Words) -> Action:
    mend = action.mend
    if mend == "add":
        action = replace(action, name=_name(words))
        if "+" in words.peek():
            return replace(action, at=_address(words, "the two Chants", 2))
        return replace(action, place=_place(words))
    if mend not in (*COUNTS, "turn"):
        action = replace(action, at=_address(words, "the card", 1, 2))
    if mend == "card":
        return replace(action, name=_name(words))
    if mend == "dice" and not words.skip("none"):
        dice = [words.number("a die", 1, DIE)]
        while words and len(dice) < MOST_DICE:
            words.skip(",")
            dice.append(words.number("a die", 1, DIE))
        return replace(action, numbers=tuple(sorted(dice)))
    if mend in (*COUNTS, *FIGURES):
        return replace(action, numbers=(words.number(f"the {mend}", 0, 2 * LARGEST),))
    return action


def _name(words: Words) -> str:
    return words.text("the card's name", LONGEST_NAME)


def _place(words: Words) -> Place:
    (head,) = _address(words, "the card's upper half", 1)
    return Place(head, FACINGS.index(words.one_of("a way to point", FACINGS)))


def _address(words: Words, what: str, *lengths: int) -> Address:
    word = words.take(f"the square of {what}")
    names = word.upper().split("+")
    if len(names) not in lengths or not all(name in SQUARES for name in names):
        form = "a square from A1 to J10" if 1 in lengths else "two squares, as in F5+F6"
        raise words.error(f"for {what}, give {form}, not {word[:40]!r}")
    return tuple(sorted(SQUARES[name] for name in names))
