"""Reads a mutant's patch, and builds programs that contain its fault.

Only the units that the patch changes are compiled again. They are linked ahead of the ordinary build's libraries, so
the linker takes their functions in place of the sound ones.
"""

import json
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MUTABLE_FOLDERS = ("rules", "solver")
PRECOMPILED_HEADER = re.compile(r' -Winvalid-pch -include ("[^"]*"|\S+)')


@dataclass(frozen=True)
class Mutant:
    patch: Path
    changed: list[Path]
    breaks_guarantee: bool
    first_tests: str | None  # the GoogleTest filter of the patch's `Caught by:` line

    @property
    def name(self) -> str:
        return self.patch.stem

    @property
    def in_solver(self) -> bool:
        return self.name.startswith("solver-")

    @property
    def in_kernel(self) -> bool:
        return any(file.is_relative_to(ROOT / "rules/kernel") for file in self.changed)

    @property
    def in_header_of_rules(self) -> bool:
        return any(file.is_relative_to(ROOT / "rules") and file.suffix == ".hpp" for file in self.changed)


def read_mutant(patch: Path) -> Mutant:
    text = patch.read_text()
    caught_by = re.search(r"^Caught by: *(\S+)", text, re.MULTILINE)
    return Mutant(
        patch=patch,
        changed=[ROOT / name for name in re.findall(r"^\+\+\+ b/(.*)$", text, re.MULTILINE)],
        breaks_guarantee="\nBreaks no guarantee.\n" not in text,
        first_tests=caught_by[1] if caught_by else None,
    )


@dataclass(frozen=True)
class Unit:
    """What the compiler is given at a time: one file, or one folder."""

    command: str  # without its input and output
    sources: list[Path]
    files_read: set[Path]  # leaves out the files of the precompiled header


class Build:
    """The ordinary build, which must be up to date."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        entries = json.loads((folder / "compile_commands.json").read_text())
        self.units = [self._unit(entry["command"]) for entry in entries if re.search(r"/muster_(rules|search|solver)\.dir/", entry["command"])]

    def program(self, name: str) -> Path:
        return self.folder / "bin" / name

    def link_command(self, program: str) -> list[str]:
        """The command that links the program, without its output."""
        words = [word for word in shlex.split(self._ninja("commands", "-s", f"bin/{program}")) if word not in (":", "&&")]
        return words[: words.index("-o")] + words[words.index("-o") + 2 :]

    def _ninja(self, tool: str, *arguments: str) -> str:
        return subprocess.check_output(["ninja", "-t", tool, *arguments], cwd=self.folder, text=True)

    def _unit(self, command: str) -> Unit:
        command, files = command.split(" -o ")
        lines = self._ninja("deps", shlex.split(files)[0]).splitlines()[1:]
        read = [(self.folder / line.strip()).resolve() for line in lines if line]
        return Unit(command, [file for file in read if file.suffix == ".cpp"], set(read))


class MutatedBuild:
    """The units that one mutant changes, compiled from a patched copy of the sources in a scratch folder."""

    def __init__(self, build: Build, mutant: Mutant, scratch: Path) -> None:
        self.build, self.scratch = build, scratch
        for folder in MUTABLE_FOLDERS:
            shutil.copytree(ROOT / folder, scratch / folder)
        subprocess.run(["git", "apply", mutant.patch], cwd=scratch, check=True)
        units = self._changed_units(mutant)
        self.objects = [self._compile(number, *unit) for number, unit in enumerate(units)]
        self.objects_of_rules = [obj for obj, (_, sources) in zip(self.objects, units) if sources[0].is_relative_to(ROOT / "rules")]
        if not self.objects:
            raise RuntimeError(f"{mutant.name} changes no file that rules/ or solver/ compiles")

    def program(self, name: str) -> Path:
        linker, *rest = self.build.link_command(name)
        program = self.scratch / name
        objects = self.objects if any(word.endswith("libmuster_solver.a") for word in rest) else self.objects_of_rules
        subprocess.run([linker, "-Wl,-z,muldefs", *objects, *rest, "-o", program], cwd=self.build.folder, check=True)
        return program

    def _changed_units(self, mutant: Mutant) -> list[tuple[str, list[Path]]]:
        if not mutant.in_header_of_rules:
            return [(unit.command, unit.sources) for unit in self.build.units if unit.files_read & set(mutant.changed)]
        # The precompiled header holds the sound headers of rules/, so these units must do without it.
        folders = ["rules", "solver/proofs"] if mutant.in_kernel else ["rules"]
        joined = []
        for folder in folders:
            units = [unit for unit in self.build.units if unit.sources[0].is_relative_to(ROOT / folder)]
            joined.append((PRECOMPILED_HEADER.sub("", units[0].command), [file for unit in units for file in unit.sources]))
        return joined

    def _compile(self, number: int, command: str, sources: list[Path]) -> Path:
        unit = self.scratch / f"unit_{number}.cpp"
        unit.write_text("".join(f'#include "{source.relative_to(ROOT)}"\n' for source in sources))
        compiler, *flags = shlex.split(command)
        # -Og compiles in about half the time of -O2, and runs several times as fast as -O0.
        subprocess.run([compiler, f"-I{self.scratch}", *flags, "-Og", "-w", "-c", unit], cwd=self.scratch, check=True)
        return unit.with_suffix(".o")
