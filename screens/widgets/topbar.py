"""The top line: the screens, the campaign, its clock and this seat."""

from ..keys import PAGES
from .panel import Panel
from .spans import Click, Line, Span, crop, spread, tint, width_of


class TopBar(Panel):
    def watched(self) -> object:
        view = self.session.view
        scene = self.session.scene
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

    def _tabs(self, tight: bool) -> Line:
        tabs: Line = []
        for key, page in PAGES.items():
            tab = [Span(f" {key} ", "key"), Span(f"{page.capitalize()} " * (not tight), "dim")]
            if page == self.session.page:
                tab = [Span(f" {key} {page.capitalize()} ", "tab")]
            tabs += tint(tab, "", Click("key", key))
        return tabs

    def draw(self, width: int, height: int) -> list[Line]:
        view = self.session.view
        scene = self.session.scene
        clock = [
            *([Span(f"Round {scene.round}", "turn strong"), Span(" · ", "dim")] if scene else []),
            *([] if view.doom is None else [Span(f"Doom {view.doom}", "bad"), Span(" · ", "dim")]),
            Span(f"Day {view.day}, {view.shift}"),
            Span(" · ", "dim"),
            *crop([Span("GM" if view.gm else view.seat, "turn")], 16),
            Span(" "),
        ]
        tabs = self._tabs(tight=width < 100 and bool(view.connected))
        if width_of(tabs) + width_of(clock) >= width:
            tabs = self._tabs(tight=True)
        others = [one.name for one in view.connected if one.name != view.seat]
        spare = width - width_of(tabs) - width_of(clock) - 3
        if others:
            who = f"with {', '.join(others)} "
            clock.append(Span(who if len(who) <= spare else f"+{len(others)} ", "good"))
        room = width - width_of(tabs) - width_of(clock) - 5
        name = [*crop([Span(view.campaign, "dim")], room), Span(" · ", "dim")] if room > 5 else []
        return [tint(spread(tabs, [*name, *clock], width), "chrome")]
