"""A match between two simple computer players, whose hidden cards stay outside the state."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from rules import Chance, Move, Seat
from rules.playing_cards import DECK, Card, rank, total
from rules.seats import SEATS, other
from rules.wizards_war import checks, moves
from rules.wizards_war.cards import is_crystal, is_monster, is_orb
from rules.wizards_war.payment import suggest_payment
from rules.wizards_war.referee import judge
from rules.wizards_war.state import (
    EXTRA_CARD_COST,
    HAND_LIMIT,
    HIGH_CRYSTAL,
    Block,
    Player,
    State,
    Target,
)


@dataclass
class HiddenCards:
    """What only its owner knows. Cards are drawn from the end of `deck` and `shields`."""

    deck: list[Card]
    hand: list[Card]
    shields: list[Card]

    @classmethod
    def deal(cls, chance: Chance) -> "HiddenCards":
        """W1: of twelve cards, keep up to three low Crystals and then the cheapest."""
        cards = list(DECK)
        chance.shuffle(cards)
        seen = sorted(cards[:12], key=rank)
        crystals = [card for card in seen if is_crystal(card)][:3]
        hand = [*crystals, *(card for card in seen if card not in crystals)][:HAND_LIMIT]
        rest = [card for card in cards if card not in hand]
        chance.shuffle(rest)
        return cls(rest[5:], hand, rest[:5])

    def draw_down_to(self, player: Player) -> None:
        for pile, count in ((self.deck, player.deck), (self.shields, player.shields)):
            while len(pile) > count:
                self.hand.append(pile.pop())


class ComputerMatch:
    """Iterate for the moves. When one is yielded, `state` and `hidden` already show it."""

    def __init__(self, chance: Chance, first: Seat | None = None) -> None:
        self.chance = chance
        self.state = State(active=first or chance.choice(SEATS))
        self.hidden = {seat: HiddenCards.deal(chance) for seat in SEATS}

    def __iter__(self) -> Iterator[Move]:
        while not self.state.winner:
            seat = self.state.awaited
            for move in _Decision(self.state, seat, self.hidden[seat].hand, self.chance).decide():
                self._make(move)
                yield move

    def _make(self, move: Move) -> None:
        action = moves.action_of(move)
        self.state = judge.after(self.state, action)
        hand = self.hidden[move.seat].hand
        if action.verb in ("crystal", "summon", "orb", "discard"):
            hand[:] = [card for card in hand if card not in action.cards]
        if action.returns:
            hand.append(action.returns)
        for seat in SEATS:
            self.hidden[seat].draw_down_to(self.state.player(seat))


class _Decision:
    """One decision of one player. Each method gives moves, or none if it has nothing to do."""

    def __init__(self, state: State, seat: Seat, hand: list[Card], chance: Chance) -> None:
        self.state, self.seat, self.chance = state, seat, chance
        self.hand = sorted(hand, key=rank)
        self.me, self.foe = state.player(seat), state.player(other(seat))

    def decide(self) -> list[Move]:
        state = self.state
        if state.stack:
            return self._counter() or [moves.resolve(self.seat)]
        if state.blocks_owed:
            return self._orb_at(state.attackers) or self._block()
        if state.fight_owed:
            return self._orb_at([c for _, by in state.blocks or () for c in by]) or self._fight()
        if state.phase == "reset":
            return self._concede() or self._choose_draw()
        if state.phase == "play":
            return self._play() or self._close()
        return self._close()

    def _play(self) -> list[Move]:
        threats = [card for card in self.foe.monsters if rank(card) > 3]
        return self._crystal() or self._summon() or self._orb_at(threats) or self._attack()

    def _concede(self) -> list[Move]:
        hopeless = not self.me.shields and len(self.foe.monsters) > len(self.me.monsters) + 3
        return [moves.concede(self.seat)] if hopeless and self.chance.random() < 0.05 else []

    def _choose_draw(self) -> list[Move]:
        wanted = sum(rank(card) for card in self.hand if is_monster(card))
        if self.me.deck > 10 and self.me.mana_ready - wanted >= EXTRA_CARD_COST:
            return self._paying(moves.extra_draw(self.seat), EXTRA_CARD_COST)
        return [moves.skip_draw(self.seat)]

    def _crystal(self) -> list[Move]:
        lowest = min(self.me.crystals, key=rank, default=None)
        plays = [
            (card, lowest if rank(card) >= HIGH_CRYSTAL else None)
            for card in self.hand
            if is_crystal(card)
        ]
        gains = {
            play: rank(play[0]) - (rank(play[1]) if play[1] else 0)
            for play in plays
            if not checks.why_not_crystal(self.state, self.seat, *play)
        }
        best = max(gains, key=gains.__getitem__, default=None)
        return [moves.crystal(self.seat, *best)] if best and gains[best] > 0 else []

    def _summon(self) -> list[Move]:
        affordable = [c for c in self.hand if is_monster(c) and rank(c) <= self.me.mana_ready]
        if not affordable:
            return []
        return self._paying(moves.summon(self.seat, affordable[-1]), rank(affordable[-1]))

    def _orb_at(self, monsters: list[Card] | tuple[Card, ...]) -> list[Move]:
        """Destroy the greatest of these Monsters that an Orb can."""
        for card in sorted(monsters, key=rank, reverse=True):
            lying = self.foe.find(card)
            if lying and (cast := self._cast(card, rank(card) - lying.damage)):
                return cast
        return []

    def _counter(self) -> list[Move]:
        """Weaken the Orb on top just enough to save the Monster that it is aimed at."""
        top = self.state.stack[-1]
        lying = self.me.find(top.target.card)
        if lying and top.target.seat == self.seat:
            return self._cast(top.card, rank(top.card) + lying.damage - rank(lying.card) + 1)
        return self._cast(top.card, rank(top.card))

    def _cast(self, at: Card, power: int) -> list[Move]:
        for card in self.hand:
            if is_orb(card) and power <= rank(card) <= self.me.mana_ready:
                target = Target(other(self.seat), at)
                return self._paying(moves.orb(self.seat, card, target), rank(card))
        return []

    def _paying(self, move: Move, cost: int) -> list[Move]:
        """Pay on the same line, or now and then exhaust first, as people do."""
        pay = suggest_payment(self.me, cost)
        if not pay:
            return [move]
        if self.chance.random() < 0.15:
            return [moves.exhaust(self.seat, pay), move]
        return [Move(move.seat, move.verb, (*move.words, "pay", *pay))]

    def _attack(self) -> list[Move]:
        able: list[Card] = []
        for card in sorted(self.me.monsters, key=rank, reverse=True):
            if not checks.why_not_attack(self.state, self.seat, [*able, card]):
                able.append(card)
        guards = self.foe.ready_monsters
        all_in = len(able) > len(guards) + min(self.foe.shields, 1) or self.chance.random() < 0.15
        safe = [card for card in able if all(rank(card) >= rank(guard) for guard in guards)]
        attackers = able if all_in else safe
        return [moves.attack(self.seat, attackers)] if attackers else []

    def _block(self) -> list[Move]:
        blocks: list[Block] = []
        for attacker in sorted(self.state.attackers, key=rank, reverse=True):
            ready = sorted(self.me.ready_monsters, key=rank)
            teams = [
                team
                for team in (*combinations(ready, 1), *combinations(ready, 2))
                if not checks.why_not_block(self.state, self.seat, [*blocks, Block(attacker, team)])
            ]
            deadly = [team for team in teams if total(team) >= rank(attacker)]
            desperate = len(self.state.attackers) - len(blocks) >= self.me.shields
            if choices := deadly or (teams if desperate else []):
                blocks.append(Block(attacker, choices[0]))
        return [moves.block(self.seat, blocks)]

    def _fight(self) -> list[Move]:
        pairs = [block for block in self.state.blocks or () if len(block.blockers) > 1]
        firsts = [(a, by[1]) for a, by in pairs if rank(by[0]) < rank(by[1]) <= rank(a)]
        return [moves.fight(self.seat, firsts)]

    def _close(self) -> list[Move]:
        spare = sorted(self.hand, key=lambda card: (not is_crystal(card), rank(card)))[HAND_LIMIT:]
        return [moves.discard(self.seat, spare)] if spare else [moves.end(self.seat)]
