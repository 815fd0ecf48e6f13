"""GMs who are named one by one, and need no role."""

from collections.abc import Collection

from models.campaign import Campaign
from rules.values import Refusal
from services.core.cards import IN_A_MENU, Card, Choice, Menu, button, gms_in_words, mention, role
from services.core.transactions import CampaignWriter


def menu(target: str, named: Collection[int]) -> Menu:
    ticked = tuple(Choice(label="", value=str(user_id)) for user_id in named)
    return Menu(prompt="Who are the GMs?", target=target, choices=ticked, most=IN_A_MENU, lists="members")


def card(campaign: Campaign) -> Card:
    by_role = f"Whoever has {role(campaign.gm_role_id)} is a GM, picked here or not."
    return Card(
        title=f"Who runs {campaign.name}?",
        lines=(
            f"GM: {gms_in_words(campaign.gm_role_id, campaign.named_gms)}",
            "A GM reads every secret, and can change anything. Your pick counts at once.",
            *([by_role] if campaign.gm_role_id else []),
        ),
        menus=(menu(button("", "gms-pick", campaign.id).target, campaign.named_gms),),
    )


def change(writer: CampaignWriter, added: Collection[int], removed: Collection[int]) -> None:
    old = writer.campaign
    if strangers := [one for one in removed if one not in old.named_gms]:
        cure = f"If they have {role(old.gm_role_id)}, take that from them." if old.gm_role_id else ""
        raise Refusal(f"{mention(strangers[0])} isn't named as a GM. {cure or 'See /campaign show.'}")
    named = [one for one in dict.fromkeys((*old.named_gms, *added)) if one not in removed]
    if len(named) > IN_A_MENU:
        raise Refusal(
            f"I can name {IN_A_MENU} GMs at most. For more, give them a role, and name it as gm_role."
        )
    writer.campaign = old.but(named_gms=named, gms=sorted({*old.gms, *named} - {*removed}))
    if writer.why_no_gm:
        raise Refusal("That would leave the campaign with no GM, so nothing was changed. Add another first.")
    if old.dm_gms:
        # While some GMs get whispers directly, the channel has them only for those who are listed.
        readers = dict.fromkeys((*old.channel_gms, *(one for one in added if one not in old.dm_gms)))
        writer.campaign = writer.campaign.but(channel_gms=list(readers))
