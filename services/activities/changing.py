"""`/activity add`, `edit`, `remove` and `import`. Each shows what it would do, and Confirm stores it."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules.house import borrowing
from rules.own import campaign, limits
from rules.own.campaign import Listed
from rules.own.changing import adding, editing, one_step
from rules.own.drafting import boxes
from rules.own.drafting.draft import Draft
from rules.own.files import combining, level_limit, model, reading, writing
from rules.own.saying.listener import Readings, TwoReadings
from rules.own.trying import affording, straining, trials
from rules.plans import Answers, Blank
from rules.play import helps
from rules.presets import title_of
from rules.scene import Scene
from rules.systems import rulebook_of, scene_of
from rules.values import Refusal
from rules.words.text import cut, listing, section, strong, width
from rules.world.charter import Charter
from rules.world.wizards import ACTIVITIES
from rules.world.world import World
from services.activities import drafts, showing
from services.activities.showing import find_activity
from services.core import previews
from services.core.cards import Button, Card, FormView
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader, CampaignWriter
from services.heavy_work.workers import heavy
from services.imports import spreadsheets
from services.journal import record

_RULES = {"parts", "house", "borrowed", "coin", "coins"}  # what an edit can change on the charter
_IN_A_BOX = 4000
_UNCHANGED = "That is how the rules stand already, so nothing was changed."
_PARTS = {"fields": "the sheet's fields", "castable": "the castable level", "name": "the name of the rules"}
_LIMITED = (
    "{} will keep to the spell levels that a character can cast. To lift that, give it "
    "“needs: any spell level”."
)
_LABELS = {
    "cost": "Cost, such as 50 gp per spell level",
    "time": "Time, such as 2 weeks",
    "roll": "Roll, such as DC 15 Arcana",
    "gain": "What it brings, such as 2d6 gp",
    "needs": "Needs, with semicolons between them",
}


async def add(
    store: Store, caller: Caller, name: str, options: one_step.Options, readings: Readings | None = None
) -> Card:
    async with store.read(caller, gm=True) as reader:
        editing.check_name_is_free(reader.world.charter, name)
    return await _said(store, reader, name, options, readings or {}, None)


async def edit(
    store: Store, caller: Caller, typed: str, options: one_step.Options, readings: Readings | None = None
) -> Card:
    async with store.read(caller, gm=True) as reader:
        listed = find_activity(reader, typed)
    return await _said(store, reader, listed.written.name, options, readings or {}, listed)


async def take_reading(store: Store, caller: Caller, token: str, choice: str) -> Card:
    """The GM has said which of two readings they meant."""
    async with store.read(caller, gm=True) as reader:
        asked = await previews.peek(reader, token, "activity-reading")
    readings = asked["readings"] | {asked["topic"]: int(choice)}
    return await (add if asked["is_new"] else edit)(store, caller, asked["name"], asked["options"], readings)


async def form_id(store: Store, caller: Caller, typed: str) -> tuple[str, str] | None:
    """The campaign's id and the activity's, for its form's id. None if the builder can show it."""
    async with store.read(caller, gm=True) as reader:
        listed = find_activity(reader, typed)
    return None if await heavy(boxes.can_show, listed.written) else (reader.campaign.id, listed.id)


async def open_form(store: Store, caller: Caller, activity_id: str, whole: str = "") -> FormView:
    async with store.read(caller, gm=True) as reader:
        written = find_activity(reader, activity_id).written
    if not whole and (options := one_step.as_options(written)):
        blanks = tuple(Blank(key, _LABELS[key], options[key]) for key in options)
        return FormView(title=written.name, blanks=blanks)
    text = await heavy(writing.dump, written.written())
    if width(text) > _IN_A_BOX:
        raise Refusal(
            f"{written.name} is too long for a form. Edit it with /activity export and /activity import."
        )
    box = Blank("rule", "The whole rule", text, required=True, long=True)
    return FormView(title=written.name, blanks=(box,))


async def fill_form(store: Store, caller: Caller, activity_id: str, *_: str, answers: Answers) -> Card:
    if "rule" not in answers:
        options = {key: answers.get(key, "") for key in _LABELS}
        return await edit(store, caller, activity_id, options)
    async with store.read(caller, gm=True) as reader:
        listed, charter = find_activity(reader, activity_id), reader.world.charter

    def changed() -> Charter:
        from rules.own.saying.files import in_the_language  # kept out of an idle bot

        document = reading.read(answers["rule"])
        written = document.as_(model.Activity)
        with document.pointing(within=("activities",)):
            (written,) = in_the_language(model.RuleFile(activities=(written,)), listed.rules.file).activities
            return editing.with_activity(charter, written, {}, listed)

    return await _preview(store, reader, f"Change {strong(listed.written.name)}?", changed)


