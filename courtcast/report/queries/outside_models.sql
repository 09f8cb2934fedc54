select distinct settings ->> 'model' as model from analytics.runs where command = 'write-predictions'
