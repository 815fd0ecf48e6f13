"""The coins in which a campaign's data rules are written, and how they follow the campaign's own."""

import json
import re
from collections.abc import Mapping
from fractions import Fraction

from rules.own import campaign
from rules.own.campaign import OWN, Listed, OwnRules
from rules.own.files import model
from rules.own.files.model import RuleFile
from rules.own.mistakes import Mistake
from rules.values import Refusal
from rules.words.coins import Coinage, coin_key, parse_worth
from rules.words.money import bare_amount
from rules.world.charter import Charter


def with_coins(charter: Charter, coinage: Coinage) -> Charter:
    """A price in a coin follows that coin's worth. A new main coin converts nothing."""
    after = charter.but(coin=coinage.main, coins=dict(coinage.worth))
    part, coins = charter.part(OwnRules), campaign.rules_of(charter).main.file.coins
    if coinage.named(charter.coin) not in (None, coinage.main):
        return after
    before, now = _worths(charter), _worths(after)
    changed = {
        name: _as_written(now[key])
        for name, worth in coins.items()
        if (key := coin_key(name)) in now and parse_worth(worth, name) == before.get(key) != now[key]
    }
    if not changed or (not part.text and campaign.rules_of(charter).main_name == OWN):
        return after
    return after.with_part(part.but(text=part.file.model_copy(update={"coins": coins | changed}).as_text()))


def beside_the_presets(presets: Mapping[str, str], files: Mapping[str, str]) -> dict[str, str]:
    """A preset's prices are written in its own coins, so a file can add to those but not change them."""
    known = {coin_key(name): parse_worth(worth, name) for name, worth in presets.items()}
    for name, worth in files.items():
        if coin_key(name) in known and parse_worth(worth, name) != known[coin_key(name)]:
            raise Mistake(
                f"In this campaign's rules {name} is worth {float(known[coin_key(name)]):g}. "
                "Give it that worth, or leave coins out.",
                "coins",
                name,
            )
    return {**presets, **{name: worth for name, worth in files.items() if coin_key(name) not in known}}


def gaining(ours: Mapping[str, str], files: Mapping[str, str]) -> dict[str, str]:
    """Our coins keep their worth. The file's others are measured by any coin that both have."""
    known, theirs = _by_key(ours), _by_key(files)
    rate = next((Fraction(known[key], theirs[key]) for key in theirs if key in known and theirs[key]), 1)
    new = {name: theirs[coin_key(name)] * rate for name in files if coin_key(name) not in known}
    return {**ours, **{name: _as_written(Fraction(worth)) for name, worth in new.items()}}


def differences(ours: Mapping[str, str], files: Mapping[str, str]) -> list[str]:
    """Where a file's prices won't mean what they did, once it has only added to our coins."""
    now = _by_key(gaining(ours, files))
    main = next((name for name, worth in ours.items() if parse_worth(worth, name) == 1), "your main coin")
    lines = [
        f"{name} is worth {_as_written(now[coin_key(name)])} {main} here, and {worth} in the file."
        for name, worth in files.items()
        if now[coin_key(name)] != parse_worth(worth, name)
    ]
    return [" ".join([*lines, f"A price with no coin is in {main}."])] if lines else []


def _by_key(coins: Mapping[str, str]) -> dict[str, Fraction]:
    try:
        return {coin_key(name): parse_worth(worth, name) for name, worth in coins.items()}
    except Refusal as refusal:
        raise Mistake(str(refusal), "coins") from None


def to_write_in(charter: Charter, known: Mapping[str, str]) -> dict[str, str]:
    """Any that its rules already use, at their worth there, and the campaign's others."""
    keys = set(map(coin_key, known))
    others = [name for name in charter.coins or [charter.coin] if coin_key(name) not in keys]
    return {**known, **{name: _as_written(_worths(charter)[coin_key(name)]) for name in others}}


def at_todays_worth(
    charter: Charter, file: RuleFile, written: model.Activity, was: Listed | None
) -> dict[str, str]:
    """The file's coins that a new rule names, and that the campaign has at another worth."""
    worths, named = _worths(charter), _words_in(written) - (_words_in(was.written) if was else set())
    stale = {
        name: worths[key]
        for name, worth in file.coins.items()
        if (key := coin_key(name)) in named and key in worths and parse_worth(worth, name) != worths[key]
    }
    in_use = _words_in(file.model_copy(update={"coins": {}, "notes": {}}))
    for name in stale:
        if coin_key(name) in in_use or file.coins[name] == "1":
            raise Refusal(
                f"Your other rules count {name} as {file.coins[name]} {charter.coin}, and the campaign now "
                f"counts it as {_as_written(stale[name])}. Type this amount as a number with no coin."
            )
    return {name: _as_written(worth) for name, worth in stale.items()}


def _words_in(entry: model.Entry) -> set[str]:
    text = json.dumps(entry.written(), ensure_ascii=False)
    return set(map(coin_key, re.findall(r"[^\W\d_]+|[$£€¥]", text)))


def _worths(charter: Charter) -> dict[str, Fraction]:
    coins = charter.coins or {charter.coin: 100}
    return {coin_key(name): Fraction(hundredths, 100) for name, hundredths in coins.items()}


def _as_written(worth: Fraction) -> str:
    return bare_amount(int(worth * 100))
