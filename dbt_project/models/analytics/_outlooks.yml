models:
  - name: analytics_player_seasons
    description: >
      One row per player and season with a tour-level, main-draw match. Retirements count, and walkovers do not.
    columns:
      - {name: player_id, data_type: varchar, description: '{{ doc("player_id") }}'}
      - {name: player_name, data_type: varchar, description: '{{ doc("player_name") }}'}
      - {name: tour, data_type: varchar, description: '{{ doc("tour") }}'}
      - {name: season, data_type: smallint, description: '{{ doc("season") }}'}
      - {name: age, data_type: double, description: In years on 1 July. Null without a birth date.}
      - {name: is_finished, data_type: boolean, description: False for the tour's latest season while its results stop short of its end.}
      - {name: is_shortened, data_type: boolean, description: "Whether the tour has under two thirds of its previous season's matches, as in 2020."}
      - {name: matches, data_type: bigint, description: Matches played.}
      - {name: wins, data_type: bigint, description: Matches won.}
      - {name: win_share, data_type: double, description: Wins divided by matches.}
      - {name: matches_with_statistics, data_type: bigint, description: Matches whose aces and double faults were counted.}
      - {name: aces, data_type: integer, description: Aces in those matches. Null if there are none.}
      - {name: double_faults, data_type: integer, description: Double faults in those matches.}
      - {name: aces_per_match, data_type: double, description: Aces per match with statistics.}
      - {name: double_faults_per_match, data_type: double, description: Double faults per match with statistics.}
      - {name: return_games_won, data_type: double, description: "The share of return games won, where break points were counted."}
      - {name: service_games_lost, data_type: double, description: "The share of service games lost, in the same matches."}
      - {name: game_dominance, data_type: double, description: The first share divided by the second. Null if no service game was lost.}

  - name: analytics_player_forecasts
    description: One row per run of `courtcast outlook`, measure, model and season. Each assumes that the player plays on.
    columns:
      - {name: run_id, data_type: integer, description: '{{ doc("run_id") }}'}
      - {name: player_id, data_type: varchar, description: '{{ doc("player_id") }}'}
      - {name: player_name, data_type: varchar, description: '{{ doc("player_name") }}'}
      - {name: tour, data_type: varchar, description: '{{ doc("tour") }}'}
      - {name: measure, data_type: varchar, description: The column of `analytics.player_seasons` that is forecast.}
      - {name: model, data_type: varchar, description: The outlook model.}
      - {name: is_default, data_type: boolean, description: Whether rolling-origin errors chose this model for the measure.}
      - {name: through_season, data_type: smallint, description: The last season that the forecast knew of.}
      - {name: season, data_type: smallint, description: The season that is forecast.}
      - {name: forecast, data_type: double, description: The median.}
      - {name: low, data_type: double, description: The lower end of the 95% interval.}
      - {name: high, data_type: double, description: The upper end of that interval.}
      - {name: is_latest, data_type: boolean, description: "Whether this is the newest run for the player, measure, model and last season."}

unit_tests:
  - name: a_season_skips_walkovers_and_averages_over_counted_matches
    model: analytics_player_seasons
    given:
      - input: ref('matches')
        format: csv
        rows: |
          match_id,tour,season,match_date,level,is_qualifying,status,player1_id,player2_id,player1_won,player1_games,player2_games
          counted,atp,2023,2023-02-01,slam,false,completed,a,b,true,12,9
          no-games,atp,2023,2023-03-01,tour,false,completed,b,a,true,12,8
          uncounted,atp,2023,2023-11-20,team,false,retired,b,a,false,1,3
          walkover,atp,2023,2023-04-01,tour,false,walkover,a,b,true,0,0
          qualifying,atp,2023,2023-05-01,tour,true,completed,a,b,true,12,0
          challenger,atp,2023,2023-06-01,challenger,false,completed,a,b,true,12,0
          under-way,atp,2024,2024-03-01,tour,false,completed,a,b,false,0,12
      - input: ref('serve_statistics')
        format: csv
        rows: |
          match_id,winner_aces,winner_double_faults,winner_service_games,winner_break_points_faced,winner_break_points_saved,loser_aces,loser_double_faults,loser_service_games,loser_break_points_faced,loser_break_points_saved
          counted,10,1,10,3,2,2,4,10,7,4
          no-games,3,3,,4,2,5,2,,5,1
      - input: ref('players')
        rows: [{player_id: a}]
    expect:
      rows:
        - season: 2023
          matches: 3
          wins: 2
          aces: 15
          aces_per_match: 7.5
          double_faults_per_match: 1.5
          return_games_won: 0.25
          game_dominance: 1
          is_finished: true
          is_shortened: false
        - season: 2024
          matches: 1
          wins: 0
          aces: null
          aces_per_match: null
          double_faults_per_match: null
          return_games_won: null
          game_dominance: null
          is_finished: false
          is_shortened: true
