"""Sorts what has changed on the mat into hands, things still moving, and cards to read."""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from vision.mat import Mat
from vision.sighting import Image, Sighting
from vision.watcher.cards import CARD_REACH_MM, Cards, Change
from vision.watcher.changes import Look, has_left
from vision.watcher.grid import Grid, Mask, area, fill, grow, parts
from vision.watcher.hands import ARM_MM, Hands, fanned, find_hands

STILL = 0.15
"""Seconds without movement before a change is read."""
STILL_AT_RIM = 0.55
"""The same for a change that reaches the rim, which is nearly always an arm."""
RESTLESS = 1.5
"""Seconds after which the still parts of a change are read, though the rest keeps moving."""
SECOND_LOOK = 6.0
"""Seconds after which a hand that stays is looked at again."""
PATIENCE = (2.5, 12.0, 120.0)
"""Seconds that something may lie still before it counts as furniture, by its signs of a hand."""
PATIENCE_SURVEY = 2.0
BUMP_MM = 10
"""A camera that moves less than this is trembling, and the mat need not be read again."""

CARD_AREA = 63 * 88
SPECK_AREA = 50
"""Square millimetres of changed edges that mean nothing."""
FINGERS_AREA = 400
"""The changed edges that two fingertips make."""
JOIN_MM = 9
SWAY_MM, SHADOW_MM = 9, 30
FINGERS_MM = 30
"""How far the fingers that hold a fan show around it."""


@dataclass(frozen=True, eq=False)
class _Cover:
    """Something that stays over the table, such as a hand of cards, as it was last looked at."""

    mask: Mask
    edges: Mask
    time: float
    fanned: list[Sighting]
    restless: bool
    """Some of it was still moving, and must be read as soon as it stops."""
    next_look: float


