"""Ways to tell people who are away that a table waits for them."""
