"""The commands, flags and variables of the README and of the hosting, lab and bots pages."""

import json
import re

import pytest

import petteia

LONG_RUN = "--games --seed --jobs --scheduler --resume --journal --json --option --components"
HELP = {
    "serve": "--host --port --db --url --password --webhook-host --max-tables --no-open "
    "PETTEIA_DB PETTEIA_URL PETTEIA_PASSWORD PETTEIA_WEBHOOK_HOSTS",
    "backup": "--db",
    "restore": "--db --replace",
    "replay": "--seat",
    "review": "--out --json",
    "puzzles": "--count --seed --out --games",
    "lesson": "--mend --luck --tries",
    "arena": f"{LONG_RUN} --bots --timing --players --records --sequential --margin",
    "dataset": "--bots --players --games --seed --padded --out --replace --jobs --scheduler",
    "perft": "--after --depth",
    "balance": f"{LONG_RUN} --players --against --bot --out --records",
    "train": "--opening --games --generations --calibration --seed --jobs --scheduler --start "
    "--folder --components",
    "components check": "--game --games --players --option",
    "components export": "--set",
    "components preview": "--game --out",
}


@pytest.mark.parametrize("command", HELP)
def test_a_command_keeps_its_flags(run, monkeypatch, command):
    monkeypatch.setattr("typer.rich_utils.MAX_WIDTH", 400)
    offered = re.findall(r"--[a-z-]+|PETTEIA_\w+", run(*command.split(), "--help"))
    assert set(HELP[command].split()) <= set(offered)


def test_games_rules_and_replay(run, tmp_path):
    assert ("compiled" in run("--version")) == petteia.COMPILED
    assert "italia" in run("games")
    assert "ARCH-10" in run("rules", "concordia", "ARCH-10")
    game = petteia.new("concordia", players=2, seed=7)
    game.play(0, "play mercator")
    (tmp_path / "game.json").write_text(game.record().to_json())
    assert "played Mercator" in run("replay", tmp_path / "game.json")


def test_own_components_and_an_own_bot_in_the_arena(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "my_bot.py").write_text(
        "class Careful:\n"
        "    def __init__(self, seed): pass\n"
        "    def choose(self, view): return str(view.legal_moves()[0])\n"
    )
    run("components", "export", "xidit", "mine.toml")
    assert "valid" in run("components", "check", "mine.toml", "--games", 0)
    flags = "--games 3 --seed 1 --jobs 1 --components mine.toml --option length=short --json"
    report = json.loads(run("arena", "xidit", "--bots", "my_bot:Careful,easy,easy", *flags.split()))
    assert (report["games"], report["options"]["length"]) == (3, "short")
