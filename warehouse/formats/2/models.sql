-- A logit's terms and coefficients as JSON, from which it forecasts without scikit-learn. Null for other models.
alter table store.models add column linear_form varchar;
-- A match with no value in this feature gets no forecast, which is known without loading the model.
alter table store.models add column required_column varchar;
