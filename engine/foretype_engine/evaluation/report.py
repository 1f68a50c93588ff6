"""Results as text."""

from collections.abc import Sequence
from statistics import mean

from foretype_engine.evaluation.measures import Tally

Totals = Sequence[tuple[str, Tally]]
"""Each text's name and tally."""

TITLES = {
    "savings": "Keystroke savings, %",
    "word_savings": "Savings per word (KS), %",
    "hit_rate": "Hit rate, %",
    "keystrokes_until_prediction": "Keystrokes until prediction",
    "keystrokes_required": "Keystrokes required, %",
    "keystrokes_saved": "Keystrokes saved, picks free, %",
    "accuracy": "Accuracy, %",
}


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A Markdown table that reads well as it is: names on the left, then figures."""
    widths = [max(3, *map(len, column)) for column in zip(header, *rows, strict=True)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    return "\n".join(
        "| " + " | ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]) + " |"
        for name, *figures in (header, rule, *rows)
    )


def summary(totals: Totals) -> dict[str, object]:
    """For JSON: each text's size and measures, and their means."""
    texts = [
        {"text": name, "characters": tally.characters, "words": tally.words, "keys": tally.keys}
        | _rounded(tally.measures())
        for name, tally in totals
    ]
    return {"texts": texts, "mean": _rounded(_means(totals))}


def measures_table(totals: Totals) -> str:
    """A row for each measure, and a column for each text."""
    columns = [(name, tally.measures()) for name, tally in totals]
    if len(totals) > 1:
        columns.append(("mean", _means(totals)))
    rows = [
        [title, *(f"{found[measure]:.{1 if '%' in title else 2}f}" for _, found in columns)]
        for measure, title in TITLES.items()
    ]
    return table(["", *(name for name, _ in columns)], rows)


def _means(totals: Totals) -> dict[str, float]:
    """Each text counts the same, however long it is."""
    return {name: mean(tally.measures()[name] for _, tally in totals) for name in TITLES}


def _rounded(measures: dict[str, float]) -> dict[str, float]:
    return {name: round(value, 3) for name, value in measures.items()}
