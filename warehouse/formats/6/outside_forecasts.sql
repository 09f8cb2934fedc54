alter table store.predictions add column is_outside boolean default false;
alter table store.scores add column is_outside boolean default false;

-- The models that each feature was built from, the one that defines it first.
alter table store.feature_versions add column lineages struct(feature varchar, models varchar[])[];
