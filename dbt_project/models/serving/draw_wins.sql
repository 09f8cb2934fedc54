select cast(null as varchar) as player_id, cast(null as varchar) as round
where false
