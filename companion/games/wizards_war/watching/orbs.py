"""Orbs: what each is aimed at, who cast it, and when the stack resolves."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from companion.following.piece import Piece
from companion.following.places import overlap
from companion.following.remarks import question
from companion.games.wizards_war import paying, steps
from companion.games.wizards_war.run import Run
from companion.games.wizards_war.watching import plays
from companion.games.wizards_war.watching.misfit import OVERDUE, is_patient, misfit, shields_taken
from companion.games.wizards_war.watching.watch import Watch
from companion.matches.match import Foul
from rules.moves import Seat
from rules.playing_cards import UNSEEN, Card, rank, shown
from rules.seats import SEATS, other
from rules.wizards_war import checks, moves
from rules.wizards_war.cards import is_orb
from rules.wizards_war.moves import Action
from rules.wizards_war.state import State, Target

TOUCHES = 0.04
GRAZES = 0.3
"""An overlap this much smaller than the largest is an accident."""
NEAR_TIE = 0.85
IN_TIME_SECONDS = 10.0
"""How long after END an Orb can be late, if no draw has been seen."""
OWN_TARGET_SECONDS = 4.0
"""How long mana that was left over waits, before it is taken to pay for an Orb at one's own."""


@dataclass(frozen=True)
class Cast:
    """An Orb that can be written down, with what else it might have been."""

    run: Run
    seat: Seat
    targets: tuple[Target, ...]
    """The chosen one first."""
    doubtful_caster: bool = False


