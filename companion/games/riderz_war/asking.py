"""While the camera enters the moves, the table asks for what it cannot see: Cores and aims."""

from collections.abc import Iterator, Mapping

from companion.games.riderz_war.desk import Desk
from companion.games.riderz_war.keys import numbered
from companion.table.notices import Choice, Field, Notice
from rules.seats import SEATS

_NUMBER = "number"


def notices(desk: Desk) -> Iterator[Notice]:
    state = desk.state
    for seat in SEATS:
        draft = desk.draft(seat)
        deciding = seat == state.awaited and (state.triggers or state.phase == "damage")
        if not (draft or deciding):
            continue
        prompt = desk.prompt(seat)
        keys = {option.value: f"♥{n} · " for n, option in enumerate(numbered(prompt), 1)}
        choices = tuple(
            Choice(option.value, keys.get(option.value, "") + option.label)
            for option in prompt.options
            if not option.refusal and option.value != "concede"
        )
        fields: tuple[Field, ...] = ()
        if prompt.kind == "number":
            fields = (Field(_NUMBER, "Cores", str(prompt.low), low=prompt.low, high=prompt.high),)
            choices = (Choice(_NUMBER, "OK"),)
        # A tap on a question that has since moved on must not answer the next one.
        name = f"ask-{seat}-{desk.referee.match.seq}-{len(draft)}"
        yield Notice(
            name, "waiting", prompt.text, seat, choices=choices, fields=fields, private=True
        )


def answer(desk: Desk, notice: str, choice: str, values: Mapping[str, str]) -> None:
    seat = notice.split("-")[1]
    desk.go(seat, (*desk.draft(seat), values.get(_NUMBER, choice)), "phone")
