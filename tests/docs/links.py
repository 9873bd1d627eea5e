#!/usr/bin/env python3
"""Checks that each relative link in the manual leads to a file, and to a heading if it names one."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def prose_of(page: Path) -> str:
    return re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def fragments_of(page: Path) -> set[str]:
    """The fragment that GitHub gives each heading."""
    headings = re.findall(r"^#+ (.*)$", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def main() -> None:
    broken: list[str] = []
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]):
        for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose_of(page)):
            path, _, fragment = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (fragment and fragment not in fragments_of(target)):
                broken.append(f"{page.relative_to(ROOT)}: broken link to {link}")
    if broken:
        sys.exit("\n".join(broken))


if __name__ == "__main__":
    main()