class Scene:
    """One mat over time. `hidden` is where the known cards cannot be vouched for."""

    def __init__(self, mat: Mat, frame: Image, cards: Cards) -> None:
        self.grid = Grid(mat, frame)
        self.cards = cards
        self.hidden = self.grid.on_mat
        self.resting = self.grid.nothing()
        """The part of `hidden` that is under something which stays."""
        self.stale = self.grid.nothing()
        """What was read since the caller last cleared this."""
        self.look: Look | None = None
        self._read: Look | None = None
        """Each place as it was when last read."""
        self._bare: Look | None = None
        """Each place as it was when last read with no card on it."""
        self._changes: list[Change] = []
        self._covers: list[_Cover] = []
        self._moved = np.full(self.hidden.shape, -math.inf)
        self._waiting_since = np.full(self.hidden.shape, math.inf)
        self._unsettled = self.grid.nothing()
        """What `hidden` was before the camera last moved."""
        self._survey_due = True
        self._survey_since: float | None = None

    @property
    def busy(self) -> bool:
        """Whether there is work left even if the next frame is the same."""
        return self._survey_due or bool(self.hidden.any()) or self.cards.in_doubt

    def move_to(self, mat: Mat, frame: Image) -> None:
        """Follow the same mat from a new camera position."""
        before = self.grid
        if before.follow(mat):
            return
        self.grid = Grid(mat, frame)
        if np.abs(before.shifts_to(mat)).max() > BUMP_MM:
            self._survey_due, self._survey_since = True, None
        if self._read is not None:
            self._read = self._read.patched(Look(self.grid.look(frame)), ~before.in_view)

    def blind(self) -> None:
        """Note that the mat cannot be seen, and must be read afresh once it can."""
        self.hidden, self.resting, self.look = self.grid.on_mat, self.grid.nothing(), None
        self._survey_due, self._survey_since = True, None

    def update(self, frame: Image, time: float, *, sure: bool) -> None:
        """Take in a frame that differs from the last. `sure` says that a marker is in its place."""
        grid, previous = self.grid, self.look
        look = self.look = Look(grid.look(frame))
        if look.is_dark or (not sure and self._is_elsewhere(look)):
            self.blind()
            return
        motion = look.changes_from(previous) & grid.in_view if previous else grid.in_view
        if area(motion) > SPECK_AREA:
            self._moved[motion] = time
        if self._read is not None and not self._survey_due:
            # On a table at rest, what has moved is what has changed.
            edges = (
                motion if previous is self._read else look.changes_from(self._read) & grid.in_view
            )
            self._changes = [Change(r, edges & r, look, self._read) for r in self._regions(edges)]
        self.work(frame, time)

    def work(self, frame: Image, time: float) -> None:
        """Read whatever has been still for long enough, in a frame like the last."""
        if self.look is None:
            return
        if self._survey_due:
            self._survey(frame, time, self.look)
            return
        grid, changes, covers = self.grid, self._changes, self._covers
        self._changes, self._covers = [], []
        read, waiting, resting = grid.nothing(), grid.nothing(), grid.nothing()
        for change in changes:
            known = [cover for cover in covers if (cover.mask & change.region).any()]
            at_rest = self._is_at_rest(change, known)
            if self._is_due(time, change, known, at_rest=at_rest):
                known = self._examine(frame, time, change, known)
                covered = grid.union(cover.mask for cover in known)
                read |= change.region & ~covered
                change = replace(change, region=covered, edges=change.edges & covered)
                at_rest = not any(cover.restless for cover in known)
            self._changes += [change] if change.region.any() else []
            self._covers += [cover for cover in known if cover not in self._covers]
            hidden = resting if at_rest else waiting
            hidden |= grid.union([change.region, *(cover.mask for cover in known)])
        self.hidden = self._unsettled = waiting | resting
        self.resting = resting & ~waiting
        self._waiting_since = np.where(waiting, np.minimum(self._waiting_since, time), math.inf)
        if read.any():
            self._remember(self.look, read)
        elif self.cards.in_doubt:
            self.cards.look_again(frame, grid, self.hidden)

    def _is_elsewhere(self, look: Look) -> bool:
        """Whether most of what was on the table has gone at once, markers and all."""
        if self._read is None:
            return False
        landmarks = (self._read.edges > 40) & self.grid.in_view
        changed = look.changes_from(self._read) & landmarks
        return area(changed) > 0.6 * area(landmarks)

    def _still_for(self, time: float, where: Mask) -> float:
        """Seconds since more than a speck of a region moved."""
        moved = self._moved[where]
        speck = 4
        return time - float(np.partition(moved, -speck)[-speck]) if len(moved) > speck else math.inf

    def _regions(self, edges: Mask) -> list[Mask]:
        """Group changed edges into regions: first the arms, each with whatever it lies over."""
        if area(edges) <= SPECK_AREA:
            return []
        regions = [part for part in parts(grow(edges, JOIN_MM)) if area(part & edges) > SPECK_AREA]
        at_rim = edges & self.grid.rim
        arms = self.grid.union(region for region in regions if (region & at_rim).any())
        if not arms.any():
            return regions
        joined = parts(self.grid.union([*regions, fill(arms, ARM_MM)]))
        return [region for region in joined if (region & edges).any()]

    def _beyond(self, change: Change, covers: list[_Cover]) -> Mask:
        """Return the part of a change that is not just the swaying of what stays there."""
        if not covers:
            return change.region
        return change.region & ~grow(self.grid.union(cover.mask for cover in covers), SWAY_MM)

    def _is_at_rest(self, change: Change, covers: list[_Cover]) -> bool:
        """Whether a change is all known to be something that stays, and is much as it was."""
        if not covers or any(cover.restless for cover in covers):
            return False
        if area(change.edges & self._beyond(change, covers)) > FINGERS_AREA / 2:
            return False
        left = self.grid.union(cover.edges for cover in covers) & ~change.region
        return area(left) < 2 * FINGERS_AREA

    def _is_due(self, time: float, change: Change, covers: list[_Cover], *, at_rest: bool) -> bool:
        if at_rest:
            return time >= min(cover.next_look for cover in covers)
        # Only a hand of cards may sway while the table beside it is read.
        fans = self.grid.mask(card.outline for cover in covers for card in cover.fanned)
        news = self._beyond(change, [c for c in covers if c.fanned and not c.restless])
        news = news & ~grow(fans, FINGERS_MM) if fans.any() else news
        arm = area(change.edges & news & self.grid.rim) > SPECK_AREA
        if self._still_for(time, news) >= (STILL_AT_RIM if arm else STILL):
            return True
        # The median, since the front of a moving arm is always over calm places.
        since = float(np.median(np.minimum(self._waiting_since[change.edges], time)))
        return time - max([since, *(cover.time for cover in covers)]) >= RESTLESS

    def _survey(self, frame: Image, time: float, look: Look) -> None:
        """Read the whole mat, but for any arms, as soon as it is still."""
        grid, before = self.grid, self._read or look
        if self._survey_since is None:
            self._survey_since = time
        waited = time - self._survey_since
        self.hidden, self.resting = grid.on_mat, grid.nothing()
        moving = self._moved > time - STILL
        # With no earlier picture to tell an arm by, any movement at all is worth waiting out.
        restless = area(moving & grid.on_mat) > (4 * CARD_AREA if self._read else SPECK_AREA)
        if waited < STILL or (restless and waited < PATIENCE_SURVEY):
            return
        edges = look.changes_from(before, shifted=True) & grid.in_view
        hidden = grid.nothing()
        for region in parts(self._unsettled):
            if area(region & edges) > FINGERS_AREA:
                hidden |= region
        for region in self._regions(edges | moving):
            # A poor fit leaves edges everywhere, so those alone do not make an arm.
            arm = (region & edges & grid.rim).any() and look.shows_skin(before, region)
            if arm or self._still_for(time, region) < STILL:
                hidden |= region
        found = self.cards.read(frame, grid, grid.in_view & ~hidden)
        fan = fanned(grid, self.cards.unknown(found), ())
        held = grow(grid.mask(card.outline for card in fan), JOIN_MM)
        if self._read is None:
            # The table beneath has never been seen, so the hand must go on differing from a guess.
            before = look.painted_over(held)
        hidden |= held
        found = [card for card in found if not (grid.mask([card.outline]) & hidden).any()]
        change = Change(grid.in_view & ~hidden, edges, look, before, shifted=True)
        self.cards.believe(
            grid, change, found, self.cards.within(grid, grow(hidden, CARD_REACH_MM))
        )
        self._read, self.hidden = look.keeping(before, grow(hidden, SHADOW_MM)), hidden
        self._note_bare(look, change.region)
        self._changes = [
            Change(part, (edges | moving | held) & part, look, self._read) for part in parts(hidden)
        ]
        self._covers, self._survey_due = [], False

    def _remember(self, look: Look, read: Mask) -> None:
        """Take a frame as read, but for what is hidden and the shadow that it casts."""
        unread = self.hidden | (grow(self.hidden, SHADOW_MM) & ~read)
        self._read = look.keeping(self._read or look, unread)
        self._note_bare(look, read)

    def _note_bare(self, look: Look, read: Mask) -> None:
        self.stale |= read
        cards = self.cards.cover(self.grid, ())
        if self._bare is None:
            self._bare = (self._read or look).painted_over(cards)
        else:
            self._bare = look.keeping(self._bare, cards | grow(self.hidden, SHADOW_MM))

    def _examine(
        self, frame: Image, time: float, change: Change, covers: list[_Cover]
    ) -> list[_Cover]:
        """Read what lies in a change, and return what covers the rest of it, if anything does."""
        grid, cards = self.grid, self.cards
        found = (
            cards.read(frame, grid, change.region) if (change.region & grid.on_mat).any() else []
        )
        new = cards.unknown(found)
        fan = fanned(grid, new, [card for cover in covers for card in cover.fanned])
        table = grid.in_view & ~grid.corners & ~cards.cover(grid, found)
        bare = self._bare or change.before
        on_bare = change.now.changes_from(bare)
        vacated = cards.vacated(grid, change, found, bare, on_bare)
        explained = grow(grid.mask(card.outline for card in (*found, *vacated)), 9)
        strange = change.edges & on_bare & change.now.has_edges_beyond(change.before)
        strange &= ~grid.corners & ~explained
        if fan:
            # Beside a hand that stays, what has long been still is the table, or is on it.
            strange &= self._moved > time - PATIENCE[1]
        hands = find_hands(grid, strange, new, fan, partial(self._still_for, time))
        if not fan and self._is_furniture(time, change, hands.mask, table):
            hands = Hands(grid.nothing(), [])
        thing, covered = self._things(time, change, strange & table & ~hands.mask, table)
        covered |= hands.mask
        lying = [card for card in found if card not in hands.held]
        unsure = [
            card
            for card in cards.unknown(lying)
            if self._still_for(time, grid.mask([card.outline]) & ~grow(hands.mask, 6)) < STILL
        ]
        lying = [card for card in lying if card not in unsure]
        moving = change.edges & (self._moved > time - STILL) & ~grow(covered, SWAY_MM)
        restless = bool(unsure) or area(moving) > SPECK_AREA
        if area(moving) > SPECK_AREA:
            covered |= fill(grow(moving, JOIN_MM), ARM_MM)
        beneath = cards.beneath(grid, grow(covered, JOIN_MM), lying, vacated)
        covered |= grid.mask(card.outline for card in beneath)
        covered &= ~grow(grid.mask(card.outline for card in lying), 3)
        covered |= grow(grid.mask(card.outline for card in (*hands.held, *unsure)), 6)
        beneath += cards.within(grid, grow(thing, CARD_REACH_MM))
        cards.believe(
            grid, replace(change, region=change.region & ~covered), lying, beneath, vacated
        )
        if area(covered & change.edges) <= SPECK_AREA:
            return []
        pause = hands.undecided_for or (SECOND_LOOK if fan else PATIENCE[0])
        return [_Cover(covered, change.edges & covered, time, fan, restless, time + pause)]

    def _things(self, time: float, change: Change, edges: Mask, table: Mask) -> tuple[Mask, Mask]:
        """Return what has been put down over the table, and what may yet prove to be a hand."""
        nothing = self.grid.nothing()
        if area(edges) <= FINGERS_AREA:
            return nothing, nothing.copy()
        thing = fill(edges, ARM_MM) & table
        if area(thing) > CARD_AREA and has_left(change.now, change.before, thing, table):
            return nothing, nothing.copy()
        if area(thing) > 1.5 * CARD_AREA and not self._is_furniture(time, change, thing, table):
            return nothing, grow(fill(edges, ARM_MM), 6)
        if 0.4 * CARD_AREA < area(thing & self.grid.on_mat) <= 1.5 * CARD_AREA:
            self.cards.doubt(thing)
        return thing if area(thing) > CARD_AREA else nothing.copy(), nothing

    def _is_furniture(self, time: float, change: Change, thing: Mask, table: Mask) -> bool:
        edges = change.edges & thing
        if not edges.any() or has_left(change.now, change.before, thing & table, table):
            return True
        # The median, so that play going on beside a coat does not keep the coat new.
        rested = time - float(np.median(self._moved[edges]))
        at_rim = bool((edges & self.grid.rim).any())
        # Reaching in and looking like skin are each a sign of a hand, and each buys time.
        if rested <= PATIENCE[at_rim]:
            return False
        return rested > PATIENCE[at_rim + change.now.shows_skin(change.before, thing)]
