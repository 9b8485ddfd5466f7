"""Checks that the includes in src/ and include/ point down the layers, and never in a circle.

Run it from the project's root. It prints each breach, and exits with 1 if there is one.
"""
import re
import sys
from collections import deque
from pathlib import Path
from typing import Iterator, NamedTuple

PUBLIC = "include/knight"
SOLVER_BASE = "src/solver/*"  # its files, without its folders

# What each part may include besides itself: folders, single files and libraries.
MAY_INCLUDE = {
    "src/main.c": ["src/cli", "src/http", "src/engine", "src/settings", "src/observe", "src/api",
                   "src/notation", "src/picture", "src/base", PUBLIC],
    "src/cli": ["src/engine", "src/api", "src/settings", "src/base", PUBLIC],
    "src/http": ["src/engine", "src/api", "src/settings", "src/observe", "src/base", PUBLIC,
                 "src/picture/palette.h", "microhttpd.h"],
    "src/engine": ["src/api", "src/base", PUBLIC],
    "src/settings": ["src/base", PUBLIC],
    "src/observe": ["src/base", PUBLIC],
    "src/api": ["src/notation", "src/picture", "src/base", PUBLIC, "cJSON.h"],
    "src/notation": ["src/base", PUBLIC],
    "src/picture": ["src/base", PUBLIC],
    "src/base": ["include/knight/context.h"],
    **{f"src/solver/{solver}": ["src/solver/walk_count", "src/solver/kernel", "src/solver/graph",
                                SOLVER_BASE, PUBLIC]
       for solver in ["probability", "path", "trip", "tour", "count", "walk", "puzzle"]},
    "src/solver/walk_count": ["src/solver/kernel", "src/solver/graph", SOLVER_BASE, PUBLIC],
    "src/solver/kernel": ["src/solver/graph", SOLVER_BASE, PUBLIC],
    "src/solver/graph": [SOLVER_BASE, PUBLIC],
    SOLVER_BASE: [PUBLIC],
    PUBLIC: [],
}

# Only the parts that list these may use them. Any other system header is free to all.
CONFINED_LIBRARIES = ["microhttpd.h", "cJSON.h"]

ROOTS = ["include", "src"]  # the compiler's -I flags, in order
DIRECTIVE = re.compile(r'\s*#\s*include\s*("[^"]*"|<[^>]*>|\S*)')


class Include(NamedTuple):
    file: str
    line: int
    written: str  # with its quotes or angle brackets
    target: str | None  # the project's file that it names, if any


def is_within(path: str, place: str) -> bool:
    return place in (path, f"{Path(path).parent}/*") or path.startswith(place + "/")


def part_of(file: str) -> str | None:
    return next((part for part in MAY_INCLUDE if is_within(file, part)), None)


def module_of(file: str) -> str:
    return str(Path(file).with_suffix(""))


def read_includes(file: str, files: list[str]) -> Iterator[Include]:
    for line, text in enumerate(Path(file).read_text(encoding="utf-8").split("\n"), start=1):
        if match := DIRECTIVE.match(text):
            candidates = [f"{root}/{match[1][1:-1]}" for root in ROOTS]
            target = next((path for path in candidates if path in files), None)
            yield Include(file, line, match[1], target)


def broken_rule(include: Include) -> str | None:
    used = include.target
    if used is None:
        name = include.written[1:-1]
        is_ours = any(Path(root, name).exists() for root in ROOTS)  # such as <./api/call.h>
        if is_ours or not include.written.startswith("<"):
            return f"{include.written} is not a plain path from src/ or include/ to a C file"
        used = Path(name).name
        if used not in CONFINED_LIBRARIES:
            return None
    part = part_of(include.file)
    if part is None:  # reported once for the whole file
        return None
    allowed = [part, *MAY_INCLUDE[part]]
    if any(is_within(used, place) for place in allowed):
        return None
    return f"{part} may not include {include.written}, only {', '.join(allowed)}"


def shortest_circle(start: str, uses: dict[str, dict[str, Include]]) -> list[Include]:
    """The includes that lead from a module back to it, or none."""
    trails: dict[str, list[Include]] = {start: []}
    queue = deque([start])
    while queue:
        module = queue.popleft()
        for used, include in uses.get(module, {}).items():
            if used == start:
                return trails[module] + [include]
            if used not in trails:
                trails[used] = trails[module] + [include]
                queue.append(used)
    return []


def describe_circles(includes: list[Include]) -> Iterator[str]:
    """Enough circles to show every module that is on one."""
    uses: dict[str, dict[str, Include]] = {}
    for include in includes:
        module = module_of(include.file)
        if include.target and module_of(include.target) != module:
            uses.setdefault(module, {}).setdefault(module_of(include.target), include)
    shown: set[str] = set()
    for module in uses:
        if module not in shown and (circle := shortest_circle(module, uses)):
            modules = [module_of(step.file) for step in circle]
            shown.update(modules)
            names = " -> ".join([*modules, module])
            steps = "".join(f"\n    {step.file}:{step.line}: {step.written}" for step in circle)
            yield f"{circle[0].file}:{circle[0].line}: includes go in a circle: {names}{steps}"


def find_breaches() -> Iterator[str]:
    files = sorted(str(path) for root in ROOTS for path in Path(root).rglob("*.[ch]"))
    if not files:
        yield "There is no C file in src/ or include/. Run this from the project's root."
    for file in files:
        if part_of(file) is None:
            yield f"{file}:1: its folder is not in the table of {Path(__file__).name}"
    includes = [include for file in files for include in read_includes(file, files)]
    for include in includes:
        if rule := broken_rule(include):
            yield f"{include.file}:{include.line}: {rule}"
    yield from describe_circles(includes)


if __name__ == "__main__":
    breaches = list(find_breaches())
    for breach in breaches:
        print(breach)
    sys.exit(1 if breaches else 0)
