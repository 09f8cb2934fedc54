"""What several tests ask of a warehouse."""

MATCHES = """(
    select
        *,
        if(player1_won, player1_name, player2_name) as winner,
        if(player1_won, player2_name, player1_name) as loser,
        if(player1_won, player1_id, player2_id) as winner_id,
        if(player1_won, player1_rank, player2_rank) as winner_rank,
        if(player1_won, player2_rank, player1_rank) as loser_rank,
        if(player1_won, player1_games, player2_games) as winner_games,
        if(player1_won, player2_games, player1_games) as loser_games,
        cast(match_date as varchar) as day
    from core.matches
) as matches"""


def matches(warehouse, columns, where="true"):
    """Columns of the matches, from the winner's side and in the order of play. One column gives a flat list."""
    rows = warehouse.rows(f"select {columns} from {MATCHES} where {where} order by played_order, winner, loser")
    return [row[0] if len(row) == 1 else row for row in rows]


def feature(warehouse, name, player):
    """A player's own value of a feature before each of their matches, by opponent."""
    return dict(
        warehouse.rows(f"""
            select
                if(player1_name = '{player}', player2_name, player1_name),
                if(player1_name = '{player}', features.player1_{name}, features.player2_{name})
            from analytics.matches inner join features.match_features as features using (match_id)
            where '{player}' in (player1_name, player2_name)
        """)
    )


def odds(warehouse, where="true"):
    """The winner's and the loser's closing price, by bookmaker."""
    rows = warehouse.rows(f"""
        select bookmaker, if(player1_won, (player1_odds, player2_odds), (player2_odds, player1_odds))
        from analytics.odds inner join {MATCHES} using (match_id)
        where quote = 'closing' and {where}
    """)
    return dict(rows)


def rejections(warehouse, extent="row"):
    return warehouse.column(f"select reason from analytics.rejected_rows where extent = '{extent}' order by file, line")


def roles(warehouse):
    return warehouse.column("select role from analytics.match_sources order by file, line")


def player_names(warehouse):
    return warehouse.column("select player_name from analytics.players order by all")


def everything(warehouse):
    """All that users and models see of the matches."""
    tables = ("analytics.matches", "analytics.players", "analytics.odds", "features.match_features")
    return {table: warehouse.rows(f"select * from {table} order by all") for table in tables}
