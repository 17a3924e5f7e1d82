"""The static site: a host that runs in the player's browser, and what builds its folder."""
