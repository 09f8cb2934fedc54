"""Matplotlib figures. A notebook shows one that ends a cell, and `savefig` writes it to a file."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from courtcast.access import Warehouse, as_list, opened, require_among
from courtcast.modeling.explanation.calibration import calibration_table
from courtcast.queries import rating_history
from courtcast.serving.figures.calibration import draw_calibration
from courtcast.serving.figures.outlooks import draw_fan_chart
from courtcast.serving.figures.page import Page
from courtcast.serving.figures.ratings import draw_ratings
from courtcast.serving.outlooks import load_career
from courtcast.warehouse.builds import is_simulated
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.runs import outside_models


def plot_calibration(
    models: str | Sequence[str] = "fundamental",
    *,
    tour: str | None = None,
    surface: str | None = None,
    split: str = "yearly",
    warehouse: Warehouse = None,
) -> Figure:
    """Stored forecasts of completed matches against their outcomes, in a panel for each model."""

    query = """
        select player1_won, p_player1 from analytics.latest_predictions
        where model = ? and split = ? and status = 'completed'
            and coalesce(tour = lower(?), ? is null) and coalesce(surface = lower(?), ? is null)
    """
    scope = ", ".join(filter(None, [split, tour, surface]))
    if not as_list(models):
        raise CourtcastError("Name at least one model.")
    tables = {}
    with opened(warehouse) as connection:
        for model in as_list(models):
            forecasts = connection.execute(query, [model, split, tour, tour, surface, surface]).df()
            if forecasts.empty:
                raise CourtcastError(f"`{model}` has no scored forecasts ({scope}). `courtcast backtest` makes them.")
            title = f"{model} (made outside)" if model in outside_models(connection) else model
            tables[title] = calibration_table(forecasts["player1_won"], forecasts["p_player1"])
        page = Page(None, f"Calibration: {scope}", is_simulated(connection))
    draw_calibration(tables, page)
    return page.drawn[0]


def plot_ratings(
    players: str | Sequence[str], rating: str = "skill", *, tour: str | None = None, warehouse: Warehouse = None
) -> Figure:
    """Players' careers by any rating of `analytics.ratings`, such as "elo" or "clay_skill"."""

    histories = [rating_history(player, tour=tour, warehouse=warehouse) for player in as_list(players)]
    if not histories:
        raise CourtcastError("Name at least one player.")
    require_among("rating", rating, list(histories[0].select_dtypes("number")))
    page = Page(None, "Ratings after each match", histories[0].attrs["is_simulated"])
    draw_ratings(histories, rating, page)
    return page.drawn[0]


def plot_outlook(
    player: str,
    *,
    measures: str | Sequence[str] = (),
    models: str | Sequence[str] = (),
    through: int | None = None,
    tour: str | None = None,
    warehouse: Warehouse = None,
) -> Figure:
    """The fan chart of `outlook`: the seasons played, then the forecasts with their 95% bands."""

    with opened(warehouse) as connection:
        career = load_career(connection, player, as_list(measures), through, tour)
        page = Page(None, career.title, is_simulated(connection))
        draw_fan_chart(career.history(), career.forecasts(as_list(models)), page)
    return page.drawn[0]
