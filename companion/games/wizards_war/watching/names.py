"""Doubtful readings: which names are worth trying, asking about them, and mending the record."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from companion.following.piece import Piece
from companion.following.remarks import Remark, question
from companion.games.wizards_war import paying
from companion.games.wizards_war.run import Run
from companion.games.wizards_war.watching import lookalikes
from companion.games.wizards_war.watching.watch import Watch
from companion.matches.match import Foul, Played
from companion.table.notices import Choice, Field
from rules.moves import Seat
from rules.playing_cards import DECK, Card, shown
from rules.wizards_war.cards import is_crystal, is_orb

CLEAR = 0.75
"""From this confidence up, a reading is never overruled by the rules."""
FAINT = 0.25
"""Below this, it is not even asked about."""
RIVAL = 0.15
"""The least chance of a name that is worth trying."""
SECOND_LOOK_SECONDS = 0.6
READINGS = "wizards-war.readings"
OTHER, NO_CARD = "other", "none"


def is_clear(piece: Piece) -> bool:
    return piece.confidence >= CLEAR


def is_close(piece: Piece, card: Card, rival: Card) -> bool:
    """Whether one name for a piece is nearly as likely as another."""
    chances = dict(piece.chances)
    return chances.get(card, 0) >= 0.6 * chances.get(rival, 0)


def likely_names(piece: Piece) -> list[Card]:
    rivals = (name for name, chance in piece.chances if chance >= RIVAL and name in DECK)
    return [piece.name] if is_clear(piece) else list(dict.fromkeys([piece.name, *rivals]))


class Names:
    """An answer is remembered for the player's deck, from one match to the next."""

    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._database = watch.desk.referee.log.database
        self._answers: dict[str, Card] = self._database.recall(READINGS, {}).get("answers", {})
        self._guesses: dict[Piece, tuple[Card, float]] = {}
        """How each piece was read that its use has renamed, and when."""
        self._asked: set[tuple[Seat, str]] = set()

    def recall(self, piece: Piece) -> None:
        """Give a doubtful piece the name that its deck's owner gave such a reading before."""
        if not is_clear(piece) and (card := self._answers.get(self._key(piece, piece.name))):
            piece.pin(card)

    def ask(self, piece: Piece, first: Sequence[Card] = ()) -> Remark:
        likely = (name for name, _ in piece.chances if name in DECK)
        choices = {card: shown(card) for card in (*first, piece.name, *likely)}
        choices |= {OTHER: "The card chosen above"}
        if piece not in self._watch.layout.counted:
            choices |= {NO_CARD: "It is not a card"}
        every_card = tuple(Choice(card, shown(card)) for card in DECK)
        another = Field("card", "Another card", piece.name, every_card)
        misread = piece.sighting.card or piece.name

        def settle(choice: str, values: Mapping[str, str]) -> None:
            if choice == NO_CARD:
                self._watch.layout.ignored.add(piece)
            else:
                self._settle(piece, misread, values["card"] if choice == OTHER else choice)

        text = "Which card is this?"
        return question(f"name-{piece.number}", text, choices, settle, piece, (another,))

    def guessed(self, piece: Piece, read: Card) -> None:
        """Hold to a name that a piece's use suggested. A deck's suit is asked about once."""
        watch, kind = self._watch, (piece.owner, read[-1])
        doubted = dict(piece.chances).get(piece.name, 0) >= RIVAL
        known = self._answers.get(self._key(piece, read)) == piece.name
        if not (doubted or known or kind in self._asked):
            self._asked.add(kind)
            watch.remarks.keep(self.ask(piece, [piece.name, read]))
        self._guesses[piece] = (read, watch.now)
        piece.pin(piece.name)

    def reread(self) -> bool:
        """Mend the record where a better look, or what became of a card, changes its name."""
        watch = self._watch
        for piece, card in watch.layout.counted.items():
            if self._was_an_orb_after_all(piece):
                watch.remarks.drop_about(piece)
                piece.pin(self._guesses.pop(piece)[0])
                with suppress(Foul):
                    return self._rename(piece, card, piece.name)
            if piece.name != card:
                if watch.layout.is_held(watch.state, piece) and self._mend(piece, card):
                    return True
                piece.name = card
        return False

    def _was_an_orb_after_all(self, piece: Piece) -> bool:
        watch = self._watch
        read, time = self._guesses.get(piece, ("", 0))
        if not read or not is_orb(read) or not watch.desk.turn_began <= time < piece.moved:
            return False
        alive = watch.layout.is_held(watch.state, piece) and not watch.state.stack
        return alive and bool(piece.pile or lookalikes.is_aimed(watch, piece))

    def _mend(self, piece: Piece, card: Card) -> bool:
        """A Monster, once played, does not become an Orb by being looked at again."""
        run = self._watch.run
        position = _played_at(run, piece.owner, card)
        same_use = is_orb(card) == is_orb(piece.name) and is_crystal(card) == is_crystal(piece.name)
        if position is not None and run.is_guess(position) and same_use:
            with suppress(Foul):
                return self._rename(piece, card, piece.name)
        return False

    def _settle(self, piece: Piece, misread: Card, card: Card) -> None:
        counted = self._watch.layout.counted.get(piece, piece.name)
        if counted != card:
            self._rename(piece, counted, card)
        piece.pin(card)
        self._watch.layout.ignored.discard(piece)
        self._guesses.pop(piece, None)
        if "Simulated" not in self._watch.desk.referee.match.setup.tags:
            self._answers[self._key(piece, misread)] = card
            self._database.remember(READINGS, {"version": 1, "answers": self._answers})

    def _rename(self, piece: Piece, wrong: Card, right: Card) -> bool:
        """Raises `Foul` if the right card could not have been played so."""
        watch, run = self._watch, self._watch.run
        position = _played_at(run, piece.owner, wrong)
        if position is None or piece not in watch.layout.counted:
            return False
        lines = [_renamed(line, piece.owner, wrong, right) for line in run.tail(position)]
        try:
            costly = lines[0].move.verb in paying.COSTLY
            run = paying.reshared(run, position, lines) if costly else run.spliced(position, lines)
        except Foul:
            if piece.gone is not None or position < run.turn_start:
                raise
            # It is then a card like any other that has just been laid.
            run = paying.refund(run, position)
            watch.layout.forget(piece)
        else:
            watch.layout.counted[piece] = right
        piece.name = right
        return watch.store(run)

    def _key(self, piece: Piece, card: Card) -> str:
        return f"{card} {self._watch.desk.referee.match.setup.name(piece.owner)}"


def _played_at(run: Run, seat: Seat, card: Card) -> int | None:
    plays = run.find("crystal", "summon", "orb", "discard", since=0)
    return next(
        (p for p in plays if run.action(p).seat == seat and card in run.action(p).cards), None
    )


def _renamed(line: Played, seat: Seat, wrong: Card, right: Card) -> Played:
    """Rename one player's card in a line. Blocks and fights name both players' cards."""
    move, words = line.move, list(line.move.words)
    theirs = move.verb == "block"
    for place, word in enumerate(words):
        if word in (",", "with", "first"):
            theirs = (word == ",") == (move.verb == "block") and move.verb in ("block", "fight")
        elif word == f"{seat}:{wrong}" or (word == wrong and (move.seat == seat) != theirs):
            words[place] = word.replace(wrong, right)
    return replace(line, move=replace(move, words=tuple(words)))
