"""Random tables: the campaign's own, and the rules' as they are read out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from gmconsole import content
from gmconsole.dice import notation
from gmconsole.dice.plain import Plain, Term
from gmconsole.errors import Misread
from gmconsole.model.history import Modifier
from gmconsole.model.lore import Result, Table
from gmconsole.model.state import State
from gmconsole.rules.common.context import Context, Roll
from gmconsole.rules.yearzero.combat import monsters
from gmconsole.rules.yearzero.combat.attack_plan import tables as attack_tables
from gmconsole.rules.yearzero.magic.mishaps import MISHAPS
from gmconsole.rules.yearzero.riding import wrecks
from gmconsole.rules.yearzero.travel import camping, mishaps
from gmconsole.text import excerpt, fold

MOST_TABLES, MOST_ROWS = 2000, 20_000
OPEN = 999_999  # the top of a row such as 15+
_INLINE = re.compile(r"\[\[(?:/[a-z]+ )?([^\[\]]{1,40})\]\]")
_MOST_INLINE = 20


def dice_of(die: str) -> Plain:
    """A list of any length has a die of its own."""
    if found := re.fullmatch(r"d([1-9][0-9]{3,4})", die):
        return Plain((Term(1, int(found[1])),))
    if isinstance(dice := notation.parse(die), Plain):
        return dice
    raise Misread(f"A table's die is plain dice, such as d66 or 2d6, not {excerpt(die)}.")


def span(row: Result) -> str:
    return (
        f"{row.low}+"
        if row.high == OPEN
        else f"{row.low}–{row.high}"
        if row.high > row.low
        else f"{row.low}"
    )


def _table(name: str, die: str, rows: Iterable[tuple[int, str]], low: int = 1) -> Table:
    """Each row is given by the highest result that it takes."""
    found = []
    for high, text in rows:
        found.append(Result(low, high, text))
        low = high + (5 if die == "d66" and high % 10 == 6 else 1)
    return Table(name, name, die, tuple(found))


def _numbered(name: str, texts: Sequence[str]) -> Table:
    return _table(name, f"d{max(2, len(texts))}", enumerate(texts, 1))


def injury_text(row: content.InjuryRow) -> str:
    lethal = "instant death" * row.kills or f"lethal, with a death save each {row.limit}" * bool(
        row.limit
    )
    heals = row.healing if row.healing in ("", "permanent") else f"heals in {row.healing} days"
    return (
        "; ".join(filter(None, (lethal, f"saves {row.save:+}" * bool(row.save), row.text, heals)))
        or "no lasting effect"
    )


def _of_the_rules() -> Iterator[Table]:
    for kind, rows in content.injuries().items():
        yield _table(
            f"{kind} injuries",
            "d66",
            ((one.upto, f"{one.name}: {injury_text(one)}") for one in rows),
            11,
        )
    *panic, worst = content.effects().panic
    yield _table(
        "panic",
        "d6",
        (
            (OPEN if one is worst else one.upto, f"{one.name}: {one.text}")
            for one in (*panic, worst)
        ),
    )
    for kind, obstacles in content.obstacles().items():
        yield _numbered(f"{kind} obstacles", [f"{one.name}: {one.text}" for one in obstacles])
    yield _numbered("component damage", [name for name, _ in wrecks.COMPONENTS])
    yield _numbered("magic mishaps", [text for text, _ in MISHAPS])
    yield _table("driving mishaps", "2d6", mishaps.NAMES.items(), 2)
    yield _numbered("camp mishaps", [text for text, _ in camping.MISHAPS])
    yield _numbered(
        "hunting",
        [f"{one.name}: Health {one.health}, food {one.food}" for one in content.travel().hunting],
    )
    for terrain, kinds in content.travel().encounters.items():
        yield _numbered(f"{terrain} encounters", kinds)
    chart = content.ships().chart.items()
    yield _table(
        "battle damage",
        "2d6",
        (
            (n, f"{one.name}, repair DC {one.dc}" + f": {one.text}" * bool(one.text))
            for n, one in chart
        ),
        2,
    )


@cache
def listed() -> dict[str, Table]:
    return {one.id: one for one in _of_the_rules()}


def known(state: State, *, gm: bool = True) -> dict[str, Table]:
    """By name. The campaign's own come first, and are secret, as monsters' attacks are."""
    if not gm:
        return listed()
    attacks = (
        _numbered(f"{name} attacks", [monsters.describe(state, one) for one in rows])
        for name, rows in attack_tables(state).items()
        if rows
    )
    own = state.table(Table)
    others = (one for one in (*listed().values(), *attacks) if one.id not in own)
    return {one.name: one for one in (*own.values(), *others)}


def roll(ctx: Context, table: Table, modifiers: Sequence[Modifier], *, shown: bool) -> None:
    """A total beyond either end takes the row at that end."""
    if not shown:
        ctx.conceal()
    total = ctx.roll(Roll("table", table.name, dice_of(table.die))).total + sum(
        one.amount for one in modifiers
    )
    total = max(min(one.low for one in table.rows), min(total, max(one.high for one in table.rows)))
    rows = [one for one in table.rows if one.low <= total <= one.high]
    if not rows and modifiers:  # a modifier has led between a D66's tens
        rows = [one for one in table.rows if one.low > total][:1]

    def rolled(found: re.Match[str]) -> str:
        try:
            dice = dice_of(fold(found[1]))
        except Misread:
            return found[1].rpartition("|")[2]
        return str(ctx.roll(Roll("amount", found[1], dice)).total)

    text = "; ".join(_INLINE.sub(rolled, one.text, _MOST_INLINE) for one in rows[:_MOST_INLINE])
    ctx.tell("action", f"{table.name}, {total}: {text or 'the table has no row for that'}")
