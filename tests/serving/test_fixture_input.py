import pandas as pd
import pytest

from courtcast.serving.cards.reading import fixtures_from, read_fixtures
from courtcast.warehouse.errors import CourtcastError


def test_a_long_name_is_refused_in_a_file_and_in_a_frame_but_a_long_note_is_not(tmp_path):
    frame = pd.DataFrame({"date": "2024-05-13", "player1": "Al", "player2": ["Bo", "x" * 501], "notes": "x" * 501})
    frame.to_csv(tmp_path / "a.csv", index=False)
    assert read_fixtures(tmp_path / "a.csv", None).unusable == {
        3: "player2 is over the limit of 500 characters in a cell"
    }
    with pytest.raises(CourtcastError, match="Row 1: player2 is over the limit of 500 characters"):
        fixtures_from(frame)
    assert fixtures_from(frame[:1]).cells["player2"].tolist() == ["Bo"]


def test_a_file_is_read_in_the_encoding_given(tmp_path):
    (tmp_path / "a.csv").write_text("date,player1,player2\n2024-05-13,Věra,Łucja\n", encoding="cp1250")
    assert read_fixtures(tmp_path / "a.csv", None, "cp1250").cells["player2"].tolist() == ["Łucja"]
