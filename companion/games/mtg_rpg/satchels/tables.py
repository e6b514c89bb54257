"""A list with a header row, as spreadsheets and collection apps save it."""

from collections.abc import Sequence

from companion.games.mtg_rpg.satchels import fields
from companion.games.mtg_rpg.satchels.fields import Listing
from rules.cardsets.rows import Row, Sheet, read_sheet
from rules.errors import Malformed

_COLUMNS = {
    "rarity": ("rarity", "rarities", "card rarity"),
    "type": ("type line", "type", "types", "card type"),
    "colours": ("mana cost", "cost", "mana", "colours", "colors", "colour", "color"),
    "board": ("board", "section"),
}


def read_table(lines: Sequence[str]) -> Listing | None:
    """Return None if there is no header row. Raises `Malformed`, with the line."""
    sheet = read_sheet(lines, _COLUMNS, "line")
    if not sheet:
        return None
    counted = "copies" in sheet.keys
    if not counted:
        sheet.note(sheet.heading, "no column is headed Count, so each row is one copy.")
    listing = Listing(notes=sheet.notes)
    for row, why in sheet.left_out:
        listing.skip(row.line, " ".join(row.filled), why)
    for row in sheet.cards:
        try:
            _read_row(listing, sheet, row, counted)
        except Malformed as error:
            raise sheet.error(row, error.cause) from None
    return listing


def _read_row(listing: Listing, sheet: Sheet, row: Row, counted: bool) -> None:
    if any(row.cells[len(sheet.keys) :]):
        raise Malformed(
            "this row has more cells than the header: put quotes round a name with commas"
        )
    given = sheet.values(row)
    if given.get("board", "").lower().startswith("maybe"):
        listing.skip(row.line, given.get("name", ""), "a maybe")
        return
    if counted and "copies" not in given:
        raise Malformed(f"{row.filled[0][:40]!r} has no count: give one, or delete the row")
    card = fields.make_card(
        given.get("name", ""),
        fields.read_count(given.get("copies", "1")),
        fields.read_rarity(given.get("rarity", "")),
        given.get("type", ""),
        fields.read_colours(given.get("colours", "")),
    )
    listing.cards.append((row.line, card))