async def remove(store: Store, caller: Caller, typed: str) -> Card:
    async with store.read(caller, gm=True) as reader:
        listed, charter = find_activity(reader, typed), reader.world.charter
    title = f"Remove {strong(listed.written.name)}?"
    return await _preview(store, reader, title, lambda: editing.without_activity(charter, listed), "Remove")


async def check_upload(store: Store, caller: Caller, size: int) -> None:
    """Refuses what it can before the file is downloaded. UTF-16 takes twice the bytes."""
    async with store.read(caller, gm=True):
        if size > 2 * limits.FILE_BYTES:
            raise Refusal(f"A rule file holds {limits.FILE_BYTES:,} bytes at most. Is it the right file?")


async def import_file(store: Store, caller: Caller, content: bytes) -> Card:
    async with store.read(caller, gm=True) as reader:
        charter = reader.world.charter

    def prepare() -> tuple[dict[str, Any], dict[str, Any] | None, list[str]]:
        file, document = reading.read_file(spreadsheets.decoded(content)[0])
        added, notes = adding.with_file_added(charter, file, document)
        after = replace(reader.world, charter=added)
        payload, whole, more = payload_for(reader.world, after), None, list[str]()
        with suppress(Refusal):  # a file that leans on the campaign's own names can only be added
            replaced = replace(after, charter=editing.with_file(charter, file, document))
            whole = payload_for(reader.world, replaced)
            more = [*whole["summary"], *helps.changes_to(reader.world, replaced)]
        lines = [*(payload["summary"] or ["Import would change nothing."]), *notes]
        lines += helps.changes_to(reader.world, after)
        if more := [line for line in more if line not in lines]:
            lines += [
                "",
                "Import keeps your other rules. ⚠️ Replace keeps only what is in the file. Then also:",
                *more,
            ]
        scene = scene_of(after, trials.SAMPLE, by_gm=True)
        return payload, whole, [*lines, *details_of(reader.world, scene, headed=True)]

    payload, whole, lines = await reader.in_a_thread(prepare)
    if not payload["summary"] and not (whole and whole["summary"]):
        return reader.card(_UNCHANGED)
    async with store.change(replace(caller, campaign_id=reader.campaign.id), gm=True) as writer:
        token = previews.write(writer, "activity", payload | {"replacing": whole})
        buttons = [writer.button("Import", "activity", token, style="success")]
        buttons += [writer.button("Replace", "activity", token, "replace", style="danger")] if whole else []
        buttons += [writer.button("Cancel", "cancel", token)]
        return writer.card("Take these rules?", *lines, buttons=tuple(buttons))


async def confirm(store: Store, caller: Caller, token: str, replaces: str = "") -> Card:
    async with store.change(caller, gm=True) as writer:
        preview = await previews.use(writer, token, "activity")
        preview, before = (preview.get("replacing") if replaces else preview) or {}, writer.world
        card = take(writer, preview)
    return await with_the_old_rules(card, before, preview)


def take(writer: CampaignWriter, preview: Mapping[str, Any], retry: str = "Run it again.") -> Card:
    """Stores what `payload_for` prepared."""
    if not preview.get("summary"):
        return writer.card(_UNCHANGED)
    if preview["from"] != _digest(writer.world.charter):
        raise Refusal(f"The rules have changed since that preview, so nothing was stored. {retry}")
    writer.world = helps.following(writer.world, writer.world.chartered(**json.loads(preview["rules"])))
    title, *lines = preview["summary"]
    record.add_entry(writer, "campaign.activity", title, told=preview["summary"])
    buttons = [writer.button("All activities", "activity-list")]
    if len(changed := preview.get("changed", ())) == 1:
        buttons[:0] = (
            writer.button("Try it", "activity-try", changed[0], style="primary"),
            writer.button("Edit", "build-open", changed[0]),
        )
    card = writer.card(title, *lines, buttons=tuple(buttons))
    return card if preview["loses"] else card.but(tone="good")


async def with_the_old_rules(card: Card, before: World, preview: Mapping[str, Any]) -> Card:
    if not preview.get("loses"):
        return card
    lines = [*card.lines, "The rules as they were are attached."]
    return card.but(lines=lines, file=await showing.as_file(before))


