#!/usr/bin/env python3
"""Gives each file and folder of the Unity package a .meta file. Unity ignores those that lack one in a package from git.

A GUID is made once, from the path, and then never changes: games' scenes refer to it. Move a .meta with its file.

usage: unity_meta.py [--check]
"""

import hashlib
import re
import sys
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1] / "port/unity"
IMPORTERS = {".cs": "MonoImporter", ".asmdef": "AssemblyDefinitionImporter", ".json": "PackageManifestImporter"}


def is_imported(path: Path) -> bool:
    """Unity skips a folder whose name ends in `~`, but it copies what is inside each sample."""
    parts = path.relative_to(PACKAGE).parts
    return path.suffix != ".meta" and (not parts[0].endswith("~") or (parts[0] == "Samples~" and len(parts) > 2))


def meta_of(path: Path) -> Path:
    return path.with_name(path.name + ".meta")


def text_for(path: Path) -> str:
    guid = hashlib.sha256(f"com.muster.director/{path.relative_to(PACKAGE).as_posix()}".encode()).hexdigest()[:32]
    importer = "folderAsset: yes\nDefaultImporter" if path.is_dir() else IMPORTERS[path.suffix]
    return f"fileFormatVersion: 2\nguid: {guid}\n{importer}:\n  externalObjects: {{}}\n"


def main() -> None:
    wanted = {meta_of(path): path for path in PACKAGE.rglob("*") if is_imported(path)}
    if sys.argv[1:] != ["--check"]:
        for meta, path in wanted.items():
            if not meta.exists():
                meta.write_text(text_for(path))
    present = set(PACKAGE.rglob("*.meta"))
    faults = [f"{meta} is missing: run ./dev format" for meta in wanted.keys() - present]
    faults += [f"{meta} has no file" for meta in present - wanted.keys()]
    guids = {guid for meta in present for guid in re.findall(r"^guid: ([0-9a-f]{32})$", meta.read_text(), re.MULTILINE)}
    if len(guids) != len(present):
        faults.append("a .meta file has no GUID, or that of another")
    sys.exit("\n".join(sorted(faults)) or None)


if __name__ == "__main__":
    main()
