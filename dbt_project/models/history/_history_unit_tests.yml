# On the clock, 1011 is day 10, tick 11.
unit_tests:
  - name: each_player_sees_a_result_from_their_own_side
    model: player_results
    given:
      - input: ref('results')
        rows:
          - winner_id: a
            loser_id: b
            status: retired
            winner_games: 8
            loser_games: 4
            winner_serve_points: 40
            winner_serve_points_won: 30
            loser_serve_points: 36
            loser_serve_points_won: 20
    expect:
      rows:
        - {player_id: a, has_won: true, has_retired: false, games_lost: 4, return_points: 36, return_points_won: 16}
        - {player_id: b, has_won: false, has_retired: true, games_lost: 8, return_points: 40, return_points_won: 10}

  - name: a_match_cut_short_is_rated_as_a_typical_win
    model: rating_inputs
    given:
      - {input: ref('coverage_history'), rows: []}
      - input: ref('players')
        rows: [{player_id: a, player_number: 0}, {player_id: b, player_number: 1}]
      - input: ref('biography_history')
        rows: []
      - input: ref('results')
        format: csv
        rows: |
          match_id,winner_id,loser_id,surface,status,winner_games,loser_games
          whole,a,b,clay,completed,12,4
          short,b,a,hard,retired,3,0
          unscored,a,b,unknown,completed,,
    expect:
      rows:
        - {match_id: whole, winner_number: 0, surface_number: 1, winner_game_share: 0.75}
        - {match_id: short, winner_number: 1, surface_number: 0, winner_game_share: 0.65}
        - {match_id: unscored, winner_number: 0, surface_number: -1, winner_game_share: 0.65}

  - name: results_known_together_are_one_step_of_form
    model: form_history
    given:
      - {input: ref('coverage_history'), rows: []}
      - input: ref('player_results')
        format: csv
        rows: |
          player_id,known_order,has_won,games_won,games_lost,surface,series,is_qualifying
          a,1001,true,12,5,clay,2000,true
          a,2007,true,12,8,hard,2000,false
          a,2007,false,3,12,hard,250,false
          a,3011,true,,,clay,25,false
          b,1001,false,5,12,clay,2000,true
    expect:
      format: csv
      rows: |
        player_id,known_order,matches,wins,games_won,last_games,clay_wins,series,recent_matches
        a,1001,1,1,12,17,1,100,1
        a,2007,3,2,27,35,1,850,3
        a,3011,4,3,27,0,2,875,4
        b,1001,1,0,5,17,0,100,1

  - name: recent_form_forgets_the_eleventh_match_back
    description: The only win is the first of eleven matches.
    model: form_history
    given:
      - {input: ref('coverage_history'), rows: []}
      - input: ref('player_results')
        rows:
          - {player_id: a, known_order: 1, has_won: true}
          - {player_id: a, known_order: 2, has_won: false}
          - {player_id: a, known_order: 3, has_won: false}
          - {player_id: a, known_order: 4, has_won: false}
          - {player_id: a, known_order: 5, has_won: false}
          - {player_id: a, known_order: 6, has_won: false}
          - {player_id: a, known_order: 7, has_won: false}
          - {player_id: a, known_order: 8, has_won: false}
          - {player_id: a, known_order: 9, has_won: false}
          - {player_id: a, known_order: 10, has_won: false}
          - {player_id: a, known_order: 11, has_won: false}
    expect:
      format: csv
      rows: |
        known_order,wins,recent_wins,recent_matches
        1,1,1,1
        2,1,1,2
        3,1,1,3
        4,1,1,4
        5,1,1,5
        6,1,1,6
        7,1,1,7
        8,1,1,8
        9,1,1,9
        10,1,1,10
        11,1,0,10

  - name: each_rank_counts_for_the_days_it_stood
    description: ln(100) is 4.6052, ln(10) is 2.3026 and ln(2500) is 7.8240.
    model: rank_history
    given:
      - input: ref('rankings')
        rows:
          - {player_id: a, known_order: 1000, rank: 100}
          - {player_id: a, known_order: 2000, rank: 10}
          - {player_id: a, known_order: 2200, rank: null}
    expect:
      rows:
        - {known_order: 1000, log_rank: 46052, log_rank_days: 0, best_rank: 100, first_known_order: 1000}
        - {known_order: 2000, log_rank: 23026, log_rank_days: 460520, best_rank: 10, first_known_order: 1000}
        - {known_order: 2200, log_rank: 78240, log_rank_days: 506572, best_rank: 10, first_known_order: 1000}

  - name: a_hand_counts_only_from_a_high_rank
    model: biography_history
    given:
      - input: ref('players')
        rows: [{player_id: a, hand: L, birth_date: 2000-01-01}]
      - input: ref('rank_history')
        rows:
          - {player_id: a, known_order: 1000, best_rank: null}
          - {player_id: a, known_order: 2000, best_rank: 900}
          - {player_id: a, known_order: 3000, best_rank: 201}
          - {player_id: a, known_order: 4000, best_rank: 200}
          - {player_id: a, known_order: 5000, best_rank: 50}
    expect:
      rows:
        - {known_order: 2000, birth_date: 2000-01-01, is_left_handed: false}
        - {known_order: 4000, birth_date: 2000-01-01, is_left_handed: true}
