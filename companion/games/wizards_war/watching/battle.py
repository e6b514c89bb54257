"""The attack, the blocks, and the fight that best explains who died and which Shields went."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, product

from companion.following.piece import Piece
from companion.following.places import overlap
from companion.following.remarks import foul
from companion.games.wizards_war import steps
from companion.games.wizards_war.run import Run
from companion.games.wizards_war.watching.misfit import is_patient, misfit
from companion.games.wizards_war.watching.watch import Guard, Watch
from companion.matches.match import Foul
from rules.moves import Move
from rules.playing_cards import Card
from rules.verdicts import Refusal
from rules.wizards_war import checks, moves
from rules.wizards_war.cards import is_monster
from rules.wizards_war.referee import resolved
from rules.wizards_war.state import State

TOUCHES = 0.06
OVERTAKEN_SECONDS = 2.0
"""A Monster seen sideways this soon after NEXT was turned before it."""
MOST_READINGS = 64
WITHDRAWN, OTHER_AIM, OTHER_FIRST = 0.5, 0.7, 0.1
"""What a reading pays for leaving a block out, for moving it, and for the order of two."""


@dataclass
class _Laid:
    """A defender's Monster that has lain on an attacker."""

    attackers: list[Card]
    """The largest overlap first."""
    time: float
    lifted: bool = False
    """It has slid home since: a survivor, or else a block that was thought better of."""
    refused: bool = False
    """It went home as a foul, and so never blocked."""


