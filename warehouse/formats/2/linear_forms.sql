-- A logit's terms and coefficients as JSON, from which it forecasts without scikit-learn. Null for other models.
alter table store.models add column linear_form varchar;
