"""Asks the store each thing only once, for as long as one view is the latest."""

from functools import cache

from gmconsole.model.link import Link
from gmconsole.model.view import View


class Answers:
    def __init__(self, link: Link, view: View) -> None:
        self.view = view
        self.outlook, self.offers = cache(link.outlook), cache(link.offers)
        self.page, self.foresee = cache(link.page), cache(link.foresee)
