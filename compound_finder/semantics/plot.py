"""A picture of a comparison of models."""

from pathlib import Path

import pandas as pd

from compound_finder.core.atomic import PathLike
from compound_finder.core.errors import OptionError, import_extra, require
from compound_finder.files.destination import Destination


def check_plot(path: PathLike) -> None:
    require(
        {f"cannot plot to {path}: use .png, .svg or .pdf": Path(path).suffix.lower() in (".png", ".svg", ".pdf")},
        OptionError,
    )
    import_extra("matplotlib", extra="plot")


def plot_ranks(results: pd.DataFrame, destination: Destination) -> None:
    """Each model's median rank, on a line from its first quartile to its third."""
    check_plot(destination.path)
    from matplotlib.figure import Figure

    labels = results["model"] + (" (" + results["words"] + ")" if "words" in results else "")
    figure = Figure(figsize=(7, 1.2 + 0.35 * len(results)), layout="constrained")
    axes = figure.subplots()
    axes.hlines(labels, results["rank_q1"], results["rank_q3"], linewidth=5, color="#a9c7e8")
    axes.plot(results["rank_median"], labels, "o", color="#174a84")
    axes.set(xscale="log", xlabel="Rank on held-out items: quartiles and median (1 is best)")
    axes.invert_yaxis()
    axes.grid(axis="x", alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    with destination.open() as file:
        figure.savefig(file, format=destination.suffix[1:], dpi=150)
