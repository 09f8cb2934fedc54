models:
  - name: analytics_strategies
    description: >-
      One row per run and betting strategy. Void bets count in `bets` and `void_bets` only. Intervals are 95%, from a
      bootstrap of whole days.
    columns:
      - {name: run_id, data_type: integer, description: '{{ doc("run_id") }}'}
      - {name: strategy_id, data_type: integer, description: &strategy_id The strategy's number within its run.}
      - name: signal
        data_type: varchar
        description: &signal Who picks the bets, which is a model, `N of M` models, or `always` for the baseline.
      - {name: models, data_type: "varchar[]", description: The models whose forecasts are used.}
      - {name: side, data_type: varchar, description: &side "Who may be backed: `favourite`, `longshot` or `either`."}
      - {name: bookmaker, data_type: varchar, description: '{{ doc("bookmaker") }}'}
      - {name: quote, data_type: varchar, description: '{{ doc("quote") }}'}
      - {name: staking, data_type: varchar, description: &staking "`flat`, `proportional`, `fixed-return`, `kelly` or `variance`."}
      - {name: min_edge, data_type: double, description: The least expected profit per unit at which it bets.}
      - {name: rules, data_type: varchar, description: "Every setting of the strategy, as JSON."}
      - {name: matches, data_type: integer, description: The matches with a usable price and every forecast that it needs.}
      - {name: bets, data_type: integer, description: Bets placed.}
      - {name: void_bets, data_type: integer, description: Bets whose stake came back.}
      - {name: won_bets, data_type: integer, description: Bets won.}
      - {name: staked, data_type: double, description: The sum of the stakes.}
      - {name: profit, data_type: double, description: Winnings less stakes.}
      - {name: raw_return, data_type: double, description: Profit over stakes; null without a bet.}
      - {name: return_low, data_type: double, description: "The return's lower bound; -1 with under ten days of bets."}
      - {name: return_high, data_type: double, description: "Its upper bound; with under ten days of bets, the return had all won."}
      - {name: risk_adjusted_return, data_type: double, description: The return over the standard deviation of single bets' returns.}
      - {name: drawdown, data_type: double, description: "The deepest fall of the running profit from a peak, at the close of a day."}
      - {name: closing_line_value, data_type: double, description: The mean of the bets' closing-line values.}
      - {name: closing_line_low, data_type: double, description: Its lower bound; null with under ten days of bets.}
      - {name: closing_line_high, data_type: double, description: Its upper bound; null with under ten days of bets.}
      - {name: split, data_type: varchar, description: '{{ doc("split") }}'}
      - {name: is_outside, data_type: boolean, description: '{{ doc("is_outside") }}'}
      - name: is_trained_on_future
        data_type: boolean
        description: &future Whether the models learnt from later matches, so that nobody could have placed the bets.
      - {name: is_simulated, data_type: boolean, description: Whether the matches and prices are invented.}

  - name: analytics_bets
    description: One row per run, strategy and match that it bet on. `analytics.strategies` has the totals.
    data_tests:
      - satisfies:
          name: bets_are_settled_at_their_odds
          arguments:
            conditions:
              - stake > 0 and odds > 1
              - >-
                abs(profit / stake - case outcome when 'won' then odds - 1 when 'lost' then -1 else 0 end) < 1e-9
    columns:
      - {name: run_id, data_type: integer, description: '{{ doc("run_id") }}'}
      - {name: strategy_id, data_type: integer, description: *strategy_id}
      - {name: signal, data_type: varchar, description: *signal}
      - {name: side, data_type: varchar, description: *side}
      - {name: bookmaker, data_type: varchar, description: '{{ doc("bookmaker") }}'}
      - {name: quote, data_type: varchar, description: '{{ doc("quote") }}'}
      - {name: staking, data_type: varchar, description: *staking}
      - {name: split, data_type: varchar, description: '{{ doc("split") }}'}
      - {name: is_outside, data_type: boolean, description: '{{ doc("is_outside") }}'}
      - {name: is_trained_on_future, data_type: boolean, description: *future}
      - {name: match_id, data_type: varchar, description: '{{ doc("match_id") }}'}
      - {name: tour, data_type: varchar, description: '{{ doc("tour") }}'}
      - {name: season, data_type: smallint, description: '{{ doc("season") }}'}
      - {name: match_date, data_type: date, description: '{{ doc("match_date") }}'}
      - {name: tournament, data_type: varchar, description: '{{ doc("tournament") }}'}
      - {name: status, data_type: varchar, description: '{{ doc("status") }}'}
      - {name: player_id, data_type: varchar, description: The player who was backed.}
      - {name: player_name, data_type: varchar, description: '{{ doc("player_name") }}'}
      - name: probability
        data_type: double
        description: That player's forecast chance, averaged over the models that agreed; 1 for the baseline.
      - {name: odds, data_type: double, description: The decimal odds taken.}
      - {name: edge, data_type: double, description: "The expected profit per unit: probability times odds, less 1."}
      - {name: bankroll, data_type: double, description: The bankroll on the morning of the match.}
      - {name: stake, data_type: double, description: The amount staked.}
      - {name: outcome, data_type: varchar, description: "`won`, `lost` or `void`."}
      - {name: profit, data_type: double, description: Winnings less the stake; 0 if void.}
      - name: closing_line_value
        data_type: double
        description: For a bet at opening odds or a card's, those odds times the fair closing probability, less 1; else null.
