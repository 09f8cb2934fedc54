-- How much of `blend`'s gain is new information, and not just a better reading of the prices.
select run_id, tour, gap, gap_low, gap_high from analytics.comparisons
where slice_by = 'all' and model = 'blend' and reference = 'market_recalibrated'
