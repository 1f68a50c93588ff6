"""Results as pictures. Needs matplotlib, which is an optional extra."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

from foretype_engine.errors import EngineError
from foretype_engine.evaluation.measures import Tally
from foretype_engine.evaluation.report import TITLES

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FORMATS = (".png", ".svg", ".pdf")
_SHOWN = ("savings", "hit_rate", "keystrokes_required", "accuracy")


def new_figure(path: Path, width: float = 12) -> "Figure":
    """Fails now, and not after a long evaluation, if nothing could be drawn to `path`."""
    if path.suffix.lower() not in FORMATS:
        raise EngineError(f"{path}: a plot's name must end in {', '.join(FORMATS)}")
    if not path.parent.is_dir():
        raise EngineError(f"{path}: there is no folder {path.parent}")
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise EngineError("plots need matplotlib: install foretype[plot]") from None
    return Figure(figsize=(width, 4.5), layout="constrained")


def draw(figure: "Figure", texts: Sequence[tuple[str, Sequence[Tally]]]) -> None:
    """Each text's measures, and how its savings grew from document to document."""
    left, right = figure.subplots(1, 2)
    series = []
    for _, tallies in texts:
        totals = [total for total in accumulate(tallies) if total.words]
        right.plot([t.characters for t in totals], [t.savings for t in totals], marker=".", ms=3)
        series.append([totals[-1].measures()[measure] for measure in _SHOWN])
    bars(left, [TITLES[measure].removesuffix(", %") for measure in _SHOWN], series)
    right.set(xlabel="Characters typed", ylabel="Keystroke savings so far, %")
    right.spines[["top", "right"]].set_visible(False)
    legend(figure, left, [name for name, _ in texts])


def bars(axes: "Axes", groups: Sequence[str], series: Sequence[Sequence[float]]) -> None:
    """Percentages, with a bar for each series in each group."""
    width = 0.8 / len(series)
    for number, values in enumerate(series):
        places = [group - 0.4 + (number + 0.5) * width for group in range(len(groups))]
        axes.bar_label(axes.bar(places, values, width), fmt="%.0f", fontsize=8)
    axes.set_xticks(range(len(groups)), groups)
    axes.set(ylabel="%", ylim=(0, 105))
    axes.spines[["top", "right"]].set_visible(False)


def legend(figure: "Figure", axes: "Axes", names: Sequence[str]) -> None:
    """Names the bars of `axes`, below the figure. A `$` in a name is only a character."""
    samples = [container[0] for container in axes.containers]
    key = figure.legend(samples, names, loc="outside lower center", ncols=6, frameon=False)
    for text in key.get_texts():
        text.set_parse_math(False)
