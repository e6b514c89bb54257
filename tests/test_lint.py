"""Which of tsc's findings fail `make lint`."""

from lint.tsc import findings, first_release

OLD = "companion/web/static/dom.js"


def test_only_the_first_releases_scripts_are_excused_and_only_from_types():
    excused = f"{OLD}(8,19): error TS7006: No type.\n  Its cause."
    kept = [
        "companion/web/static/new.js(1,1): error TS2322: Wrong type.\n  Its cause.",
        f"{OLD}(9,1): error TS1005: ';' expected.",
        "error TS5023: Unknown compiler option.",
    ]
    assert findings("\n".join([excused, *kept, excused, ""]), first_release()) == kept


def test_the_list_of_excused_scripts_never_grows():
    assert len(first_release()) <= 66