async def _said(
    store: Store,
    reader: CampaignReader,
    name: str,
    options: one_step.Options,
    readings: Readings,
    was: Listed | None,
) -> Card:
    """A preview of what was typed, or a question where it has two readings."""
    charter, remarks = reader.world.charter, list[str]()
    begun: list[Draft] = []

    def changed() -> Charter:
        with editing.saying_where():
            rule = one_step.understood(charter, was.written if was else name, options, readings, was=was)
            remarks.extend(rule.remarks)
            listed = one_step.fields_in(str(options.get("fields", "")))
            begun.append(Draft.of(rule.activity).but(was=None, fields=rule.fields, declared=listed))
            is_the_same = was and rule.activity == was.written and not rule.fields
            after = (
                charter if is_the_same else editing.with_activity(charter, rule.activity, rule.fields, was)
            )
        if not was or "enabled" not in options:
            return after
        now = next(one for one in campaign.rules_of(after).listed if one.id == was.id)
        return editing.switched(after, now, on=bool(options["enabled"]))

    def to_the_builder(writer: CampaignWriter) -> list[Button]:
        return [] if was else [writer.button("Edit", "build", drafts.keep(writer, begun[0]), 0, "show")]

    try:
        title = f"{'Change' if was else 'Add'} {strong(name)}?"
        card = await _preview(store, reader, title, changed, more=to_the_builder)
    except TwoReadings as doubt:
        asked = {"name": name, "is_new": not was, "options": dict(options), "readings": dict(readings)}
        assert reader.caller is not None
        async with store.change(replace(reader.caller, campaign_id=reader.campaign.id), gm=True) as writer:
            token = previews.write(writer, "activity-reading", asked | {"topic": doubt.topic})
            buttons = [
                writer.button(label, "activity-reading", token, at) for at, label in enumerate(doubt.labels)
            ]
            option = editing.option_of(doubt)
            typed = [f"You typed {option}: {options[option]}"] if option in options else []
            return writer.card(
                doubt.question,
                *typed,
                "Pick one to see the rule. Nothing is stored yet.",
                buttons=tuple(buttons),
            )
    return card.but(lines=(*card.lines, *section("How I read it", remarks)))


async def _preview(
    store: Store,
    reader: CampaignReader,
    title: str,
    change: Callable[[], Charter],
    label: str = "Confirm",
    more: Callable[[CampaignWriter], list[Button]] = lambda _: [],
) -> Card:
    """Checking and trying the rules takes a while, so it is done before the campaign is locked."""
    before, is_edit = reader.world, label == "Confirm"

    def prepare() -> tuple[World, dict[str, Any], list[str]]:
        after = replace(before, charter=change())
        payload, scene = payload_for(before, after), scene_of(after, trials.SAMPLE, by_gm=True)
        return after, payload, list(details_of(before, scene, headed=not is_edit))

    after, payload, details = await reader.in_a_thread(prepare)
    summary, loses = payload["summary"], payload["loses"]
    if not summary:
        return reader.card(_UNCHANGED)
    lines = [] if is_edit and details else list(summary)
    lines += helps.changes_to(before, after)
    assert reader.caller is not None
    async with store.change(replace(reader.caller, campaign_id=reader.campaign.id), gm=True) as writer:
        buttons = previews.confirm_buttons(writer, "activity", payload, label, destroys=loses and not is_edit)
        return writer.card(title, *lines, *details, buttons=(*buttons, *more(writer)))


def payload_for(before: World, after: World) -> dict[str, Any]:
    """What `confirm` stores."""
    _check_fits(after)
    scenes = [scene_of(world, trials.SAMPLE, by_gm=True) for world in (after, before)]
    affording.check(*scenes)
    straining.check(*scenes)
    was, now = (campaign.rules_of(world.charter).main.file.activities for world in (before, after))
    return {
        "from": _digest(before.charter),
        "rules": after.charter.model_dump_json(include=_RULES),
        "summary": list(_summary(before.charter, after.charter)),
        "changed": [one.id for one in _new_or_changed(before.charter, after.charter)],
        "loses": any(one not in now for one in was),
    }


def _digest(charter: Charter) -> str:
    text = json.dumps(charter.model_dump(mode="json", include=_RULES), sort_keys=True)
    return hashlib.blake2s(text.encode(), digest_size=8).hexdigest()


