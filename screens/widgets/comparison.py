"""A table of a whole side's chances with each skill, which says who had better roll."""

from collections import Counter
from collections.abc import Sequence

from gmconsole.model.sheet_views import CharacterView, SkillView
from gmconsole.model.view import View

from ..presenter.spans import Line, Span, crop, fit, spread, width_of
from .cells import GAP, Block, Cells, beside, column_width
from .panel import name_span
from .sheet_parts import titled

_LONGEST, _NARROWEST = 10, 5  # letters of a name, and of its column


def comparison(cells: Cells, view: View, one: CharacterView, width: int, rows: int) -> Block:
    """Draws the table if it fits in these rows. One member stands for the rest of their group."""
    side: dict[str, CharacterView] = {}
    for each in view.characters:
        present = each is one or not (each.offstage or each.down)
        if each.side == one.side and each.sheet and each.sheet.ratings and present:
            group = each.group or each.name
            side[group] = each if each is one else side.get(group, each)
    listed = [(each, each.sheet.skills) for each in side.values() if each.sheet]
    having = Counter(skill.path for _, own in listed for skill in own)
    table = [(each, [s for s in own if having[s.path] == len(listed)]) for each, own in listed]
    if len(table) < 2 or not (number := len(table[0][1])):
        return []
    room, lines = width - cells.margin, _rows(table, one)
    size = max(map(width_of, lines))
    deep = -(-number // max(1, (room + GAP) // (size + GAP)))
    if size > room or deep + 2 > rows:
        return []
    parts = [[lines[0], *lines[at : at + deep]] for at in range(1, number + 1, deep)]
    shown = beside(parts, [column_width(room, len(parts))] * len(parts))
    return titled(cells, "Who is best on their side", map(cells.plain, shown), width)


def _rows(
    table: Sequence[tuple[CharacterView, Sequence[SkillView]]], one: CharacterView
) -> list[Line]:
    """Draws a row of names, and under it a row for each skill."""
    names = [crop([name_span(each, "strong" * (each is one))], _LONGEST) for each, _ in table]
    sizes = [1 + max(_NARROWEST, width_of(name)) for name in names]
    label = max(width_of([Span(skill.name)]) for skill in table[0][1])
    lines: list[Line] = [[Span(" " * label)]]
    for name, size in zip(names, sizes, strict=True):
        lines[0] += spread([], name, size)
    for skills in zip(*(own for _, own in table), strict=True):
        lines.append(fit([Span(skills[0].name, "dim")], label))
        odds = [skill.odds for skill in skills]
        for skill, size in zip(skills, sizes, strict=True):
            leads = min(odds) < skill.odds == max(odds)
            text = "–" if skill.barred else f"▴{skill.chance}" if leads else skill.chance
            lines[-1].append(Span(text.rjust(size), "good strong" if leads else "dim"))
    return lines
