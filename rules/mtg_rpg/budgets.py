"""What a character costs, and what is wrong with one. Points are exact fractions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from rules import Refusal
from rules.dice import why_not_rolled
from rules.mtg_rpg.character import (
    BASIC,
    DISCIPLINES,
    LETTERS,
    RARITIES,
    SKILLS,
    STATS,
    TRAITS,
    UNRATED,
    WALKER_SKILLS,
    Card,
    Character,
    Talent,
    name_key,
    title_of,
)
from rules.mtg_rpg.mana import ARTIFACT, COLOURLESS, NAMES, allied, colours_of
from rules.mtg_rpg.spells import Spell
from rules.words import counted, listed

CARD_PRICES = {
    BASIC: Fraction(1, 10),
    UNRATED: Fraction(0),
    **dict(zip(RARITIES, map(Fraction, (0.5, 1, 2, 4, 8)), strict=True)),
}
SPARK_PRICE = 5
SPARK_GIFT = 10
"""Of experience, and of satchel points."""

Agreed = Mapping[tuple[str, str], str]
"""The rarity of each keyword that has been priced, by its name's key and its Discipline."""


@dataclass(frozen=True)
class Budget:
    spent: Fraction | int
    limit: Fraction | int

    @property
    def over(self) -> bool:
        return self.spent > self.limit

    def __str__(self) -> str:
        return f"{float(self.spent):g} of {float(self.limit):g}"


def level(rarity: str) -> int:
    """Return the dots that open a rarity (M4), which is also a talent's price (M7)."""
    return RARITIES.index(rarity) + 1


def dot_price(sheet: Character, trait: str, new_dots: int) -> int:
    """M11."""
    if trait in STATS:
        return 5 * new_dots
    if trait == sheet.primary:
        return 2 * new_dots
    if trait in DISCIPLINES and sheet.primary:
        return (3 if allied(LETTERS[sheet.primary], LETTERS[trait]) else 5) * new_dots
    return 3 * new_dots


def most_dots(trait: str) -> int:
    return 10 if trait in STATS else 5


def budgets(sheet: Character) -> dict[str, Budget]:
    """Return each budget by name. Experience pays for a satchel beyond its own points."""
    gift = SPARK_GIFT * (sheet.spark == "ignited")
    dots, bought = Counter(sheet.created), 0
    for trait in sheet.raised:
        dots[trait] += 1
        bought += dot_price(sheet, trait, dots[trait])
    bought += sum(2 * level(talent.rarity) for talent in sheet.talents if talent.learned)
    talents = sum(level(talent.rarity) for talent in sheet.talents if not talent.learned)
    cards = sum((card.count * CARD_PRICES[card.rarity] for card in sheet.satchel), Fraction(0))
    earned, allowance = sheet.experience + gift, 15 + gift
    extra = max(min(cards - allowance, Fraction(earned - bought)), Fraction(0))
    return {
        "disciplines": Budget(_created(sheet, DISCIPLINES), 3),
        "skills": Budget(_created(sheet, (*SKILLS, *WALKER_SKILLS)), 6),
        "talents": Budget(talents + SPARK_PRICE * bool(sheet.spark), 6),
        "satchel": Budget(cards, allowance + extra),
        "experience": Budget(bought + extra, earned),
    }


def problems(sheet: Character, agreed: Agreed | None = None) -> Iterator[Refusal]:
    """Yield all that keeps a character out of an encounter, in the order of the sheet."""
    spent = budgets(sheet)
    if refusal := why_not_stats(sheet):
        yield refusal
    yield from _discipline_problems(sheet, spent["disciplines"])
    yield from _skill_problems(sheet, spent["skills"])
    if spent["talents"].over:
        message = f"Keywords, abilities and the Spark take {spent['talents']} points."
        yield Refusal("M7", message, "Drop one, or learn it with experience.")
    for talent in sheet.talents:
        yield from _talent_problems(sheet, talent, agreed or {})
    if spent["satchel"].over:
        yield Refusal("M9", f"The satchel takes {spent['satchel']} points.", "Take cards out.")
    yield from filter(None, (why_not_carry(sheet, card) for card in sheet.satchel))
    if spent["experience"].over:
        message = f"{spent['experience']} experience is spent."
        yield Refusal("M11", message, "Take something back, or earn more.")
    for trait in TRAITS:
        if sheet.dots(trait) > most_dots(trait):
            message = f"{title_of(trait)} stops at {most_dots(trait)}."
            yield Refusal("M11", message, "Take the last dot back.")


