"""Copies a run of the benchmarks into the docs: `cargo bench | python3 benches/record.py`.

In docs/benchmarks.md, the table below `<!-- rows: PREFIX -->` becomes the rows whose names start
so, and each row goes to the table with the longest prefix. The README's table gets each group's
range. Where the run has no rows, the docs stay as they are.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
TIMES = "\N{MULTIPLICATION SIGN}"
TITLES = [
    "Workload",
    "Seconds",
    "MiB",
    "Peer",
    "Seconds",
    "MiB",
    "Faster by",
    "On one thread",
]
ONE_THREAD = " --threads 1"
TABLE = re.compile(r"(<!-- rows: (.*?) -->\n\n)(?:\|.*\n)*")

GROUPS = {
    "Life: soups and methuselahs": r"life/chaos/",
    "Life: large ordered patterns": r"life/order/",
    "Life: self-constructing patterns": r"life/streams/",
    "Life: other rule families": r"families/",
    "Life: soup census": r"census/.* soups$",
    "Life from Python": r"python/(life|algebra)",
    "Terrain: classes and features": r"terrain/(classify|features|radius.*R = 55)",
    "Terrain: masks, floods, distances": r"coast/",
    "Terrain from Python": r"python/classify",
    "Contest: large inputs": r"contest/(?!.*example)",
    "Contest: the examples": r"contest/.*example",
}
"""How each line of the README's table starts, and the names of its rows."""


def cells(row: str) -> list[str]:
    """A name may hold `|`, so the other six cells are counted from the right."""
    return [cell.strip() for cell in row.strip()[1:-1].rsplit("|", 6)]


def table(prefix: str, rows: list[str]) -> str:
    """A row on one thread becomes the last column of the row that it follows."""
    lines: list[list[str]] = []
    for name, *figures in map(cells, rows):
        if name.endswith(ONE_THREAD):
            lines[-1].append(figures[-1])
        else:
            shown = name.removeprefix(prefix).strip(" :,/").replace("|", r"\|")
            lines.append([shown, *figures])
    width = max(map(len, lines))
    rule = ["---" if title in ("Workload", "Peer") else "--:" for title in TITLES]
    body = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    head = f"| {' | '.join(TITLES[:width])} |\n|{'|'.join(rule[:width])}|\n"
    return head + body.replace("| NaN |", "| |")


def with_tables(page: str, rows: list[str]) -> str:
    tables: dict[str, list[str]] = {prefix: [] for _, prefix in TABLE.findall(page)}
    for row in rows:
        name = cells(row)[0]
        prefix = max(filter(name.startswith, tables), key=len, default=None)
        if prefix is None:
            print(f"no table takes the row {name}", file=sys.stderr)
        else:
            tables[prefix].append(row)
    return TABLE.sub(
        lambda old: (
            old[1] + table(old[2], tables[old[2]]) if tables[old[2]] else old[0]
        ),
        page,
    )


def ratios(names: str, rows: list[str]) -> list[float]:
    """Each workload's ratio to its best peer, with our default options."""
    least: dict[str, float] = {}
    for name, *_, last in map(cells, rows):
        if re.match(names, name) and " --" not in name and last.endswith(TIMES):
            ratio = float(last.removesuffix(TIMES))
            least[name] = min(ratio, least.get(name, ratio))
    return sorted(least.values())


def with_ranges(readme: str, rows: list[str]) -> str:
    for label, names in GROUPS.items():
        if found := ratios(names, rows):
            ends = (
                f"{it:.{0 if it >= 10 else 1}f}{TIMES}" for it in (found[0], found[-1])
            )
            line = rf"(?m)^(\| {re.escape(label)}.*\|)[^|]*\|$"
            span = " to ".join(dict.fromkeys(ends))
            readme, count = re.subn(line, rf"\1 {span} |", readme)
            assert count == 1, f"the README has {count} lines for {label}"
    return readme


if __name__ == "__main__":
    rows = []
    for line in sys.stdin:
        print(line, end="", flush=True)
        if line.startswith("| ") and not line.startswith(f"| {TITLES[0]} |"):
            rows.append(line)
    for name, update in ("docs/benchmarks.md", with_tables), ("README.md", with_ranges):
        path = ROOT / name
        path.write_text(update(path.read_text("utf-8"), rows), "utf-8")
