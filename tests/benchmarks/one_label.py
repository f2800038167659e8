"""The least that a Textual app can do: one label, which changes on every key."""

from textual.app import App
from textual.widgets import Label


class OneLabel(App):
    presses = 0

    def compose(self):
        yield Label("ready")

    def on_key(self):
        self.presses += 1
        self.query_one(Label).update(f"ready {self.presses}")


OneLabel().run()
