"""Every command, a file to a topic. Importing this fills the registry, in the help's order."""

from importlib import import_module

from gmconsole.commands.registry import COMMANDS, commands_in

for _topic in (
    "futurepath.attacking",
    "futurepath.moving",
    "futurepath.checks",
    "futurepath.harm",
    "futurepath.setting",
    "combat",
    "magic",
    "moving",
    "rolls",
    "fights",
    "chases",
    "harm",
    "hazards",
    "time",
    "cast",
    "belongings",
    "riding",
    "growth",
    "maps",
    "journeys",
    "hexmap",
    "ships",
    "lore",
    "answers",
    "history",
    "campaign",
    "options",
    "talk",
    "seats",
):
    import_module(f"{__name__}.{_topic}")

__all__ = ["COMMANDS", "commands_in"]
