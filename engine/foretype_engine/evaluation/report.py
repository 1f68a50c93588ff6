"""Results as text."""

from collections.abc import Mapping, Sequence
from statistics import mean

Measures = Mapping[str, float]

TITLES = {
    "savings": "Keystroke savings, %",
    "word_savings": "Savings per word (KS), %",
    "hit_rate": "Hit rate, %",
    "keystrokes_until_prediction": "Keystrokes until prediction",
    "keystrokes_required": "Letters required, %",
    "keystrokes_saved": "Letters saved, %",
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


def means(results: Sequence[Measures]) -> dict[str, float]:
    """Each text counts the same, however long it is."""
    return {name: mean(result[name] for result in results) for name in results[0]}


def measures_table(names: Sequence[str], results: Sequence[Measures]) -> str:
    """A row for each measure, and a column for each text."""
    if len(results) > 1:
        names, results = [*names, "mean"], [*results, means(results)]
    rows = [
        [TITLES[measure], *(figure(measure, result[measure]) for result in results)]
        for measure in results[0]
    ]
    return table(["", *names], rows)


def figure(measure: str, value: float) -> str:
    return f"{value:.1f}" if TITLES[measure].endswith("%") else f"{value:.2f}"
