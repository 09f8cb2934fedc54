models:
  - name: analytics_event_sources
    description: One row per event of each source, with that source's own name and level for it.
    columns:
      - {name: event_id, data_type: varchar, description: '{{ doc("event_id") }}'}
      - {name: tour, data_type: varchar, description: '{{ doc("tour") }}'}
      - {name: tournament, data_type: varchar, description: '{{ doc("tournament") }}'}
      - {name: start_date, data_type: date, description: The day on which the main draw began.}
      - {name: level, data_type: varchar, description: '{{ doc("level") }}'}
      - {name: source, data_type: varchar, description: '{{ doc("source") }}'}
      - {name: source_event_id, data_type: varchar, description: The event's id within its source and tour.}
      - {name: source_name, data_type: varchar, description: The name as the source spells it.}
      - {name: source_level, data_type: varchar, description: The level or category as the source writes it.}

  - name: analytics_set_aside_matches
    description: >-
      One row per match that is left out because it may repeat another or breaks its draw. `analytics.rejected_rows`
      has the files and lines.
    columns:
      - {name: match_id, data_type: varchar, description: The id that the match would have had.}
      - {name: tour, data_type: varchar, description: '{{ doc("tour") }}'}
      - {name: season, data_type: smallint, description: '{{ doc("season") }}'}
      - {name: match_date, data_type: date, description: "The day that a source gives, else the event's start."}
      - {name: tournament, data_type: varchar, description: '{{ doc("tournament") }}'}
      - {name: round, data_type: varchar, description: '{{ doc("round") }}'}
      - {name: winner_name, data_type: varchar, description: The winner's name.}
      - {name: loser_name, data_type: varchar, description: The loser's name.}
      - {name: score, data_type: varchar, description: '{{ doc("score") }}'}
      - {name: reason, data_type: varchar, description: Why it is left out.}
      - {name: kept_match_id, data_type: varchar, description: The match that it may repeat; null if it is left out for another reason.}
