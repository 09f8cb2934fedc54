"""Reading the features' SQL with sqlglot: the leak check, versions, and the query that serves fixtures."""
