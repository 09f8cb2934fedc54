# On the clock, 1011 is day 10, tick 11.
unit_tests:
  - name: each_side_has_its_own_player_and_carpet_is_hard
    model: match_sides
    given:
      - input: ref('match_spine')
        rows: [{player1_id: a, player2_id: b, player2_entry: Q, surface: carpet}]
    expect:
      rows:
        - {side: 1, player_id: a, opponent_id: b, entry: null, surface: hard}
        - {side: 2, player_id: b, opponent_id: a, entry: Q, surface: hard}

  - name: carpet_is_indoors_unless_a_source_says_otherwise
    model: setting_features
    given:
      - input: ref('match_spine')
        rows:
          - {match_id: unstated, surface: carpet, round: Q1, player1_entry: LL}
          - {match_id: stated, surface: carpet, is_indoor: false, round: F, player2_entry: WC}
    expect:
      format: csv
      rows: |
        match_id,is_indoor,round_order,player1_is_qualifier,player2_is_wild_card
        unstated,true,1,true,false
        stated,false,16,false,true

  - name: ages_are_given_for_both_players_or_neither
    description: The birth date of c becomes usable only after the match.
    model: biography_features
    given:
      - input: ref('match_spine')
        format: csv
        rows: |
          match_id,match_date,played_order,host_country,player1_id,player2_id
          both,2020-03-01,2011,AAA,a,b
          one,2020-03-01,2011,AAA,c,a
      - input: ref('biography_history')
        rows:
          - {player_id: a, known_order: 1000, birth_date: 1996-03-01, is_left_handed: true}
          - {player_id: b, known_order: 1000, birth_date: 1988-03-01, is_left_handed: false}
          - {player_id: c, known_order: 3000, birth_date: 2000-03-01, is_left_handed: true}
      - input: ref('players')
        rows: [{player_id: a, country: AAA}, {player_id: b, country: BBB}, {player_id: c}]
    expect:
      format: csv
      rows: |
        match_id,player1_age_30,player1_age_int,player2_age,player2_age_int,player1_is_left_handed,home_advantage_diff
        both,6,4,32,0,true,1
        one,,,,,false,-1

  - name: head_to_head_reads_earlier_meetings_from_player_1s_side
    model: head_to_head_features
    given:
      - input: ref('match_spine')
        rows:
          - {match_id: simultaneous, played_order: 1011, player1_id: a, player2_id: b}
          - {match_id: later, played_order: 1012, player1_id: a, player2_id: b}
          - {match_id: exchanged, played_order: 1012, player1_id: b, player2_id: a}
      - input: ref('head_to_head_history')
        format: csv
        rows: |
          first_id,second_id,known_order,meetings,first_win_lead,first_game_lead,games
          a,b,1011,3,1,10,60
    expect:
      rows:
        - {match_id: simultaneous, meetings: 0, head_to_head_diff: 0, head_to_head_games_diff: 0}
        - {match_id: later, meetings: 3, head_to_head_diff: 0.25, head_to_head_games_diff: 0.1}
        - {match_id: exchanged, meetings: 3, head_to_head_diff: -0.25, head_to_head_games_diff: -0.1}

  - name: market_probabilities_have_no_margin
    model: market_features
    given:
      - input: ref('match_spine')
        rows:
          - {match_id: priced, player1_odds: 1.25, player2_odds: 3.75, player2_best_odds: 4.25}
          - {match_id: unpriced}
    expect:
      format: csv
      rows: |
        match_id,player1_market_probability,player2_market_probability,player1_odds_spread,player2_odds_spread
        priced,0.75,0.25,,0.5

  - name: momentum_averages_the_days_of_its_window
    description: The player has a log rank of 4 from day 100 and of 2 from day 300, rounded to keep the sums short.
    model: ranking_features
    given:
      - input: ref('match_sides')
        rows:
          - {match_id: before, player_id: a, played_order: 9911}
          - {match_id: first_day, player_id: a, played_order: 10011}
          - {match_id: short_history, player_id: a, played_order: 20011}
          - {match_id: half_way, player_id: a, played_order: 39111}
          - {match_id: lapsed, player_id: a, played_order: 66611}
      - input: ref('rank_history')
        format: csv
        rows: |
          player_id,known_order,rank,points,log_rank,log_rank_days,first_known_order,best_rank
          a,10000,55,800,40000,0,10000,55
          a,30000,7,4000,20000,8000000,10000,7
    expect:
      rows:
        - {match_id: before, rank: null, points: null, rank_momentum: 0, rank_change: 0}
        - {match_id: first_day, rank: 55, points: 800, rank_momentum: 0, rank_change: 0}
        - {match_id: short_history, rank: 55, points: 800, rank_momentum: 0, rank_change: 0}
        # 91 days at 4 and 91 days at 2 average 3.
        - {match_id: half_way, rank: 7, points: 4000, rank_momentum: 1, rank_change: 2}
        - {match_id: lapsed, rank: null, points: null, rank_momentum: 0, rank_change: 0}

  - name: a_match_never_sees_the_rating_it_produced
    model: elo_features
    given:
      - input: ref('match_sides')
        rows:
          - {match_id: debut, player_id: a, played_order: 1011, surface: clay}
          - {match_id: second, player_id: a, played_order: 1112, surface: clay}
          - {match_id: no_surface, player_id: a, played_order: 1113, surface: unknown}
      - input: ref('elo_history')
        rows:
          - {player_id: a, known_order: 1011, elo: 1560, weighted_elo: 1540, clay_elo: 1600, hard_elo: 1400}
          - {player_id: a, known_order: 1112, elo: 1610, weighted_elo: 1570, clay_elo: 1650, hard_elo: 1400}
    expect:
      rows:
        - {match_id: debut, elo: 1500, surface_elo: 1500, weighted_elo: 1500}
        - {match_id: second, elo: 1560, surface_elo: 1580, weighted_elo: 1540}
        - {match_id: no_surface, elo: 1610, surface_elo: 1610, weighted_elo: 1570}

  - name: form_windows_are_differences_of_earlier_totals
    description: >-
      The match is on day 500. The player lost four on hard courts by day 100, won four of five on clay by day 480,
      and won one more on day 498. The last row is the match's own result.
    model: form_features
    given:
      - {input: ref('coverage_history'), rows: []}
      - input: ref('match_sides')
        format: csv
        rows: |
          player_id,tour,played_order,match_date,event_id,surface
          a,atp,50012,1901-05-16,now,clay
          newcomer,wta,50012,1901-05-16,now,clay
      - input: ref('form_history')
        rows:
          - {player_id: a, known_order: 10011, matches: 4, wins: 0, serve_points: 300, serve_points_won: 150}
          - {player_id: a, known_order: 48011, matches: 9, wins: 4, games_won: 70, games_lost: 90}
          - player_id: a
            known_order: 49811
            last_match_date: 1901-05-14
            last_event_id: now
            last_games: 18
            matches: 10
            wins: 5
            games_won: 82
            games_lost: 96
            serve_points: 600
            serve_points_won: 378
            hard_matches: 4
            hard_wins: 0
            clay_matches: 6
            clay_wins: 5
          - {player_id: a, known_order: 50012, matches: 11, wins: 6}
    expect:
      rows:
        - matches_7_days: 1
          matches_35_days: 6
          matches_365_days: 6
          games_7_days: 18
          year_win_rate: 0.7  # (5 + 2) / (6 + 4)
          rest_days: 2
          last_round_games: 18
          serve_rate: 0.7  # (228 + 122) / (300 + 200)
          is_on_best_surface: true
          surface_edge: 0.125  # (5 - 6 * 5 / 10) / (6 + 10)
        - matches_7_days: 0
          matches_35_days: 0
          matches_365_days: 0
          games_7_days: 0
          year_win_rate: 0.5
          rest_days: 365
          last_round_games: 0
          serve_rate: 0.55
          is_on_best_surface: false
          surface_edge: 0
