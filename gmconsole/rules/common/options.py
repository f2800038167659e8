"""The rules options of a campaign."""

from collections.abc import Mapping

from gmconsole import content
from gmconsole.model.entities import Campaign
from gmconsole.model.state import CAMPAIGN_ID, State
from gmconsole.rules.common.context import Context, change
from gmconsole.text import match


def new_campaign(name: str, preset: str, changes: Mapping[str, str]) -> Campaign:
    options = match(preset, content.settings().presets, "preset")
    return Campaign(CAMPAIGN_ID, name, options={**options, **changes})


def option(state: State, name: str) -> str:
    return state.campaign.options.get(name) or content.settings().options[name].values[0]


def all_options(state: State) -> dict[str, str]:
    return {name: option(state, name) for name in content.settings().options}


def set_option(ctx: Context, name: str, value: str) -> None:
    change(ctx, ctx.state.campaign, options={**ctx.state.campaign.options, name: value})
    ctx.tell("edit", f"The rules option {name} is now {value}")
