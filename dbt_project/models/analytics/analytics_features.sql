select
    feature,
    model,
    description,
    version,
    lineage,
    source_columns
from {{ ref('feature_catalogue') }}
