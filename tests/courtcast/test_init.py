import re
from pathlib import Path

from courtcast.warehouse.settings import load_settings


def test_existing_settings_and_features_are_kept(home, monkeypatch):
    monkeypatch.chdir(home.folder)
    Path("mine").mkdir()
    Path(".gitignore").write_text("secret")
    Path("courtcast.toml").write_text('features_folder = "mine"\n[fetch]\nsince = 2010')
    home.run("init")
    settings = load_settings()
    assert (settings.fetch.since, settings.folders.tests, list(settings.tables)) == (2010, "tests", ["injuries"])
    assert Path("mine/injury_features.sql").exists() and Path(".gitignore").read_text() == "secret"
    assert "[folders] in courtcast.toml" in home.run("init", status=1).stderr


def test_it_does_not_take_over_another_project_s_folders(home):
    (home.folder / "models").mkdir()
    (home.folder / "models" / "orders.sql").touch()
    assert "already has models" in home.run("init", status=1).stderr
    assert [path.name for path in home.folder.iterdir()] == ["models"]


def test_every_commented_setting_is_a_real_one(home, monkeypatch):
    home.run("init", "--demo", "tennis")
    monkeypatch.chdir(home.folder / "tennis")
    Path("courtcast.toml").write_text(re.sub(r'(?m)^# (?=\[|[\w"]+ = )', "", Path("courtcast.toml").read_text()))
    settings = load_settings()
    assert settings.warehouse == "courtcast-demo.duckdb" and settings.tables["injuries"].dates == "day-first"
    assert list(settings.models) == ["fundamental", "mine"]