def _check_fits(after: World) -> None:
    rulebook, data = rulebook_of(after), campaign.rules_of(after.charter)
    for system, needy, needed in borrowing.unmet_needs(rulebook):
        raise Refusal(
            f"The {title_of(system.name)} rules for {needy} need their own {needed}. Replace {needy} first."
        )
    own = data.main.file.fields.keys() - {"intelligence"}
    for system in rulebook.systems.values():
        in_use = [chapter for chapter in system.chapters if any(chapter is one for one in rulebook.chapters)]
        taken = [field.name for chapter in in_use for field in chapter.sheet_fields if field.name in own]
        if taken and system.name not in data.sets:
            raise Refusal(
                f"The {title_of(system.name)} rules already have a field called “{taken[0]}”. "
                "Choose another name."
            )


def _summary(before: Charter, after: Charter) -> Iterator[str]:
    old, new = (campaign.rules_of(charter) for charter in (before, after))
    was, now = ({one.id: one for one in rules.listed} for rules in (old, new))
    for key, one in now.items():
        name = strong(one.written.name)
        if key not in was:
            yield f"{name} is added."
        elif one.enabled != was[key].enabled:
            yield f"{name} is turned {'on' if one.enabled else 'off'}."
        elif _is_rewritten(one, was[key]):
            yield f"{name} is changed."
        elif figures := _new_figures(one, was[key]):
            yield f"{name} reads the same, but uses the new {listing(figures)}."
    yield from (f"{strong(one.written.name)} is removed." for key, one in was.items() if key not in now)
    keys = (*combining.ABOUT_CASTERS, *combining.DECLARED, "name", "description")
    changed = [key for key in keys if getattr(old.main.file, key) != getattr(new.main.file, key)]
    if others := [_PARTS.get(key, f"the {key.replace('_', ' ')}") for key in changed]:
        yield f"This changes {listing(others)}."
    if before.coinage != after.coinage:
        yield f"The coins become {listing(after.coins or [after.coin])}. Purses keep their numbers."


def _new_or_changed(before: Charter, after: Charter) -> list[Listed]:
    was = {one.id: one for one in campaign.rules_of(before).listed if one.enabled}
    now = (one for one in campaign.rules_of(after).listed if one.enabled)
    return [one for one in now if one.id not in was or _differs(one, was[one.id])]


def _differs(one: Listed, other: Listed) -> bool:
    return _is_rewritten(one, other) or bool(_new_figures(one, other))


def _is_rewritten(one: Listed, other: Listed) -> bool:
    return one.written.written() | {"enabled": ""} != other.written.written() | {"enabled": ""}


def _new_figures(one: Listed, other: Listed) -> list[str]:
    """The fields, values and tables that it uses, and that have changed."""
    now, was = one.rules.file, other.rules.file
    uses = () if one.activity.frozen == other.activity.frozen else sorted(one.activity.uses)
    return [name for key, name in uses if getattr(now, key)[name] != getattr(was, key).get(name)]


def details_of(before: World, scene: Scene, *, headed: bool = False) -> Iterator[str]:
    after, data = scene.world, campaign.rules_of(scene.world.charter)
    was = {one.id: one for one in campaign.rules_of(before.charter).listed if one.enabled}
    new = _new_or_changed(before.charter, after.charter)
    for listed in new:
        if len(new) > 1 or headed:
            yield from ("", f"📖 {strong(cut(listed.written.name, 80))}")
        yield from showing.described(scene, listed, len(new))
    old_book, new_book = rulebook_of(before), rulebook_of(after)
    lines = []
    had = {key for key, one in was.items() if level_limit.LIMIT in one.written.needs}
    limited = [one.written for one in new if level_limit.LIMIT in one.written.needs and one.id not in had]
    if limited:
        lines.append(_LIMITED.format(listing(strong(one.name) for one in limited)))
    for kind in ACTIVITIES:
        system = old_book.runs(kind)
        if system and system.name not in data.sets and system is not new_book.runs(kind):
            lines.append(f"{kind.title()} will no longer go by the {title_of(system.name)} rules.")
    new_fields = [one for name, one in new_book.sheet_fields().items() if name not in old_book.sheet_fields()]
    if shared := [one.name for one in new_fields if one.plan]:
        lines.append(f"The rules keep {listing(shared)}: see them on a sheet, and change them with /gm set.")
    if gained := [one.name for one in new_fields if not one.plan]:
        lines.append(f"Sheets gain {listing(gained)}: fill in with /gm set or /wizard set.")
    file = data.main.file
    if data.home_set is None and any(getattr(file, key) for key in combining.ABOUT_CASTERS):
        lines.append(
            f"The castable level, free spells and spellbooks stay as the {title_of(after.charter.rules)} "
            "rules have them."
        )
    if any(wizard.projects for wizard in before.playing):
        lines.append("Work under way finishes by the rule that it began under.")
    yield from section("What else changes", lines)
