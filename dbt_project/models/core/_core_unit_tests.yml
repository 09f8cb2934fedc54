unit_tests:
  - name: the_market_price_is_the_latest_average
    model: market_prices
    given:
      - input: ref('odds')
        format: csv
        rows: |
          match_id,bookmaker,quote,player1_odds,player2_odds
          published,average,closing,1.5,2.5
          published,pinnacle,closing,1.75,2.25
          derived,pinnacle,opening,9,1.05
          derived,pinnacle,closing,2,1.75
          derived,bet365,closing,3,1.25
          derived,best,closing,3.5,1.75
          early,pinnacle,opening,4,1.25
    expect:
      rows:
        - {match_id: published, player1_odds: 1.5, player1_best_odds: null, player1_pinnacle_odds: 1.75}
        # 1 / mean(1/2, 1/3)
        - {match_id: derived, player1_odds: 2.4, player1_best_odds: 3.5, player1_pinnacle_odds: 2}
        - {match_id: early, player1_odds: 4, player1_best_odds: null, player1_pinnacle_odds: 4}

  - name: the_first_match_of_a_day_gives_its_rank
    model: rankings
    given:
      - input: ref('matches')
        format: csv
        rows: |
          match_date,played_order,has_ranks,player1_id,player1_rank,player1_points,player2_id,player2_rank
          1900-01-11,1011,true,a,30,900,b,
          1900-01-11,1012,true,a,20,1200,c,5
          1900-01-12,1113,false,a,,,c,
      - input: ref('stg_rankings')
        rows:
          - {source_player_id: listed-a, ranking_date: 1900-01-11, rank: 10, points: 2000}
          - {source_player_id: listed-a, ranking_date: 1900-01-18, rank: 25, points: 1000}
      - input: ref('player_identities')
        rows: [{source_player_id: listed-a, player_id: a}]
    expect:
      rows:
        - {player_id: a, known_order: 1000, rank: 30, points: 900}
        - {player_id: a, known_order: 1700, rank: 25, points: 1000}
        - {player_id: b, known_order: 1000, rank: null, points: null}
        - {player_id: c, known_order: 1000, rank: 5, points: null}
