-- Each table's newest check.
select checked_at, table_name, expectation, success, observed from analytics.gate_results
qualify checked_at = max(checked_at) over (partition by table_name)
order by success, table_name, expectation
