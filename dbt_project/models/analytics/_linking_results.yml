models:
  - name: analytics_event_sources
    description: One row per event of each source, with that source's own name and level for it.
    columns:
      - {name: event_id, description: '{{ doc("event_id") }}'}
      - {name: tour, description: '{{ doc("tour") }}'}
      - {name: tournament, description: '{{ doc("tournament") }}'}
      - {name: start_date, description: The day on which the main draw began.}
      - {name: level, description: '{{ doc("level") }}'}
      - {name: source, description: '{{ doc("source") }}'}
      - {name: source_event_id, description: The event's id within its source and tour.}
      - {name: source_name, description: The name as the source spells it.}
      - {name: source_level, description: The level or category as the source writes it.}

  - name: analytics_set_aside_matches
    description: >-
      One row per match that is left out because it may repeat another or breaks its draw. `analytics.rejected_rows`
      has the files and lines.
    columns:
      - {name: match_id, description: The id that the match would have had.}
      - {name: tour, description: '{{ doc("tour") }}'}
      - {name: season, description: '{{ doc("season") }}'}
      - {name: match_date, description: "The day that a source gives, else the event's start."}
      - {name: tournament, description: '{{ doc("tournament") }}'}
      - {name: round, description: '{{ doc("round") }}'}
      - {name: winner_name, description: The winner's name.}
      - {name: loser_name, description: The loser's name.}
      - {name: score, description: '{{ doc("score") }}'}
      - {name: reason, description: Why it is left out.}
      - {name: kept_match_id, description: The match that it may repeat; null if it is left out for another reason.}
