select cast(null as integer) as line, cast(null as varchar) as round
where false
