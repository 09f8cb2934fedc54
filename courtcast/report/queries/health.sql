-- The newest retrain's checks.
select run_id, tour, check_name, subject, value, threshold, is_healthy from analytics.health
qualify run_id = max(run_id) over ()
order by tour asc, check_name asc, value desc
