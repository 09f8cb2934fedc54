from dataclasses import replace
from functools import partial

import pytest
from sklearn.linear_model import LogisticRegression

from courtcast.flows import reproduce
from courtcast.flows.studies import wilkens
from courtcast.flows.studies.wilkens import design
from courtcast.modeling.estimators.catalogue import ODDS, Model
from courtcast.modeling.estimators.favourite_first import FavouriteFirst


def test_every_table_and_figure_is_made_and_the_baselines_agree_with_sql(demo_copy, monkeypatch):
    monkeypatch.setattr(design, "PLAN", replace(design.PLAN, seasons=[2020]))
    quick = {
        name: Model(FavouriteFirst(LogisticRegression(C=10.0**-index), design.FEATURES), ODDS)
        for index, name in enumerate(design.MODELS)
    }
    monkeypatch.setattr(wilkens, "tables", partial(wilkens.tables, learners=quick))
    _, tables = reproduce(demo_copy.warehouse, "wilkens", demo_copy.folder)

    def published(name):
        return sum(result.paper is not None for table in tables if table.name == name for result in table.results)

    # The cells of the paper's tables, less those that it leaves empty.
    assert [published(f"Table {name}") for name in ("3", "4", "5a", "5b")] == [2 * (71 - 2), 15 * 15, 236, 236]
    assert len(list(demo_copy.folder.glob("figure-*.png"))) == 4

    ours = {(table.title, one.row, one.measure): one for table in tables for one in table.results}
    expected = demo_copy.query("""
        select
            avg((player1_won = (player1_rank < player2_rank))::int) as win_rate,
            avg(-ln(case when player1_won then p_player1 else 1 - p_player1 end)) as log_loss,
            avg(case
                when player1_won <> (player1_rank < player2_rank) then -1
                when player1_won then player1_odds - 1 else player2_odds - 1
            end) as flat_return
        from analytics.matches join analytics.odds using (match_id)
        where
            bookmaker = 'average' and quote = 'closing' and status = 'completed'
            and match_id in (select match_id from analytics.predictions where model = 'wilkens_svm')
    """).iloc[0]
    panel = "prediction (the next season)"
    assert ours[panel, "market", "log_loss"].ours == pytest.approx(expected.log_loss, abs=1e-5)
    assert ours[panel, "baseline", "accuracy"].ours == pytest.approx(expected.win_rate, abs=0.002)
    always = ours["backing the favourite at the average odds", "always", "flat return %"]
    assert always.paper == -5.2
    assert always.low < always.ours == pytest.approx(100 * expected.flat_return, abs=0.2)
