"""A group of features with a row too many would multiply its match."""


def test_a_feature_with_two_rows_for_a_match_stops_the_build(before, home):
    home.copy_of(before)
    (home.folder / "features" / "twice.sql").write_text("select match_id, side as either from {{ ref('match_sides') }}")
    assert "twice gives more than one row for a match" in home.run("build", status=1).stderr
    assert home.warehouse.read_bytes() == before.warehouse.read_bytes()
