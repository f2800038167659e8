"""The travel map's land, as one seat knows it, by hex."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from gmconsole.model import hexes
from gmconsole.model.hexes import CHUNK, Hex
from gmconsole.model.map_views import TerrainView
from gmconsole.model.view import View


class Ground(NamedTuple):
    terrain: TerrainView | None
    roads: int
    rivers: int
    seen: bool


_NOWHERE = Ground(None, 0, 0, False)


@lru_cache(maxsize=2048)
def _corners(at: Hex, terrain: str) -> tuple[Hex, ...]:
    """Returns two opposite corners of the land in a chunk, if it has any."""
    places = [divmod(place, CHUNK) for place, code in enumerate(terrain) if code != " "]
    xs, ys = ([at[axis] * CHUNK + one[axis] for one in places] for axis in (0, 1))
    return ((min(xs), min(ys)), (max(xs), max(ys))) if places else ()


@lru_cache(maxsize=2)
def _decoder(terrains: tuple[TerrainView, ...]) -> Callable[[str, str, str, str], Ground]:
    """Returns what makes a hex's ground from its letter in each of a chunk's layers."""
    known = {one.code: one for one in terrains}

    @lru_cache(maxsize=4096)
    def decode(terrain: str, roads: str, rivers: str, seen: str) -> Ground:
        return Ground(known.get(terrain), hexes.links(roads), hexes.links(rivers), seen != "0")

    return decode


class Land:
    def __init__(self, view: View) -> None:
        self.source = view.chunks, view.terrains, view.sites
        self.sites = {one.at: one for one in view.sites}
        self._chunks = {one.at: one for one in view.chunks}
        self._decode = _decoder(view.terrains)
        corners = [at for one in view.chunks for at in _corners(one.at, one.terrain)]
        xs, ys = zip(*corners or [(1, 1)], strict=True)
        self.columns, self.rows = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
        self.is_empty = not corners

    def ground(self, at: Hex) -> Ground:
        key, place = hexes.slot(at)
        if not (one := self._chunks.get(key)):
            return _NOWHERE
        layers = one.terrain[place], one.roads[place], one.rivers[place], one.seen[place]
        return self._decode(*layers)
