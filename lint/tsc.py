"""Run `tsc --checkJs`, and report what it finds outside the scripts of the first release.

tsc checks every file that a checked one imports, whatever its settings exclude. So it reads them
all, which also gives new scripts the types that it infers for old ones, and its report is filtered.
"""

import json
import re
import subprocess
import sys
from collections.abc import Container
from pathlib import Path

ROOT = Path(__file__).parent.parent


def first_release() -> set[str]:
    """Return the scripts that are not checked. Biome reads the same list."""
    patterns = json.loads((ROOT / "lint/first-release.json").read_text())["files"]["includes"]
    return {pattern[1:] for pattern in patterns if pattern.startswith("!")}


def findings(report: str, unchecked: Container[str]) -> list[str]:
    """A syntax error (TS1000 to TS1999) counts anywhere, since tsc then checks no types at all."""
    found = re.findall(r"^\S.*(?:\n[ \t].*)*", report, re.MULTILINE)
    places = (re.match(r"(.+?)\(\d+,\d+\): error TS(?!1\d{3}:)", each) for each in found)
    return [
        each
        for each, place in zip(found, places, strict=True)
        if not (place and place[1] in unchecked)
    ]


def main() -> int:
    command = ["node_modules/.bin/tsc", "--pretty", "false"]
    tsc = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    found = findings(tsc.stdout, first_release())
    if tsc.returncode < 0 or (tsc.returncode and (tsc.stderr or not tsc.stdout)):
        found.append(f"tsc failed with status {tsc.returncode}: {tsc.stderr}")
    print("\n".join(found) or "tsc: no issues found")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
