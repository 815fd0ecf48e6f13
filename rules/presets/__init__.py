"""Published games, each a rule file and a table of spells."""

from importlib.resources import files

# What a GM would say that they play.
TITLES = {
    "5e-2014": "D&D 5e (2014)",
    "5e-2024": "D&D 5e (2024)",
    "d20-3.5": "D&D 3.5",
    "pf-1": "Pathfinder 1e",
    "pf-2": "Pathfinder 2e",
    "bx": "B/X or Old-School Essentials",
    "basic-fantasy": "Basic Fantasy",
}
NAMES: tuple[str, ...] = tuple(TITLES)


def title_of(name: str) -> str:
    """What a card calls a set of rules. Any that is no preset goes by its name."""
    return TITLES.get(name, name)


def text_of(name: str) -> str:
    return files(__name__).joinpath(f"{name}.yaml").read_text(encoding="utf-8")


def summary_of(name: str) -> str:
    """Its description, which is one plain line, so that listing the presets needn't parse them."""
    return text_of(name).partition("\ndescription: ")[2].partition("\n")[0]
