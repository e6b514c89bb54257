import os

import pytest
from playwright.sync_api import expect

from benchmarks.served import Served
from tests.browser.checks import SMALL_PHONE, check_page
from tests.companion.archive.keeping import companion

pytestmark = pytest.mark.browser


def restore(page):
    page.get_by_role("dialog").get_by_role("button", name="Restore").click()
    expect(page.get_by_text("The backup is restored.")).to_be_visible()


def test_a_phone_alone_mends_a_damaged_table_and_restores_a_large_file(visit, tmp_path):
    data, backup = tmp_path / "data", tmp_path / "backup.zip"
    with Served(data) as served:
        served.ask("/api/matches", {"game": "wizards-war"})
        served.process.terminate()
        served.process.wait(60)
    (data / "cards").mkdir()
    (data / "cards/large.bin").write_bytes(large := os.urandom(17_000_000))
    companion("backup", backup, "--data", data)
    (data / "cards/large.bin").unlink()
    (data / "matches.sqlite").write_text("nonsense" * 100)

    with Served(data) as served:
        page = visit(served.url, SMALL_PHONE)
        expect(page.get_by_text("and holds 1 match.")).to_be_visible()
        check_page(page)
        page.get_by_role("button", name="Restore this backup").click()
        restore(page)
        assert served.ask("/api/table")["match"] == 1

        page.goto(f"{served.url}/doctor")
        page.get_by_role("link", name="Restore a backup").click()
        page.wait_for_load_state()
        page.locator("#file").set_input_files(backup)
        restore(page)
        assert (data / "cards/large.bin").read_bytes() == large

        page.goto(f"{served.url}/backups")
        check_page(page)
        page.get_by_role("button", name="Delete… before-restore-1").click()
        with page.expect_navigation():
            page.get_by_role("dialog").get_by_role("button", name="Delete").click()
        assert [path.name for path in data.glob("before-*")] == ["before-restore-2"]
