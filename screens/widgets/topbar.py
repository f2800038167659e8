"""The top line: the screens, the campaign, its clock and this seat."""

from ..keys import PAGES
from .panel import Panel
from .spans import Click, Line, Span, crop, spread, tint, width_of

_FIRST_TO_GO = ("options", "rules", "log", "map", "chase", "ship", "travel", "initiative", "roster")


class TopBar(Panel):
    def watched(self) -> object:
        view = self.session.view
        scene = self.session.shown
        return (
            self.session.page,
            view.campaign,
            view.day,
            view.shift,
            scene and scene.round,
            view.seat,
            view.connected,
            view.doom,
        )

    def _tabs(self, room: int) -> Line:
        """As many of the screens keep their names as there is room for."""
        tabs: Line = []
        for unnamed in range(len(_FIRST_TO_GO) + 1):
            tabs = []
            for key, page in PAGES.items():
                name = "" if page in _FIRST_TO_GO[:unnamed] else f"{page.capitalize()} "
                tab = [Span(f" {key} ", "key"), Span(name, "dim")]
                if page == self.session.page:
                    tab = [Span(f" {key} {page.capitalize()} ", "tab")]
                tabs += tint(tab, "", Click("key", key))
            if width_of(tabs) < room:
                break
        return tabs

    def draw(self, width: int, height: int) -> list[Line]:
        view = self.session.view
        scene = self.session.shown
        clock = [
            *([Span(f"Round {scene.round}", "turn strong"), Span(" · ", "dim")] if scene else []),
            *([] if view.doom is None else [Span(f"Doom {view.doom}", "bad"), Span(" · ", "dim")]),
            Span(f"Day {view.day}, {view.shift}"),
            Span(" · ", "dim"),
            *crop([Span("GM" if view.gm else view.seat, "turn")], 16),
            Span(" "),
        ]
        tabs = self._tabs(width - width_of(clock) - 24 * bool(view.connected))
        others = [one.name for one in view.connected if one.name != view.seat]
        spare = width - width_of(tabs) - width_of(clock) - 3
        if others:
            who = f"with {', '.join(others)} "
            clock.append(Span(who if len(who) <= spare else f"+{len(others)} ", "good"))
        room = width - width_of(tabs) - width_of(clock) - 5
        name = [*crop([Span(view.campaign, "dim")], room), Span(" · ", "dim")] if room > 5 else []
        return [tint(spread(tabs, [*name, *clock], width), "chrome")]