class Orbs:
    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._aims: dict[Piece, list[tuple[float, Piece]]] = {}
        """What each Orb lay on, and how much of it, the largest overlap first."""
        self._cast: dict[Piece, Cast] = {}
        self._tried: tuple[object, ...] = ()

    def note_aims(self) -> None:
        """Remember what the Orbs lie on, as they may be on a pile before they are paid for."""
        layout = self._watch.layout
        self._aims = {p: aims for p, aims in self._aims.items() if p in layout.pieces}
        for piece in layout.pieces:
            just_laid = piece.moved == layout.tracker.view.time
            if piece.in_play and (just_laid or piece not in layout.counted):
                earlier = (p for p in layout.pieces if p is not piece and p.came <= piece.moved)
                shares = ((overlap(piece.sighting, p.sighting), p) for p in earlier if p.in_play)
                aims = sorted((aim for aim in shares if aim[0] > TOUCHES), key=lambda a: -a[0])
                if aims or just_laid:
                    self._aims[piece] = [aim for aim in aims if aim[0] > GRAZES * aims[0][0]]

    def lies_on(self, piece: Piece) -> list[Piece]:
        return [beneath for _, beneath in self._aims.get(piece, ())]

    def cast(self, piece: Piece, card: Card) -> Cast:
        """Return how an Orb is cast. Raises the likeliest caster's `Foul` if nobody can have."""
        casts, fouls = [], []
        for seat in self._casters(piece, card):
            try:
                casts.append(self._cast_by(seat, piece, card))
            except Foul as foul:
                fouls.append(foul)
        if not casts:
            raise min(fouls, key=lambda foul: foul.refusal.rule != "W5")
        rivals = [cast for cast in casts if not plays.leftover(self._watch, cast.seat)]
        return replace((rivals or casts)[0], doubtful_caster=len(rivals) > 1)

    def should_wait(self, piece: Piece, card: Card, cast: Cast) -> bool:
        """Whether the likelier caster may be about to pay."""
        watch, seat = self._watch, cast.seat
        unlikely = cast.targets[0].seat == seat and not piece.pile
        rival = watch.state.player(other(seat)).mana_ready >= rank(card)
        early = watch.now - piece.came < OWN_TARGET_SECONDS
        return unlikely and rival and early and plays.leftover(watch, seat)

    def store(self, piece: Piece, cast: Cast) -> bool:
        watch = self._watch
        self._cast[piece] = cast
        watch.layout.count(piece, cast.seat)
        watch.store(cast.run)
        shares = [share for share, p in self._aims.get(piece, ()) if _target(p) in cast.targets]
        tied = len(shares) > 1 and shares[1] > NEAR_TIE * shares[0]
        if cast.doubtful_caster:
            self._ask_caster(piece, cast.seat)
        elif tied or not shares:
            self._ask_target(piece, cast)
        return True

    def resolve(self) -> bool:
        """Resolve the stack once an Orb, or something that it destroys, has been put away."""
        watch, state = self._watch, self._watch.state
        if not state.stack:
            return False
        pieces = [watch.layout.piece(orb.seat, orb.card) for orb in state.stack]
        after = steps.resolve(watch.run)
        seen = [piece for piece in pieces if piece]
        put_away = any(piece.pile for piece in seen) or (seen and all(map(self._has_gone, seen)))
        if put_away or misfit(watch, after.state) < misfit(watch, state):
            return watch.store(after)
        return False

    def reconsider(self) -> bool:
        """Change an Orb's caster or target where the discard piles show another."""
        watch, run = self._watch, self._watch.run
        self._cast = {p: cast for p, cast in self._cast.items() if self._line(p) is not None}
        for piece, cast in self._cast.items():
            if piece.pile and piece.pile != cast.seat and not watch.state.orbs(piece.pile):
                with suppress(Foul):
                    return self._recast(piece, piece.pile)
        patient = is_patient(watch)
        now = misfit(watch, run.state, patient=patient)
        if now < OVERDUE or (signature := (run.match.seq, now)) == self._tried:
            return False
        self._tried = signature
        for piece, target, after in self._other_aims():
            if misfit(watch, steps.resolve(after).state, patient=patient) < now - 1:
                self._cast[piece] = replace(self._cast[piece], targets=(target,))
                watch.remarks.drop_about(piece)
                return watch.store(after)
        return False

    def _other_aims(self) -> Iterator[tuple[Piece, Target, Run]]:
        for piece, cast in self._cast.items():
            for target in cast.targets[1:]:
                with suppress(Foul):
                    yield piece, target, self._aimed(piece, target)

    def _has_gone(self, piece: Piece) -> bool:
        """The discard pile may lie off the mat."""
        away = 0 if piece.gone is None else self._watch.now - piece.gone
        return away > 2 and self._watch.layout.has_left(piece)

    def _casters(self, piece: Piece, card: Card) -> list[Seat]:
        """The payer is the caster. Failing that, people seldom aim at their own cards."""
        if piece.pile:
            return [piece.pile]
        beneath = self.lies_on(piece)
        foe = other(beneath[0].owner) if beneath else piece.owner
        run = self._watch.run
        return sorted(SEATS, key=lambda s: (paying.unspent(run, s) < rank(card), s != foe))

    def _cast_by(self, seat: Seat, piece: Piece, card: Card) -> Cast:
        run = self._before_last_step(seat, piece)
        run = self._with_drafts(run, piece)
        if run.state.phase == "reset" and seat != run.state.active:
            run = run.then(moves.skip_draw(run.state.active))
        targets = self._targets(run.state, seat, piece, card)
        beneath = self.lies_on(piece)
        target = targets[0] if targets else _target(beneath[0]) if beneath else Target(seat, card)
        action = Action(seat, "orb", (card,), target=target)
        after = plays.in_order(self._watch, run, piece, lambda r, at: paying.buy(r, action, at))
        return Cast(after, seat, tuple(targets))

    def _targets(self, state: State, seat: Seat, piece: Piece, card: Card) -> list[Target]:
        legal = checks.targets(state)
        beneath = [target for p in self.lies_on(piece) if (target := _target(p)) in legal]
        if beneath or not piece.pile:
            return beneath

        def promise(target: Target) -> tuple[bool, ...]:
            lying = self._watch.layout.piece(*target)
            left = bool(lying and not lying.in_play)
            return left, target.seat != seat, is_orb(target.card), rank(target.card) <= rank(card)

        return sorted(legal, key=lambda t: (promise(t), rank(t.card)), reverse=True)

    def _with_drafts(self, run: Run, piece: Piece) -> Run:
        """An Orb shows that the attack and the blocks which were laid before it are declared."""
        wishes, layout = self._watch.desk.wishes, self._watch.layout
        if run.state.turn != wishes.turn:
            return run
        attackers = [layout.piece(run.state.active, card) for card in wishes.attackers]
        if any(not p or p.turned <= piece.came for p in attackers):
            run = steps.declare_attack(run, wishes.attackers)
        return steps.declare_blocks(run, wishes.pairs) if wishes.blockers else run

    def _before_last_step(self, seat: Seat, piece: Piece) -> Run:
        run = self._watch.run
        before = steps.before_step(run, seat, lambda step: self._is_shown(step, piece))
        in_time = before and paying.unspent(before, seat) >= paying.unspent(run, seat)
        return before if before and in_time else run

    def _is_shown(self, step: Action, orb: Piece) -> bool:
        """Whether it is too late to take a step back: it has been carried out on the table."""
        watch, layout, run = self._watch, self._watch.layout, self._watch.run
        position = next(run.find(step.verb, since=0))
        taken = watch.desk.stored_at(run.played(position))
        if run.played(position).source == "camera" or orb.came - taken > IN_TIME_SECONDS:
            return True
        if step.verb == "end":
            readied = run.before(position).player(watch.state.active)
            table = layout.table(watch.state, watch.state.active)
            used = [p for p, _ in table if (c := readied.find(p.name)) and c.exhausted]
            drawn = layout.decks.draws(watch.state.active, since=taken)
            return bool(drawn) or any(p.turned > taken for p in used)
        before, after = run.before(position), run.before(position + 1)
        for seat in SEATS:
            buried = set(after.player(seat).discard) - set(before.player(seat).discard)
            if any(
                not (p := layout.piece(seat, card)) or not p.in_play for card in buried - {UNSEEN}
            ):
                return True
        return step.verb == "fight" and shields_taken(watch) > 0

    def _line(self, piece: Piece) -> int | None:
        run, seat = self._watch.run, self._cast[piece].seat
        lines = run.find("orb", since=run.last_turn_start)
        own = (p for p in lines if (run.action(p).seat, run.action(p).card) == (seat, piece.name))
        return next((p for p in own if run.is_guess(p)), None)

    def _aimed(self, piece: Piece, target: Target) -> Run:
        run, position = self._watch.run, self._line(piece)
        if position is None:
            return run
        return run.replacing(position, replace(run.action(position), target=target).move)

    def _recast(self, piece: Piece, seat: Seat) -> bool:
        watch, position = self._watch, self._line(piece)
        if position is None or position < watch.run.turn_start:
            return False
        run, action = watch.run, watch.run.action(position)
        kept = [line for line in run.tail(position + 1) if line.move.verb != "resolve"]
        run = paying.refund(run.spliced(position + 1, kept), position)
        run = paying.buy(run, replace(action, seat=seat, pay=()), position)
        self._cast[piece] = replace(self._cast[piece], seat=seat)
        watch.remarks.drop_about(piece)
        watch.layout.count(piece, seat)
        return watch.store(run)

    def _ask_caster(self, piece: Piece, guess: Seat) -> None:
        def settle(seat: str, _: Mapping[str, str]) -> None:
            if piece in self._cast and seat != self._cast[piece].seat:
                self._recast(piece, seat)

        choices = {seat: f"{{{seat}}}" for seat in (guess, other(guess))}
        text = f"Who cast {shown(piece.name)}?"
        self._watch.remarks.keep(question(f"caster-{piece.number}", text, choices, settle, piece))

    def _ask_target(self, piece: Piece, cast: Cast) -> None:
        targets = {str(target): target for target in cast.targets}

        def settle(choice: str, _: Mapping[str, str]) -> None:
            if piece in self._cast:
                self._watch.store(self._aimed(piece, targets[choice]))
                self._cast[piece] = replace(self._cast[piece], targets=(targets[choice],))

        choices = {name: f"{{{t.seat}}}'s {shown(t.card)}" for name, t in targets.items()}
        text = f"What was {shown(piece.name)} aimed at?"
        self._watch.remarks.keep(question(f"target-{piece.number}", text, choices, settle, piece))


def _target(piece: Piece) -> Target:
    return Target(piece.owner, piece.name)
