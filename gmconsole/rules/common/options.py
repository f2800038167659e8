"""The rules options of a campaign, and its presets."""

from collections.abc import Mapping, Sequence

from gmconsole import content
from gmconsole.errors import Refused
from gmconsole.model.entities import Campaign
from gmconsole.model.state import CAMPAIGN_ID, State
from gmconsole.rules.common.context import Context, change
from gmconsole.text import listing, match


def new_campaign(name: str, preset: str) -> Campaign:
    chosen = match(preset, content.settings().presets, "preset")
    return Campaign(CAMPAIGN_ID, name, options=dict(chosen.options), skills=dict(chosen.skills))


def _value(options: Mapping[str, str], name: str) -> str:
    return options.get(name) or next(iter(content.settings().options[name].values))


def option(state: State, name: str) -> str:
    return _value(state.campaign.options, name)


def uses(state: State, name: str, value: str) -> bool:
    """Also for an option that may have several values at once."""
    return value in option(state, name).split(",")


def all_options(state: State) -> dict[str, str]:
    return {name: option(state, name) for name in content.settings().options}


def set_option(ctx: Context, name: str, values: Sequence[str]) -> None:
    declared = content.settings().options[name]
    chosen = [one for one in declared.values if one in values]
    if len(chosen) > 1 and not declared.several:
        raise Refused(f"The option {name} takes one value.")
    options = {**ctx.state.campaign.options, name: ",".join(chosen)}
    for need in content.settings().needs:
        mine, theirs = (_value(options, one).split(",") for one in (need.option, need.other))
        if need.value in mine and not set(need.any_of) & set(theirs):
            needed = f"{need.other} must be {listing(need.any_of)}"
            raise Refused(f"With {need.option} set to {need.value}, {needed}.")
    change(ctx, ctx.state.campaign, options=options)
    ctx.tell("edit", f"The rules option {name} is now {options[name]}")


def set_preset(ctx: Context, name: str) -> None:
    campaign, preset = ctx.state.campaign, content.settings().presets[name]
    change(ctx, campaign, options=dict(preset.options), skills=preset.skills | campaign.skills)
    ctx.tell("edit", f"The rules are now the {name} preset")
