"""`make screenshot`: plays the example fight for a few keys, and saves the screen as SVG."""

import asyncio
import re
import tempfile
from pathlib import Path

from gmconsole.screens.app import Console
from gmconsole.screens.look import Look

from gmconsole.cli import examples
from gmconsole.store.store import Store

KEYS = ["a", *"= 6 2 1 4 6 3 5 2 4 / 3 6 2 5 4 2", "enter", "b"]


async def picture(folder: Path) -> str:
    examples.build("fight", folder)
    with Store(folder, "screenshot") as store:
        app = Console(store.connect(), Look("dark"))
        async with app.run_test(size=(132, 38)) as pilot:
            await pilot.press(*KEYS)
            await pilot.pause()
            svg: str = app.export_screenshot(simplify=True)
    # Rich's template fetches a font from the web, which a README's image cannot do.
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    return svg.replace("Fira Code,", '"DejaVu Sans Mono", Menlo, Consolas,')


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        drawn = asyncio.run(picture(Path(scratch, "toll-bridge")))
    Path(__file__).with_name("screenshot.svg").write_text(drawn, encoding="utf-8")
