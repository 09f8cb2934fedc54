"""A suite of the gate: if an expectation fails, nothing is published. One with severity="warning" only warns."""

import great_expectations.expectations as gxe

# A table, or a query.
ROWS = "select player, reported, days_out from outside.injuries"

EXPECTATIONS = [
    gxe.ExpectColumnValuesToBeBetween(column="days_out", min_value=0, max_value=730),
]
