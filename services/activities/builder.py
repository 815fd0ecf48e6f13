"""The builder: a card on which a rule is made or changed with buttons and short forms."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.own.changing import editing
from rules.own.drafting import boxes, filling, steps
from rules.own.drafting.draft import Draft
from rules.own.formulas.compiler import UnknownName
from rules.own.saying.listener import TwoReadings
from rules.plans import Answers
from rules.values import Refusal
from rules.words.text import cut, one_line, section
from rules.world.charter import Charter
from services.activities import changing, drafts
from services.activities.builder_cards import ENDINGS, KINDS, Builder, explained, in_rows, rival_of
from services.activities.drafts import Desk, Typed
from services.activities.showing import find_activity
from services.core import previews
from services.core.cards import Card, FormView
from services.core.store import Store
from services.core.transactions import Caller, CampaignReader


async def begin(store: Store, caller: Caller, name: str, kind: str) -> Card:
    async with store.read(caller, gm=True) as reader:
        editing.check_name_is_free(reader.world.charter, name)
    return await _opened(store, caller, reader, Draft.new(name, kind))


async def begin_with(store: Store, caller: Caller, activity: str) -> Card:
    async with store.read(caller, gm=True) as reader:
        written = find_activity(reader, activity).written
    if not await reader.in_a_thread(lambda: boxes.can_show(written)):
        raise Refusal(f"{written.name} is too long for this card. Open it with /activity edit.")
    return await _opened(store, caller, reader, Draft.of(written))


async def open_form(store: Store, caller: Caller, token: str, step: str, form: str) -> FormView:
    _, desk = await _recalled(store, caller, token)
    draft = desk.at(step).draft
    typed = desk.typed if desk.typed and (desk.typed.form, desk.typed.step) == (form, draft.picked) else None
    blanks = boxes.blanks(draft, form, with_fields=bool(typed and typed.wants_fields))
    answers = typed.answers if typed else {}
    is_of_a_step = len(draft.keys) > 1 and form not in ("step", "details")
    return FormView(
        title=f"{f'Step {draft.place + 1}: ' if is_of_a_step else ''}{boxes.FORMS[form]}",
        blanks=tuple(replace(one, default=answers.get(one.key, one.default)) for one in blanks),
    )


async def fill_form(
    store: Store, caller: Caller, token: str, step: str, form: str, *, answers: Answers
) -> Card:
    reader, desk = await _recalled(store, caller, token)
    typed = Typed(form=form, step=desk.at(step).draft.picked, answers=dict(answers))
    return await _changed(store, caller, reader, token, desk, lambda: _read(reader, token, desk, typed))


async def press(store: Store, caller: Caller, token: str, step: str, action: str, choice: str = "") -> Card:
    reader, kept = await _recalled(store, caller, token)
    desk = kept.at(choice if action == "pick" and choice else step)

    def work() -> tuple[Desk, Card]:
        builder = Builder(reader, token, desk)
        if action == "reading" and (asked := desk.typed) and asked.topic:
            topic, _, reading = choice.rpartition("=")
            if topic == drafts.digest(asked.topic):
                readings = asked.readings | {asked.topic: int(reading)}
                return _read(reader, token, desk, asked.but(readings=readings))
        if action in ("kinds", "more"):
            return desk, builder.kinds() if action == "kinds" else builder.more()
        try:
            after = _after(desk, reader.world.charter, action, choice)
            builder = Builder(reader, token, after)
            return after, builder.as_it_stands() if after == desk else builder.card()
        except Refusal as refusal:
            why = f"⚠️ Nothing was changed. {explained(desk.draft, refusal)}"
            return desk, Builder(reader, token, desk).as_it_stands([why])

    return await _changed(store, caller, reader, token, kept, work)


async def confirm(store: Store, caller: Caller, token: str, step: str, replacing: str = "") -> Card:
    """`replacing` names the other GM's version that this one has agreed to overwrite."""
    reader, desk = await _recalled(store, caller, token)
    draft, before, builder = desk.draft, reader.world, Builder(reader, token, desk)

    def prepare() -> dict[str, Any] | Card:
        if draft.is_empty:
            raise Refusal("There is nothing to store yet. Add a cost, a time or a roll first.")
        if rival_of(draft, before.charter) not in ("", replacing):
            return builder.as_it_stands()
        trial = draft.tried(before.charter)
        if trial.idle_rolls:
            raise Refusal("A roll brings nothing yet. Press Results for a table, or give the roll a target.")
        builder.card()  # it refuses a rule that never ends
        return changing.payload_for(before, replace(before, charter=trial.charter))

    prepared = await reader.in_a_thread(prepare)
    if isinstance(prepared, Card):
        return prepared
    async with store.change(caller, gm=True) as writer:
        if await drafts.recall(writer, token) != desk:
            raise Refusal("The draft changed just then, so nothing was stored. Press Confirm again.")
        await previews.use(writer, token, drafts.KIND)
        card = changing.take(writer, prepared, "Press Confirm again.")
    return await changing.with_the_old_rules(card, before, prepared)


