"""The web server: tables, their store, and the pages around them. It knows no game by name."""
