"""The networked host of tables. It knows no game by name."""
