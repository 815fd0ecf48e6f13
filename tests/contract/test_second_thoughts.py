"""The GM edits and removes what the wizards' work stands on, at random, in the middle of play."""

import pytest

from rules.catalogue.edits import SpellEdit
from rules.moves import Move
from rules.play.odds import ask
from rules.systems import scene_of
from rules.values import Refusal
from rules.world.wizards import ACTIVITIES
from services.characters import dashboard, status
from services.imports.campaigns.archive import read_archive
from services.library import catalogue, items, teachers
from services.undo import last_move
from tests.support.files import assert_balanced, check_export, exported
from tests.support.random_play import SEEDS, Choice, button, random_play
from tests.support.systems import ALL_RULES


async def think_again(play):
    """Whether the edit was taken, and changed something."""
    store, gm, rng, world = play.store, play.gm, play.rng, await play.world()
    wizard = rng.choice(world.playing)
    work = [project for one in world.playing for project in one.projects]
    spell = rng.choice([p.spell for p in work if p.spell] or [one.id for one in world.spells.listed])
    item = rng.choice([p.item for p in work if p.item] or [*world.items] or [""])
    teacher, other = rng.choice([*world.teachers] or [""]), rng.choice(world.spells.listed).name
    heads = rng.random() < 0.5

    async def previewed(preview, action, confirm, name):
        await confirm(store, gm, *button(await preview(store, gm, name), action))

    edits = [
        lambda: previewed(items.preview_removal, "remove-item", items.remove, item),
        lambda: previewed(teachers.preview_removal, "remove-teacher", teachers.remove, teacher),
        lambda: previewed(catalogue.preview_removal, "remove-spell", catalogue.remove, other),
        lambda: previewed(last_move.preview, "undo", last_move.undo, wizard.id),
        lambda: items.edit(store, gm, item, items.ItemEdit(spells=other)),
        lambda: items.edit(store, gm, item, items.ItemEdit(wizard=wizard.id, identified=heads)),
        lambda: teachers.edit(store, gm, teacher, teachers.TeacherEdit(spells=other)),
        lambda: catalogue.edit(store, gm, spell, SpellEdit(level=rng.randrange(12), hidden=heads)),
        lambda: catalogue.edit(store, gm, spell, SpellEdit(details={"type": "none", "points": "none"})),
        lambda: play.borrow(rng.choice(ACTIVITIES), rng.choice([*ALL_RULES])),
    ]
    if len(world.playing) > 2:
        edits.append(lambda: play.attempt(Choice(gm, wizard, Move(verb="wizard.retire"))))
    try:
        await rng.choice(edits)()
    except Refusal:
        return False
    return await play.world() != world


async def assert_all_shows(play):
    assert (await dashboard.dashboard(play.store, play.gm)).lines
    world = await play.world()
    for wizard in world.playing:
        assert (await status.status(play.store, play.caller(wizard))).lines
        for project in wizard.projects:
            move = Move(verb="odds", project=project.id)
            try:
                assert ask(scene_of(world, wizard), project.activity, move).lines
            except Refusal as refusal:
                assert "/" in str(refusal) or "GM" in str(refusal), "A refusal names the way forward"


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", ALL_RULES)
async def test_play_goes_on_and_its_export_can_be_imported(tmp_path, rules, seed):
    async with random_play(tmp_path, rules, seed) as play:
        await play.run(12)
        made_before, edits = play.made.total(), 0
        for _ in range(6):
            edits += await think_again(play) + await think_again(play)
            await assert_all_shows(play)
            check_export(read_archive([await exported(play)]))
            await play.run(3)
        assert edits >= 2 and play.made.total() >= made_before + 3
        await assert_balanced(play)
