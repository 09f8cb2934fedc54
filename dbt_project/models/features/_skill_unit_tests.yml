unit_tests:
  - name: only_this_editions_matches_count_as_the_events
    model: venue_features
    given:
      - input: ref('match_sides')
        format: csv
        rows: |
          match_id,player_id,venue_key,event_id,played_order
          own,a,ash,first,1011
          next_round,a,ash,first,1012
          next_year,a,ash,second,37511
          elsewhere,a,elm,third,2011
      - input: ref('venue_history')
        format: csv
        rows: |
          player_id,venue_key,known_order,last_event_id,matches,surprise,event_matches,event_games_won,event_games_lost
          a,ash,1011,first,6,2000,1,12,5
    expect:
      format: csv
      rows: |
        match_id,venue_surprise,event_games,event_margin,is_first_match
        own,0,0,0,true
        next_round,0.125,17,7,false
        next_year,0.125,0,0,true
        elsewhere,0,0,0,true

  - name: a_court_has_no_speed_until_a_match_on_it_is_known
    model: court_features
    given:
      - input: ref('match_spine')
        rows:
          - {match_id: own, tour: atp, venue_key: ash, surface: hard, played_order: 1011}
          - {match_id: later, tour: atp, venue_key: ash, surface: carpet, played_order: 1012}
          - {match_id: clay, tour: atp, venue_key: ash, surface: clay, played_order: 1012}
      - input: ref('court_history')
        rows: [{tour: atp, venue_key: ash, surface: hard, known_order: 1011, court_speed: 0.25}]
    expect:
      rows:
        - {match_id: own, court_speed: 0}
        - {match_id: later, court_speed: 0.25}
        - {match_id: clay, court_speed: 0}
