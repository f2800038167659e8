"""Everything that the Rules screen can find, and the search through it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmconsole import content
from gmconsole.commands.registry import commands_in
from gmconsole.commands.scope import Scope
from gmconsole.commands.tokens import quote
from gmconsole.commands.verbs.lore import creatures
from gmconsole.model.entities import Spell
from gmconsole.model.link import Article, RuleQuery
from gmconsole.model.lore import Person, Table
from gmconsole.rules.games import YEAR_ZERO, listed_items
from gmconsole.rules.lore import tables
from gmconsole.rules.yearzero import effects
from gmconsole.rules.yearzero.characters import items, people
from gmconsole.rules.yearzero.combat import monsters
from gmconsole.rules.yearzero.magic import spells
from gmconsole.text import count, fold

MOST_FOUND, MOST_ROWS = 150, 300


class _Indexed(NamedTuple):
    article: Article
    title: str  # folded, as are the others
    body: str
    words: Sequence[str]
    verbs: Sequence[str]


def _indexed(article: Article, words: Sequence[str] = (), verbs: Sequence[str] = ()) -> _Indexed:
    body = " ".join(
        [
            article.kind,
            "house" * article.house,
            article.text,
            *verbs,
            *(text for row in article.rows for text in row),
        ]
    )
    return _Indexed(article, fold(article.title), fold(body), words, verbs)


def _named(title: str, kind: str, text: str, *, house: bool = False) -> _Indexed:
    """A modifier or a refusal may name it."""
    sentence = (
        f"{text[:1].upper()}{text[1:].removesuffix('.')}." if text else "It does nothing by itself."
    )
    return _indexed(
        Article(title[0].upper() + title[1:], kind, sentence, house=house), [fold(title)]
    )


def _spell(name: str, spell: Spell, own: bool) -> _Indexed:
    facts = {
        "discipline": f"{spell.discipline}, rank {spell.rank}",
        "casting": spell.casting,
        "range": spell.range,
        "lasts": spell.duration,
        "targets": spell.targets,
    }
    levels = (
        (f"level {at}", text.replace("{level}", str(at))) for at, text in enumerate(spell.levels, 1)
    )
    rows = (*(pair for pair in facts.items() if pair[1]), *levels)
    return _indexed(Article(effects.title(name), "spell", spell.text, rows, own), [name])


def _table(table: Table, scope: Scope) -> _Indexed:
    rows = tuple((tables.span(one), one.text) for one in table.rows[:MOST_ROWS])
    text = (
        f"{table.die.upper()}, {count(len(table.rows), 'row')}."
        + f" The first {MOST_ROWS} are shown." * (len(table.rows) > MOST_ROWS)
    )
    house = table.name.endswith(("encounters", "attacks")) and table.id not in scope.state.table(
        Table
    )
    line = f"table {quote(table.name)}" * bool(scope.seat.gm or scope.seat.characters)
    return _indexed(
        Article(table.name[0].upper() + table.name[1:], "table", text, rows, house, line)
    )


def _creature(name: str, person: Person, scope: Scope) -> _Indexed:
    rows = [
        (
            "has",
            ", ".join(f"{key} {people.word_of(one)}" for key, one in person.fields.items())
            or "3 in every attribute",
        )
    ]
    rows += [("carries", ", ".join(person.items))] * bool(person.items)
    rows += [
        (str(at), monsters.describe(scope.state, one))
        for at, one in enumerate(person.attacks * (scope.state.campaign.game == YEAR_ZERO), 1)
    ]
    text = f"{person.help[:1].upper()}{person.help[1:]}."
    return _indexed(
        Article(
            person.name or name.capitalize(),
            "creature",
            text,
            tuple(rows),
            line=f"summon {quote(name)} ",
        )
    )


def _everything(scope: Scope) -> Iterator[_Indexed]:
    state, game = scope.state, scope.state.campaign.game
    commands = [one for one in commands_in(state) if one.seats != "none"]
    for rule in (one for one in content.rules() if one.game in ("", game)):
        used = {one.verb: one for one in commands if one.verb in rule.verbs}
        rows = tuple((one.key or ":", one.verb) for one in used.values())
        yield _indexed(
            Article(rule.title, "ruling" if rule.ruling else "rule", rule.text, rows, rule.house),
            rule.words,
            rule.verbs,
        )
    rolled = [_table(one, scope) for one in tables.known(state, gm=scope.seat.gm).values()]
    if game == YEAR_ZERO:
        yield from rolled
        yield from (
            _named(name, "condition", one.text)
            for name, one in content.effects().conditions.items()
        )
        yield from (
            _named(name, "specialty", one.text, house=name in state.campaign.specialties)
            for name, one in effects.specialties(state).items()
        )
        yield from (
            _named(row.name, "injury", tables.injury_text(row))
            for rows in content.injuries().values()
            for row in rows
        )
        known = spells.known(state) if scope.seat.gm else content.magic().spells
        yield from (_spell(name, one, name in state.campaign.spells) for name, one in known.items())
    else:
        yield from (
            _named(name, "condition", one.text)
            for name, one in content.future_path().conditions.items()
        )
        yield from (
            _named(name, "feat", text) for name, text in content.future_path().feats.items()
        )
        yield from rolled
    yield from (
        _named(name, "ship action", one.text)
        for name, one in content.ships().actions.items()
        if one.text
    )
    gear = listed_items(state) if scope.seat.gm else scope.game.listed_items()
    yield from (
        _named(name, "item", items.describe(state, one), house=name in state.pack.items)
        for name, one in gear.items()
    )
    if scope.seat.gm:
        yield from (_creature(name, one, scope) for name, one in creatures(scope).items())
    for one in (one for one in commands if one.allows(scope.seat)):
        rows = (
            *[("key", one.key)] * bool(one.key),
            ("type", one.usage),
            *((each.shown, each.help) for each in one.params if each.help),
        )
        yield _indexed(
            Article(one.verb, "command", f"{one.summary}.", rows, line=f"{one.verb} "),
            verbs=[one.verb],
        )


class Reference:
    """One seat's. It is built again when anything in it may have changed."""

    def __init__(self) -> None:
        self._from: tuple[object, ...] = ()
        self._index: list[_Indexed] = []

    def look_up(self, scope: Scope, query: RuleQuery) -> tuple[Article, ...]:
        state = scope.state
        sources = (
            scope.seat,
            state.campaign,
            state.pack,
            state.table(Table),
            scope.outside.shelf(),
        )
        if sources != self._from:
            self._from, self._index = sources, list(_everything(scope))
        found = (
            self._about(query)
            if query.about or query.verb
            else self._matching(fold(query.text).strip())
        )
        return tuple(one.article for one in found[:MOST_FOUND])

    def _matching(self, text: str) -> list[_Indexed]:
        def rank(one: _Indexed) -> tuple[bool, ...]:
            in_title = all(word in one.title for word in words)
            minor = one.article.kind in ("command", "ruling", "ship action")
            return (
                not (in_title or text in one.verbs or text == one.article.kind),
                minor,
                one.title != text,
                not one.title.startswith(text),
                not in_title,
            )

        words = text.split()
        return sorted(
            (
                one
                for one in self._index
                if all(word in one.title or word in one.body for word in words)
            ),
            key=rank,
        )

    def _about(self, query: RuleQuery) -> list[_Indexed]:
        """For each text, the article with the longest words in it. Then those of the command."""
        found = []
        for text in map(fold, query.about):
            named = [
                (len(word), query.verb in one.verbs, -at)
                for at, one in enumerate(self._index)
                for word in one.words
                if word in text and re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text)
            ]
            found += [self._index[-max(named)[2]]] if named else []
        found.sort(key=lambda one: one.article.kind == "item")
        found += [one for one in self._index if query.verb in one.verbs]
        return list({one.article: one for one in found}.values())
