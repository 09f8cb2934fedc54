"""The thesis's figures and coefficients, from models fitted to the expanding window's last training set."""

from typing import cast

from threadpoolctl import threadpool_limits

from courtcast.flows.studies.buhamra import published
from courtcast.flows.studies.buhamra.design import FAMILIES, LEARNERS, covariates_of, features_of
from courtcast.flows.studies.results import Result, ResultTable
from courtcast.flows.studies.workbench import Workbench
from courtcast.modeling.estimators.base import MatchClassifier
from courtcast.modeling.estimators.catalogue import Model
from courtcast.modeling.estimators.player_lasso import PlayerLasso
from courtcast.modeling.estimators.spline_logit import SplineLogit
from courtcast.modeling.explanation.dependence import ice_curves, two_way_dependence
from courtcast.serving.figures.effects import draw_dependence, draw_heat_map, draw_spline_effects
from courtcast.serving.figures.paths import draw_paths
from courtcast.serving.fitting import fit
from courtcast.serving.model_choice import with_features
from courtcast.warehouse import snapshots
from courtcast.warehouse.snapshots import Snapshot

WITHOUT_ODDS = "Rank, Points, Elo, Age.30"


def interpret(workbench: Workbench, snapshot: Snapshot) -> ResultTable:
    training = snapshots.training_rows(workbench.connection, snapshot, with_other_tour=False)
    matches, page = training.features, workbench.page

    def fitted(model: Model, covariates: str | None = None) -> MatchClassifier:
        with threadpool_limits(1):
            result = fit(with_features(model, features_of(covariates)) if covariates else model, training)
        assert result, "A fold has enough matches, and each has every covariate."
        return result.model.estimator

    for name, covariates in (("article1-spline", "Prob"), ("article3-splines", "Elo, Age.30")):
        spline = cast(SplineLogit, fitted(FAMILIES["Spline"], covariates))
        draw_spline_effects(spline.effects(), page(name, f"Spline effects: {covariates}"))

    lasso = cast(PlayerLasso, fitted(LEARNERS["LASSO: general skills"]))
    names = workbench.connection.sql("select player_id, player_name from analytics.players").fetchall()
    lasso.name_players(dict(names))
    draw_paths(lasso.paths(), lasso.validation_curve(), page("article1-lasso", "LASSO with general skills"))

    boosted, forest = fitted(LEARNERS["XGBoost"]), fitted(LEARNERS["Random forest"], WITHOUT_ODDS)
    for name, title, estimator in (("article2", "XGBoost", boosted), ("article3", "Random forest", forest)):
        curves = [ice_curves(estimator, matches, feature) for feature in features_of(WITHOUT_ODDS)]
        draw_dependence(curves, page(f"{name}-dependence", f"{title}: partial dependence and ICE"))
    surface = two_way_dependence(forest, matches, "elo_diff", "age_30_diff")
    draw_heat_map(surface, page("article3-heat-map", "Random forest: Elo and Age.30"))

    results = []
    for term in fitted(FAMILIES["Linear"], ", ".join(published.COEFFICIENTS)).coefficient_table().to_dict("records"):
        row = covariates_of([term["term"]])
        results.append(
            Result(row, "coefficient", term["coefficient"], published.COEFFICIENTS[row], term["lower"], term["upper"])
        )
    return ResultTable("Article 3, Table 3", "The linear model's log-odds per unit of difference", results)
