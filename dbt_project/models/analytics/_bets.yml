models:
  - name: analytics_strategies
    description: >-
      One row per run and betting strategy. Void bets count in `bets` and `void_bets` only. Intervals are 95%, from a
      bootstrap of whole days.
    columns:
      - {name: run_id, description: '{{ doc("run_id") }}'}
      - {name: strategy_id, description: &strategy_id The strategy's number within its run.}
      - name: signal
        description: &signal Who picks the bets, which is a model, `N of M` models, or `always` for the baseline.
      - {name: models, description: The models whose forecasts are used.}
      - {name: side, description: &side "Who may be backed: `favourite`, `longshot` or `either`."}
      - {name: bookmaker, description: '{{ doc("bookmaker") }}'}
      - {name: quote, description: '{{ doc("quote") }}'}
      - {name: staking, description: &staking "`flat`, `proportional`, `fixed-return`, `kelly` or `variance`."}
      - {name: min_edge, description: The least expected profit per unit at which it bets.}
      - {name: rules, description: "Every setting of the strategy, as JSON."}
      - {name: matches, description: The matches with a usable price and every forecast that it needs.}
      - {name: bets, description: Bets placed.}
      - {name: void_bets, description: Bets whose stake came back.}
      - {name: won_bets, description: Bets won.}
      - {name: staked, description: The sum of the stakes.}
      - {name: profit, description: Winnings less stakes.}
      - {name: raw_return, description: Profit over stakes; null without a bet.}
      - {name: return_low, description: "The return's lower bound; -1 with under ten days of bets."}
      - {name: return_high, description: "Its upper bound; with under ten days of bets, the return had all won."}
      - {name: risk_adjusted_return, description: The return over the standard deviation of single bets' returns.}
      - {name: drawdown, description: "The deepest fall of the running profit from a peak, at the close of a day."}
      - {name: closing_line_value, description: The mean of the bets' closing-line values.}
      - {name: closing_line_low, description: Its lower bound; null with under ten days of bets.}
      - {name: closing_line_high, description: Its upper bound; null with under ten days of bets.}
      - {name: split, description: '{{ doc("split") }}'}
      - name: is_trained_on_future
        description: &future Whether the models learnt from later matches, so that nobody could have placed the bets.
      - {name: is_simulated, description: Whether the matches and prices are invented.}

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
      - {name: run_id, description: '{{ doc("run_id") }}'}
      - {name: strategy_id, description: *strategy_id}
      - {name: signal, description: *signal}
      - {name: side, description: *side}
      - {name: bookmaker, description: '{{ doc("bookmaker") }}'}
      - {name: quote, description: '{{ doc("quote") }}'}
      - {name: staking, description: *staking}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: is_trained_on_future, description: *future}
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - {name: tour, description: '{{ doc("tour") }}'}
      - {name: season, description: '{{ doc("season") }}'}
      - {name: match_date, description: '{{ doc("match_date") }}'}
      - {name: tournament, description: '{{ doc("tournament") }}'}
      - {name: status, description: '{{ doc("status") }}'}
      - {name: player_id, description: The player who was backed.}
      - {name: player_name, description: '{{ doc("player_name") }}'}
      - name: probability
        description: That player's forecast chance, averaged over the models that agreed; 1 for the baseline.
      - {name: odds, description: The decimal odds taken.}
      - {name: edge, description: "The expected profit per unit: probability times odds, less 1."}
      - {name: bankroll, description: The bankroll on the morning of the match.}
      - {name: stake, description: The amount staked.}
      - {name: outcome, description: "`won`, `lost` or `void`."}
      - {name: profit, description: Winnings less the stake; 0 if void.}
      - name: closing_line_value
        description: For a bet at opening odds, those odds times the fair closing probability, less 1; else null.
