"""What every quote must keep to, whatever its rules."""

import re


def check_quote(text, labels):
    title, *lines = filter(None, text.splitlines())
    assert len(set(lines)) == len(lines), f"a line is said twice:\n{text}"
    assert not re.match(r"Begin |Work on .*: ", title), f"a title says the deed:\n{text}"
    assert not re.search(r"Confirm (and work|alone|leaves)", text), f"the buttons need no words:\n{text}"
    if "Begin only" in labels or "Confirm and work" in labels:
        assert labels[:2] == ["Confirm and work", "Begin only"] and "Confirm" not in labels, labels
    costs = re.findall(r"^Cost: (.*), leaving (.*)", text, re.MULTILINE)
    assert len(costs) <= 1, f"there is one cost:\n{text}"
    for cost, _ in costs:
        figure = "|".join(re.escape(" and ".join(one)) for one in _both_ways(cost.split(" and ")))
        others = "\n".join(line for line in lines if not line.startswith("Cost: "))
        again = re.search(rf"(takes|costs|:) ({figure})(?: in all|[,.]| \()", others)
        assert not again, f"the cost is said once:\n{text}"


def _both_ways(parts):
    return parts, parts[::-1]