def why_not_stats(sheet: Character) -> Refusal | None:
    if not sheet.dice:
        return Refusal("M2", "The stats have not been rolled.", "Roll seven d4.")
    if refusal := why_not_rolled("M2", sheet.dice, 4, count=7):
        return refusal
    kept = sorted(sheet.dice)[1:]
    if sorted(sheet.created.get(stat, 0) for stat in STATS) != kept:
        message = f"The six dice that were kept are {listed(map(str, reversed(kept)))}."
        return Refusal("M2", message, "Give each stat one of them.")
    return None


def why_not_carry(sheet: Character, card: Card) -> Refusal | None:
    if card.rarity == UNRATED:
        return Refusal("M9", f"{card.name} has no rarity.", "Give its lowest modern rarity.")
    if card.legend and not card.earned:
        message = f"{card.name} is a Legend or Planeswalker."
        return Refusal("M10", message, "Earn it in the story first, or take it out.")
    return None if card.land else why_not_versed(sheet, card, card.spell)


def why_not_versed(sheet: Character, card: Card, spell: Spell | None) -> Refusal | None:
    """M4. While a card's colour is not known, any Discipline may be the one."""
    needed = level(card.rarity) if card.rarity in RARITIES else 1
    known = card.colours.replace(COLOURLESS, "") + (colours_of(spell.cost) if spell else "")
    if spell or card.colours:
        short = [NAMES[each] for each in known or ARTIFACT if sheet.dots(NAMES[each]) < needed]
    else:
        short = ["a Discipline"] * (max(map(sheet.dots, DISCIPLINES)) < needed)
    if short:
        message = f"{card.name} is {card.rarity}: it needs {counted(needed, 'dot')} in {short[0]}."
        return Refusal("M4", message, "Raise the Discipline, or choose another card.")
    return None


def agreed_prices(sheets: Iterable[Character]) -> Agreed:
    """M7. Where sheets differ, the first one's price holds."""
    agreed: dict[tuple[str, str], str] = {}
    for talent in (t for sheet in sheets for t in sheet.talents if t.kind == "keyword"):
        agreed.setdefault((name_key(talent.name), talent.discipline), talent.rarity)
    return agreed


def _created(sheet: Character, traits: Iterable[str]) -> int:
    return sum(sheet.created.get(trait, 0) for trait in traits)


def _discipline_problems(sheet: Character, budget: Budget) -> Iterator[Refusal]:
    if budget.over:
        yield Refusal("M3", f"Disciplines take {budget} dots.", "Take a dot back.")
    if sum(trait in sheet.created for trait in DISCIPLINES) > 2:
        yield Refusal("M3", "A new character has at most two Disciplines.", "Drop one.")
    if sheet.primary not in sheet.created:
        yield Refusal("M3", "There is no Primary colour.", "Choose a colour that has a dot.")


def _skill_problems(sheet: Character, budget: Budget) -> Iterator[Refusal]:
    if budget.over:
        yield Refusal("M5", f"Skills take {budget} dots.", "Take a dot back.")
    for skill in SKILLS:
        if sheet.created.get(skill, 0) > 2:
            message = f"A new character has at most 2 dots in {title_of(skill)}."
            yield Refusal("M5", message, "Buy more with experience.")
    for skill in WALKER_SKILLS:
        if skill in sheet.created or (sheet.dots(skill) and sheet.spark != "ignited"):
            message = f"{title_of(skill)} is a Planeswalker's Skill."
            yield Refusal("M12", message, "Buy it with experience, once the Spark has ignited.")


def _talent_problems(sheet: Character, talent: Talent, agreed: Agreed) -> Iterator[Refusal]:
    discipline = talent.discipline
    if not (sheet.dots(discipline) if talent.learned else discipline in sheet.created):
        message = f"{talent.name} needs the {discipline} Discipline."
        yield Refusal("M7", message, "Choose from your own colours.")
    price = agreed.get((name_key(talent.name), discipline), talent.rarity)
    if talent.kind == "keyword" and price != talent.rarity:
        message = f"{talent.name} has been agreed to be {price} in {discipline}."
        yield Refusal("M7", message, "Pay that price.")
    if name_key(talent.name) in ("spark", "the spark"):
        message = f"The Spark costs {SPARK_PRICE} points, at creation only."
        yield Refusal("M8", message, "Take it as the Spark, not as a keyword.")
