import pytest

from tests.server.helpers import Table, game_at


@pytest.fixture
def saved(client, run, tmp_path):
    """A table with a sealed pick and a message, and a backup of it."""
    table = Table.of(client, game_at("xidit", 3, lambda game: len(game.to_move) == 3))
    table.play(1, "order red")
    table.post(0, "chat", text="Καλή τύχη")
    path = tmp_path / "my backup.json"
    assert run("backup", path, "--db", tmp_path / "petteia.db").startswith("Wrote 1 table")
    return table, path


def test_everything_moves_to_postgresql_and_back(saved, serve, run, postgresql, tmp_path):
    table, path = saved
    before = [table.get(seat) for seat in range(3)], table.chat()
    for database in (postgresql, tmp_path / "new.db"):
        assert run("restore", path, "--db", database).startswith("Restored 1 table")
        table.http = serve(database=database)
        assert ([table.get(seat) for seat in range(3)], table.chat()) == before
        run("backup", path, "--db", database)
    table.play(1, "order blue")


def test_later_play_is_overwritten_only_on_request(saved, run, tmp_path):
    table, path = saved
    restore = ("restore", path, "--db", tmp_path / "petteia.db")
    assert run(*restore).endswith("it had 1 table already.\n")
    table.play(1, "order blue")
    assert "only --replace overwrites" in run(*restore)
    assert run(*restore, "--replace").startswith("Restored 1 table")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_backup_as_an_editor_saves_it(saved, run, tmp_path, encoding):
    path = saved[1]
    path.write_text("\n" + path.read_text(), encoding=encoding, newline="\r\n")
    assert run("restore", path, "--db", tmp_path / "petteia.db").endswith("1 table already.\n")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: "", "is empty"),
        (lambda text: text[:200], "is cut short"),
        (lambda text: text.replace('backup": 1', 'backup": 2'), "a newer Petteia"),
        (lambda text: text.replace('"moves":[[', '"moves":[[[]],['), "Table 1 of the backup"),
        (lambda text: "[" * 100_000, "is not a Petteia backup"),
    ],
)
def test_a_bad_backup_restores_nothing(saved, run, tmp_path, spoil, words):
    path = saved[1]
    path.write_text(spoil(path.read_text()))
    said = run("restore", path, "--db", tmp_path / "new.db")
    assert words in said and said.endswith("nothing was restored.")


def test_a_backup_overwrites_no_other_file(client, run, tmp_path):
    database = tmp_path / "petteia.db"
    assert run("backup", database, "--db", database).endswith("left as it is.")