class Battle:
    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._turn = watch.state.turn
        self._turned: set[Piece] = set()
        self._blockers: dict[Piece, _Laid] = {}
        self._began: float | None = None
        self._read: tuple[object, ...] = ()

    def start_afresh(self) -> None:
        """Overlook all that lies on the table so far."""
        watch = self._watch
        self._turned, self._blockers, self._turn = set(), {}, watch.state.turn
        self._began = watch.now if watch.state.attack else None
        self._mark_guard()

    def is_blocking(self, piece: Piece) -> bool:
        laid = self._blockers.get(piece)
        return bool(laid and not laid.lifted and self._turn == self._watch.state.turn)

    def draft(self) -> bool:
        """Bring the shared drafts in step with the cards that are turned and laid."""
        self._draft_attack()
        state = self._watch.state
        if self._began is not None and self._turn == state.turn:
            self._draft_blocks()
        return self._revise_attack() or self._revise_blocks()

    def read(self, *, final: bool = False) -> bool:
        """Write down the fight, or mend it, if the table shows one."""
        watch = self._watch
        if self._began is None or self._turn < watch.state.turn - 1:
            return False
        patient = not final and is_patient(watch)
        current = misfit(watch, watch.state)
        blocks = [(laid.time, laid.lifted) for laid in self._blockers.values()]
        signature = (watch.run.match.seq, current, patient, blocks, *watch.desk.wishes.attackers)
        if signature == self._read:
            return False
        self._read = signature
        run = self._declared()
        readings = list(self._readings(run))
        if not readings:
            return False
        _, best = min(readings, key=lambda r: r[0] + misfit(watch, r[1].state, patient=patient))
        unfought = self._unfought()
        if unfought and misfit(watch, unfought.state) <= misfit(watch, best.state):
            return watch.store(unfought)
        if best.state.winner:
            return self._await_defender(run, best)
        return watch.store(best)

    def remark(self) -> None:
        """Call the attackers and blockers that the rules do not allow."""
        watch = self._watch
        for piece, why in self._foul_attackers():
            mend = replace(why, mend=f"Turn it back. {why.mend}")
            watch.said.append(foul(piece, piece.owner, mend, self._stand_attack))
        state = self._before_blocks()
        lying = [(p, laid) for p, laid in self._blockers.items() if self.is_blocking(p)]
        pairs = [(piece.name, laid.attackers[0]) for piece, laid in lying]
        legal = steps.legal_pairs(state, pairs)
        declared = [by for _, blockers in watch.state.blocks or () for by in blockers]
        for (piece, _), pair in zip(lying, pairs, strict=True):
            destroyed = pair[1] in state.attack and pair[1] not in state.attackers
            if not destroyed and pair not in legal and pair[0] not in declared:
                refusal = checks.why_not_block(state, piece.owner, steps.grouped([*legal, pair]))
                if refusal and piece.in_play:
                    watch.said.append(foul(piece, piece.owner, refusal, self._stand_blocks))

    def let_fouls_stand(self) -> None:
        """Play has gone on: a foul attack stands, unless the table shows that it did nothing."""
        watch = self._watch
        if any(self._foul_attackers()):
            with suppress(Foul):
                honest = watch.desk.finish_turn(watch.run).state
                standing = self._standing_attack()
                after = watch.desk.finish_turn(standing).state
                if misfit(watch, after, patient=False) <= misfit(watch, honest, patient=False):
                    watch.store(standing)

    def _foul_attackers(self) -> Iterator[tuple[Piece, Refusal]]:
        watch = self._watch
        for piece in watch.layout.turned(watch.state, watch.state.active):
            if is_monster(piece.name) and piece.name not in (draft := watch.desk.attack_draft()):
                state = self._before_guessed("attack")
                attackers = [*(watch.state.attack or draft), piece.name]
                if refusal := checks.why_not_attack(state, state.active, attackers):
                    yield piece, refusal

    def _draft_attack(self) -> None:
        watch, state, wishes = self._watch, self._watch.state, self._watch.desk.wishes
        if self._turn > state.turn:
            self._turn = state.turn
        turned = [p for p in watch.layout.turned(state, state.active) if is_monster(p.name)]
        for piece in turned:
            if piece not in self._turned and piece.name not in wishes.attackers:
                wishes.attackers.append(piece.name)
        for piece in self._turned:
            back = piece.in_play and not piece.sideways and piece.owner == state.active
            if back and piece.name in wishes.attackers:
                wishes.attackers.remove(piece.name)
        self._turned = {p for p in self._turned if p.sideways} | set(turned)
        if not (wishes.attackers or state.attack):
            if self._turn == state.turn or self._turn < state.turn - 1:
                self.start_afresh()
        elif self._began is None or self._turn != state.turn:
            if self._turn != state.turn:
                self._blockers, self._turn = {}, state.turn
                self._mark_guard()
            self._began = min((piece.turned for piece in turned), default=watch.now)

    def _mark_guard(self) -> None:
        watch, seat = self._watch, self._watch.state.defender
        watch.guard = Guard(seat, watch.layout.shields[seat], watch.state.player(seat).shields)

    def _draft_blocks(self) -> None:
        watch, state, wishes = self._watch, self._before_blocks(), self._watch.desk.wishes
        attackers = [watch.layout.piece(state.active, card) for card in state.attack]
        over = watch.state.fought and any(
            laid.lifted or not piece.in_play for piece, laid in self._blockers.items()
        )
        for piece, _ in watch.layout.table(state, state.defender):
            laid = self._blockers.get(piece)
            since = laid.time if laid else (self._began or 0) - 0.01
            if not is_monster(piece.name) or not piece.in_play or piece.moved <= since:
                continue
            # Whatever its angle now, a Monster that has been slid about is still ready.
            if piece not in watch.layout.spent:
                piece.ready_angle = piece.sighting.angle
            aims = self._aims(piece, attackers)
            if aims and not over:
                self._blockers = {p: b for p, b in self._blockers.items() if not b.lifted}
                same = laid is not None and not laid.lifted and laid.attackers[0] == aims[0]
                if not same:
                    self._blockers.pop(piece, None)
                    wishes.blockers.pop(piece.name, None)
                self._blockers[piece] = _Laid(aims, piece.moved)
                wishes.blockers[piece.name] = aims[0]
            elif laid:
                legal = dict(steps.legal_pairs(state, wishes.pairs))
                laid.refused |= not laid.lifted and piece.name not in legal
                laid.time, laid.lifted = piece.moved, True
                wishes.blockers.pop(piece.name, None)

    def _aims(self, piece: Piece, attackers: list[Piece | None]) -> list[Card]:
        shares = {
            a.name: overlap(piece.sighting, a.sighting) for a in attackers if a and not a.pile
        }
        aims = sorted((a for a in shares if shares[a] > TOUCHES), key=lambda a: -shares[a])
        beneath = (p for p in self._blockers if p is not piece and self.is_blocking(p))
        second = [p for p in beneath if overlap(piece.sighting, p.sighting) > 2 * TOUCHES]
        table = self._watch.layout.table(self._watch.state, self._watch.state.active)
        idle = (p for p, _ in table if p.in_play and is_monster(p.name))
        return (
            aims
            or [self._blockers[p].attackers[0] for p in second]
            or [p.name for p in idle if overlap(piece.sighting, p.sighting) > 4 * TOUCHES]
        )

    def _revise_attack(self) -> bool:
        """Until a key or a fight says otherwise, the attack is whatever lies sideways."""
        watch, run = self._watch, self._watch.run
        position = self._line("attack")
        if position is None:
            blocked = any(self.is_blocking(piece) for piece in self._blockers)
            return blocked and watch.store(steps.declare_attack(run, watch.desk.wishes.attackers))
        if position < run.turn_start or not run.is_open(position) or watch.state.fought:
            return False
        draft = watch.desk.wishes.attackers
        if not run.is_guess(position):
            limit = watch.desk.stored_at(run.played(position)) + OVERTAKEN_SECONDS
            turned = watch.layout.turned(watch.state, watch.state.active)
            draft = [*run.action(position).cards, *(p.name for p in turned if p.turned < limit)]
        attackers = steps.legal_attackers(run.before(position), draft)
        if set(attackers) != set(run.action(position).cards):
            attack = [moves.attack(watch.state.active, attackers)] if attackers else []
            with suppress(Foul):
                return watch.store(run.replacing(position, *attack))
        return False

    def _revise_blocks(self) -> bool:
        """A blocker that is laid after the blocks were declared is in time until the fight."""
        watch, run = self._watch, self._watch.run
        position = self._line("block")
        if position is None or not run.is_open(position) or not watch.state.fight_owed:
            return False
        declared = [(by, a) for a, blockers in run.action(position).blocks for by in blockers]
        added = [pair for pair in watch.desk.wishes.pairs if pair[0] not in dict(declared)]
        if not added:
            return False
        run = run.replacing(position)
        # Orbs cast since then stay before it only if the blockers were laid after them.
        position = position if declared else run.length
        pairs = steps.legal_pairs(run.before(position), [*declared, *added])
        if len(pairs) <= len(declared):
            return False
        with suppress(Foul):
            block = moves.block(watch.state.defender, steps.grouped(pairs))
            return watch.store(run.inserting(position, block))
        return False

    def _line(self, verb: str, run: Run | None = None) -> int | None:
        run = run or self._watch.run
        lines = run.find(verb, since=run.last_turn_start)
        return next((p for p in lines if run.before(p).turn == self._turn), None)

    def _before_guessed(self, verb: str) -> State:
        run, position = self._watch.run, self._line(verb)
        guessed = position is not None and run.is_guess(position) and not run.state.fought
        return resolved(run.before(position) if position is not None and guessed else run.state)

    def _before_blocks(self) -> State:
        run = self._declared()
        position = self._line("block", run) or self._line("fight", run)
        return resolved(run.before(position or run.length))

    def _declared(self) -> Run:
        return steps.declare_attack(self._watch.run, self._watch.desk.wishes.attackers)

    def _unfought(self) -> Run | None:
        """Return the match with no fight in it, unless the fight is more than a guess."""
        run, fight = self._watch.run, self._line("fight")
        if fight is None:
            return run
        if not run.is_guess(fight):
            return None
        with suppress(Foul):
            run = run.replacing(fight)
            said_together = run.is_guess(fight - 1) and run.action(fight - 1).verb == "block"
            return run.replacing(fight - 1) if said_together else run
        return None

    def _readings(self, run: Run) -> Iterator[tuple[float, Run]]:
        """Yield each way in which the battle may have gone, with how unlikely it is."""
        attack, block, fight = (self._line(verb, run) for verb in ("attack", "block", "fight"))
        if attack is None or (fight is not None and not run.is_open(fight)):
            return
        before = resolved(run.before(block or fight or run.length))
        declared = run.action(block).blocks if block is not None else None
        for cost, pairs in islice(self._block_readings(run, before, block), MOST_READINGS):
            blocks = steps.grouped(pairs)
            doubles = [[(), ((a, by[1]),)] for a, by in blocks if len(by) == 2]
            for choice in product(*doubles):
                firsts = [first for chosen in choice for first in chosen]
                said = [] if blocks == declared else [moves.block(before.defender, blocks)]
                if block is None and not pairs and not before.blocks_owed:
                    said = []
                with suppress(Foul):
                    after = _rewritten(run, block, fight, said, moves.fight(before.active, firsts))
                    yield cost + OTHER_FIRST * len(firsts), after

    def _block_readings(
        self, run: Run, before: State, block: int | None
    ) -> Iterator[tuple[float, steps.Pairs]]:
        declared = run.action(block).blocks if block is not None else ()
        said = [(by, attacker) for attacker, blockers in declared for by in blockers]
        if block is not None and not run.is_guess(block):
            yield 0, said
            declared_at = self._watch.desk.stored_at(run.played(block))
            for piece, laid in self._blockers.items():
                # The camera may have read a blocker only after the keys had moved on.
                if run.is_open(block) and laid.time >= declared_at and piece.name not in dict(said):
                    pairs = steps.legal_pairs(before, [*said, (piece.name, laid.attackers[0])])
                    if len(pairs) > len(said):
                        yield WITHDRAWN, pairs
            return
        seen = {piece.name: laid for piece, laid in self._blockers.items() if not laid.refused}
        wished = self._watch.desk.wishes.pairs if self._turn == self._watch.state.turn else ()
        keyed = [pair for pair in dict([*said, *wished]).items() if pair[0] not in seen]
        options = [
            [
                *((OTHER_AIM * bool(n), (card, aim)) for n, aim in enumerate(laid.attackers[:2])),
                *([(WITHDRAWN, None)] if laid.lifted else []),
            ]
            for card, laid in seen.items()
        ]
        for choice in product(*options):
            pairs = [*keyed, *(pair for _, pair in choice if pair)]
            legal = steps.legal_pairs(before, pairs)
            yield sum(cost for cost, _ in choice) + WITHDRAWN * 2 * (len(pairs) - len(legal)), legal

    def _await_defender(self, declared: Run, won: Run) -> bool:
        """A winning hit is not taken from pictures, but the defender's NEXT then ends it."""
        wishes, block = self._watch.desk.wishes, self._line("block", won)
        if self._watch.state.fought or self._turn != wishes.turn:
            return False
        blocks = won.action(block).blocks if block is not None else ()
        wishes.blockers = {by: attacker for attacker, blockers in blocks for by in blockers}
        wishes.fight = True
        return self._watch.store(declared)

    def _stand_attack(self) -> None:
        self._watch.store(self._standing_attack())

    def _standing_attack(self) -> Run:
        run, state = self._watch.run, self._watch.state
        turned = [p.name for p in self._watch.layout.turned(state, state.active)]
        cards = [
            c for c in dict.fromkeys([*self._watch.desk.attack_draft(), *turned]) if is_monster(c)
        ]
        return run.then(replace(moves.attack(state.active, cards), stands=True))

    def _stand_blocks(self) -> None:
        """A Monster that lies on no attacker blocks nothing, and is just overlooked."""
        watch, run = self._watch, self._unfought() or self._declared()
        for piece, laid in list(self._blockers.items()):
            if laid.attackers[0] not in run.state.attack:
                laid.lifted = True
                watch.desk.wishes.blockers.pop(piece.name, None)
        pairs = watch.desk.wishes.pairs
        if len(watch.desk.block_draft()) < len(pairs):
            block = moves.block(watch.state.defender, steps.grouped(pairs))
            watch.store(run.then(replace(block, stands=True)))


def _rewritten(run: Run, block: int | None, fight: int | None, said: list[Move], call: Move) -> Run:
    """Put these blocks, if any, and this fight in the place of those that a run has."""
    start = min(p for p in (block, fight, run.length) if p is not None)
    lines = run.tail(start)
    if fight is None:
        lines.append(run.new(call))
    place = len(lines) - 1 if fight is None else fight - start
    lines[place] = replace(lines[place], move=call)
    if said and block is None:
        lines.insert(place, replace(lines[place], move=said[0], source="camera"))
    elif said:
        lines[0] = replace(lines[0], move=said[0])
    return run.spliced(start, lines)
