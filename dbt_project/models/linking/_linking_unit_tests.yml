unit_tests:
  - name: scores_are_read_into_games
    model: scores
    given:
      - input: ref('source_rows')
        rows:
          - {score: 7-6(5) 6-4}
          - {score: "6-3 4-6 [10-7]"}
          - {score: 6-3 4-6 10-6}
          - {score: 6-3 4-6 10-8}
          - {score: 6-3 2-1 RET}
          - {score: 3-6 4-6}
          - {score: W/O}
          - {score: 63 76(10)}
          - {score: 6-3 3-6 1-0(7)}
          - {score: 6-4 7-Oct}
    expect:
      rows:
        - {score: 7-6(5) 6-4, marker: null, is_finished: true, winner_games: 13, loser_games: 10}
        - {score: "6-3 4-6 [10-7]", marker: null, is_finished: true, winner_games: 11, loser_games: 9}
        - {score: 6-3 4-6 10-6, marker: null, is_finished: true, winner_games: 11, loser_games: 9}
        - {score: 6-3 4-6 10-8, marker: null, is_finished: true, winner_games: 20, loser_games: 17}
        - {score: 6-3 2-1 RET, marker: retired, is_finished: false, winner_games: 8, loser_games: 4}
        - {score: 3-6 4-6, marker: null, is_finished: false, winner_games: 7, loser_games: 12}
        - {score: 63 76(10), marker: null, is_finished: true, winner_games: 13, loser_games: 9}
        - {score: 6-3 3-6 1-0(7), marker: null, is_finished: true, winner_games: 10, loser_games: 9}
        - {score: W/O, marker: walkover, is_finished: false, winner_games: null, loser_games: null}
        - {score: 6-4 7-Oct, marker: null, is_finished: false, winner_games: null, loser_games: null}

  - name: days_are_estimated_and_never_go_backwards
    model: match_days
    given:
      - input: ref('events')
        rows:
          - {event_id: undated, level: tour, tournament: Elmtown, start_date: 2020-03-02, is_date_borrowed: false}
          - {event_id: dated, level: tour, tournament: Oakville, start_date: 2020-03-09, is_date_borrowed: false}
      - input: ref('kept_matches')
        format: csv
        rows: |
          match_id,event_id,round,winner_id,loser_id,real_date,is_date_trusted,is_round_known,last_possible_round
          qualifier,undated,Q1,a,b,,false,true,Q1
          opener,undated,R32,a,c,,false,true,R32
          final,undated,F,a,d,,false,true,F
          semi,dated,SF,a,b,2020-03-14,false,true,SF
          early_final,dated,F,a,c,2020-03-13,false,true,F
    expect:
      rows:
        - {match_id: qualifier, match_date: 2020-03-01, is_date_estimated: true}
        - {match_id: opener, match_date: 2020-03-03, is_date_estimated: true}
        - {match_id: final, match_date: 2020-03-07, is_date_estimated: true}
        - {match_id: semi, match_date: 2020-03-14, is_date_estimated: false}
        - {match_id: early_final, match_date: 2020-03-14, is_date_estimated: true}

  - name: two_undated_events_in_one_week_do_not_feed_each_other
    description: The events start on day 10 of the clock, so the week's results are known at the end of day 15.
    model: match_days
    given:
      - input: ref('events')
        rows:
          - {event_id: one, level: tour, tournament: Elmtown, start_date: 1900-01-11, is_date_borrowed: false}
          - {event_id: two, level: tour, tournament: Oakville, start_date: 1900-01-11, is_date_borrowed: false}
      - input: ref('kept_matches')
        format: csv
        rows: |
          match_id,event_id,round,winner_id,loser_id,is_date_trusted,is_round_known,last_possible_round
          here,one,R32,a,b,false,true,R32
          there,two,R16,c,a,false,true,R16
          others,one,R32,d,e,false,true,R32
    expect:
      rows:
        - {match_id: here, played_order: 1111, known_order: 1599}
        - {match_id: there, played_order: 1212, known_order: 1599}
        - {match_id: others, played_order: 1111, known_order: 1111}

  - name: slam_qualifying_does_not_feed_a_match_elsewhere_in_its_week
    description: The Slam starts on day 20 of the clock. Player a lost on day 14, and may have gone on to qualifying.
    model: match_days
    given:
      - input: ref('events')
        rows:
          - {event_id: slam, level: slam, tournament: Elmtown, start_date: 1900-01-21, is_date_borrowed: false}
          - {event_id: warm_up, level: tour, tournament: Oakville, start_date: 1900-01-14, is_date_borrowed: false}
      - input: ref('kept_matches')
        format: csv
        rows: |
          match_id,event_id,round,winner_id,loser_id,real_date,is_date_trusted,is_round_known,last_possible_round
          loss,warm_up,R32,b,a,1900-01-15,false,true,R32
          late,slam,Q1,a,c,,false,true,Q1
          usual,slam,Q1,d,e,,false,true,Q1
    expect:
      rows:
        - {match_id: loss, played_order: 1411, known_order: 1411}
        - {match_id: late, played_order: 1401, known_order: 1899}
        - {match_id: usual, played_order: 1401, known_order: 1401}

  - name: faulty_prices_are_named
    model: price_checks
    given:
      - input: ref('match_rows')
        rows: [{match_id: m, row_id: 1, source: tennis-data, source_rank: 4, is_reversed: false, is_duplicate: false}]
      - input: ref('source_rows')
        format: sql
        rows: |
          select 1 as row_id, list(offers) as prices
          from (values
              ('pinnacle', 'closing', '1.25', '4.2'),
              ('bet365', 'closing', '1,2', '4'),
              ('mirrored', 'closing', '4', '1.25'),
              ('halved', 'closing', null, '4'),
              ('certain', 'closing', '1', '9'),
              ('generous', 'closing', '3', '3'),
              ('absent', 'closing', null, null)
          ) as offers (bookmaker, quote, winner_text, loser_text)
    expect:
      rows:
        - {bookmaker: pinnacle, winner_odds: 1.25, fault: null}
        - {bookmaker: bet365, winner_odds: 1.2, fault: null}
        - {bookmaker: mirrored, winner_odds: 4, fault: "the prices mirror those of the other bookmakers (4, 1.25)"}
        - {bookmaker: halved, winner_odds: null, fault: "a price is missing or not a number (blank, 4)"}
        - {bookmaker: certain, winner_odds: 1, fault: "a price is not above 1 (1, 9)"}
        - {bookmaker: generous, winner_odds: 3, fault: "the bookmaker's margin is implausible (3, 3)"}

  - name: more_second_serves_won_than_served_is_impossible
    model: serve_checks
    given:
      - {input: ref('scores'), rows: []}
      - input: ref('match_rows')
        rows: [{row_id: 1, is_duplicate: false}, {row_id: 2, is_duplicate: false}]
      - input: ref('source_rows')
        rows:
          - &possible_counts
            row_id: 1
            winner_serve_points: 60
            winner_first_serves_in: 40
            winner_first_serves_won: 30
            winner_second_serves_won: 20
            loser_serve_points: 50
            loser_first_serves_in: 30
            loser_first_serves_won: 15
            loser_second_serves_won: 10
          - {<<: *possible_counts, row_id: 2, winner_second_serves_won: 21}
    expect:
      rows:
        - {row_id: 1, is_possible: true}
        - {row_id: 2, is_possible: false}
