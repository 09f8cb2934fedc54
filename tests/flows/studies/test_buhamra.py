"""A small version of the study, on the demo: interrupted once, then finished."""

import shutil
from types import SimpleNamespace

import pytest
from sklearn.metrics import brier_score_loss

from courtcast.flows.backtests.folds import in_turn
from courtcast.flows.studies.buhamra import published, tables
from courtcast.flows.studies.buhamra.design import ENHANCED_SUBSETS, EVERY_SUBSET, LEARNERS, Design, covariates_of
from courtcast.flows.studies.checkpoints import Checkpoints
from courtcast.flows.studies.reproduction import reproduce
from courtcast.flows.studies.results import as_text
from courtcast.flows.studies.workbench import Workbench
from courtcast.warehouse import feature_states
from courtcast.warehouse.database import connect

SMALL = Design(2021, 2022, 7, {"Tree": LEARNERS["Tree"]}, [("elo_diff",), ("rank_diff",)], [("elo_diff",)])


def workbench_for(connection, folder, run_folds=in_turn):
    state = feature_states.take_state(connection, feature_states.scopes(connection))
    return Workbench(connection, state, Checkpoints(folder / "unfinished", "demo"), folder / "figures", run_folds)


@pytest.fixture(scope="module")
def study(demo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("buhamra")
    with connect(shutil.copy(demo.warehouse, folder)) as connection:
        printed = []
        reproduce(workbench_for(connection, folder), "buhamra", lambda bench: tables(bench, SMALL), printed.append)
        results = connection.sql("from analytics.study_results").df().set_index(["table_name", "row_name", "measure"])
        yield SimpleNamespace(connection=connection, folder=folder, printed=printed, results=results.sort_index())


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
    assert len(list((study.folder / "figures").glob("*.png"))) == 6


def test_a_stored_figure_is_that_of_the_stored_predictions(study):
    rows = study.connection.sql("""
        select player1_won, p_player1 from analytics.predictions
        where model = 'Spline: Prob' and split = 'expanding-tournaments' and status = 'completed'
    """).df()
    figure = study.results.loc["Article 2, Table 2", "Spline: Prob", "brier"]
    assert figure.ours == pytest.approx(brier_score_loss(rows.player1_won, rows.p_player1))
    assert figure.ours_low < figure.ours < figure.ours_high
    assert figure.difference == pytest.approx(figure.ours - 0.1413)


def test_only_the_tables_that_leave_one_out_are_labelled(study):
    for table in study.printed:
        leaves_one_out = table.title.startswith("Leave one") or "subsets" in table.name
        assert ("trains on the future" in as_text(table)) == leaves_one_out
        assert set(study.results.loc[table.name].trains_on_future) == {leaves_one_out}


def test_an_interrupted_backtest_resumes_without_repeating_a_fold(demo_copy, caplog):
    def interrupted(work, folds):
        in_turn(work, folds[:3])
        raise KeyboardInterrupt

    def fitted_folds(models, run_folds=in_turn):
        caplog.clear()
        with connect(demo_copy.warehouse) as connection:
            run = workbench_for(connection, demo_copy.folder, run_folds).backtest(models, SMALL.expanding(), "atp")
        assert set(run.predictions.snapshot_id) == {fold.snapshot_id for fold in run.folds}
        return caplog.text.count("Backtested")

    caplog.set_level("INFO", "courtcast")
    with pytest.raises(KeyboardInterrupt):
        fitted_folds(SMALL.models(["Linear: Elo"]), interrupted)
    assert fitted_folds(SMALL.models(["Linear: Elo"])) == 1
    assert fitted_folds({"Linear: Elo": SMALL.models(["Linear: Rank"])["Linear: Rank"]}) == 4
