"""From files to audited features, through dbt."""
