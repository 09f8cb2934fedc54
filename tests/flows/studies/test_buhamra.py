"""A small version of the study, on the demo: interrupted once, then finished."""

import shutil
from itertools import islice
from types import SimpleNamespace

import pytest
from sklearn.metrics import brier_score_loss

from courtcast.flows import reproduce, train
from courtcast.flows.studies import buhamra
from courtcast.flows.studies.buhamra import published, tables
from courtcast.flows.studies.buhamra.design import ENHANCED_SUBSETS, EVERY_SUBSET, LEARNERS, Design, covariates_of
from courtcast.serving.fitting import FoldReader
from courtcast.warehouse.errors import CourtcastError
from tests.conftest import Home

SMALL = Design(2021, 2022, 7, {"Tree": LEARNERS["Tree"]}, [("elo_diff",), ("rank_diff",)], [("elo_diff",)])


@pytest.fixture(scope="module")
def study(demo, tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("buhamra"))
    shutil.copy(demo.warehouse, home.warehouse)
    computed = []

    def interrupted(workbench):
        workbench.backtest(SMALL.models(["Linear: Elo"]), SMALL.expanding(), "atp")
        yield from islice(tables(workbench, SMALL), 1)
        raise CourtcastError("interrupted")

    def finished(workbench):
        for rank_or_elo in ("Elo", "Rank"):
            computed.clear()
            models = {"Linear: Elo": SMALL.models([row := f"Linear: {rank_or_elo}"])[row]}
            run = workbench.backtest(models, SMALL.expanding(), "atp")
            resumed.append(
                (len(computed), set(run.predictions.snapshot_id) == {fold.snapshot_id for fold in run.folds})
            )
        yield from tables(workbench, SMALL)

    with pytest.MonkeyPatch.context() as patch:
        read, resumed = FoldReader.read, []
        patch.setattr(FoldReader, "read", lambda *given: computed.append(given) or read(*given))
        patch.setattr(buhamra, "tables", interrupted)
        with pytest.raises(CourtcastError, match="interrupted"):
            reproduce(home.warehouse, "buhamra", home.folder / "figures")
        # The same rows are then stored under another state's number.
        train(home.warehouse, ["elo"])
        patch.setattr(buhamra, "tables", finished)
        _, printed = reproduce(home.warehouse, "buhamra", home.folder / "figures")
    results = home.query("from analytics.study_results").set_index(["table_name", "row_name", "measure"])
    return SimpleNamespace(home=home, printed=printed, results=results.sort_index(), resumed=resumed)


def test_the_subsets_are_the_paper_s():
    assert len(EVERY_SUBSET) == 63
    assert {f"Forest: {covariates_of(subset)}" for subset in ENHANCED_SUBSETS} == set(
        published.rows_of("Article 3, Table 2")
    )


def test_every_performance_table_and_figure_is_made(study):
    expected = {
        f"Article {article}, Table {n}" for article, count in {1: 2, 2: 3, 3: 7}.items() for n in range(1, count + 1)
    }
    assert expected <= {table.name for table in study.printed}
    assert study.results.index.is_unique
    assert len(list((study.home.folder / "figures").glob("*.png"))) == 6


def test_a_stored_figure_is_that_of_the_stored_predictions(study):
    rows = study.home.query("""
        select player1_won, p_player1 from analytics.predictions
        where model = 'Spline: Prob' and split = 'expanding-tournaments' and status = 'completed'
    """)
    figure = study.results.loc["Article 2, Table 2", "Spline: Prob", "brier"]
    assert figure.ours == pytest.approx(brier_score_loss(rows.player1_won, rows.p_player1))
    assert figure.ours_low < figure.ours < figure.ours_high
    assert figure.difference == pytest.approx(figure.ours - 0.1413)


def test_only_the_tables_that_leave_one_out_are_labelled(study):
    for table in study.printed:
        leaves_one_out = table.title.startswith("Leave one") or "subsets" in table.name
        assert ("trains on the future" in table.heading) == leaves_one_out
        assert set(study.results.loc[table.name].trains_on_future) == {leaves_one_out}


def test_an_interrupted_study_repeats_no_fold_unless_its_models_have_changed(study):
    assert study.resumed == [(0, True), (4, True)]
    assert not list(study.home.folder.glob(".courtcast/*/unfinished/*"))