def _after(desk: Desk, charter: Charter, action: str, choice: str) -> Desk:
    draft = desk.draft
    match action:
        case "remove":
            return Desk(draft=steps.without_step(draft, charter), before_removal=draft)
        case "restore" if desk.before_removal:
            return Desk(draft=desk.before_removal)
        case "ending" if choice in ENDINGS and steps.ending_of(draft, charter):
            return Desk(draft=steps.ending_with(draft, next(one for one in ENDINGS if one == choice)))
        case "kind" if choice in KINDS:
            return Desk(draft=draft.of_kind(choice))
        case "secret":
            return Desk(draft=draft.with_step(secret=choice == "yes"))
        case "approval":
            return Desk(draft=draft.with_rule(approval=choice == "yes"))
    return desk


def _read(reader: CampaignReader, token: str, desk: Desk, typed: Typed) -> tuple[Desk, Card]:
    """Takes a form. With a mistake or a question, the draft stays as it was and the boxes are kept."""
    desk, charter = desk.at(str(typed.step)), reader.world.charter
    draft, builder = desk.draft, Builder(reader, token, desk)
    again = builder.button("Edit again", "build-form", typed.form)
    back = builder.button("Back", "build", "show")
    shown = {} if typed.form == "step" else boxes.shown(draft)
    echo = [
        f"{boxes.label_of(box)}: {cut(one_line(text.replace(chr(10), '; ')), 300)}"
        for box, text in typed.answers.items()
        if text and text != shown.get(box)
    ]
    try:
        if typed.form == "step" and echo:
            draft = steps.with_new_step(draft, charter)
        draft, remarks = filling.filled(
            draft, charter, typed.answers if echo or shown else {}, typed.readings
        )
        after = Desk(draft=draft)
        return after, Builder(reader, token, after).card(list(section("How I read it", remarks))[1:])
    except TwoReadings as doubt:
        readings = [
            [builder.button(label, "build", "reading", f"{drafts.digest(doubt.topic)}={at}", style="primary")]
            for at, label in enumerate(doubt.labels)
        ]
        card = reader.card(doubt.question, *echo, buttons=in_rows(*readings, [again, back]))
        return desk.but(typed=typed.but(topic=doubt.topic)), card
    except Refusal as refusal:
        is_unknown = isinstance(refusal, UnknownName) and refusal.could_be_a_field
        lines = [explained(draft, refusal)]
        if wants_fields := is_unknown or "under fields" in str(refusal) or "fields" in typed.answers:
            where = "the last box" if len(typed.answers.keys() - {"fields"}) < 5 else "More, then Details"
            lines += [f"A new number on every sheet is listed in {where}."] if is_unknown else []
        card = reader.card(
            "That needs a fix. Your draft is kept.",
            *lines,
            *section("You typed", echo),
            buttons=in_rows([again.but(style="primary"), back]),
        )
        return desk.but(typed=typed.but(topic="", wants_fields=wants_fields)), card.but(tone="refusal")


async def _recalled(store: Store, caller: Caller, token: str) -> tuple[CampaignReader, Desk]:
    async with store.read(caller, gm=True) as reader:
        return reader, await drafts.recall(reader, token)


async def _opened(store: Store, caller: Caller, reader: CampaignReader, draft: Draft) -> Card:
    async with store.change(replace(caller, campaign_id=reader.campaign.id), gm=True) as writer:
        token = drafts.keep(writer, draft)
    return await reader.in_a_thread(Builder(reader, token, Desk(draft=draft)).as_it_stands)


async def _changed(
    store: Store,
    caller: Caller,
    reader: CampaignReader,
    token: str,
    before: Desk,
    work: Callable[[], tuple[Desk, Card]],
) -> Card:
    """The rule is read and tried before the campaign is locked."""
    after, card = await reader.in_a_thread(work)
    if after != before:
        async with store.change(caller, gm=True) as writer:
            await drafts.revise(writer, token, before, after)
    return card
