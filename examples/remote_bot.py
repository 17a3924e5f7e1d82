"""Hold a seat from another machine: python examples/remote_bot.py LINK

LINK is a seat's own link, or an invitation.
"""

import random
import sys

import httpx

page, _, token = sys.argv[1].partition("#")
table = page.replace("/tables/", "/api/tables/")
http = httpx.Client(timeout=90, trust_env=False)

if token.startswith("invitation="):
    claim = {"invitation": token.partition("=")[2], "name": "Remote bot"}
    token = http.post(f"{table}/seats", json=claim).raise_for_status().json()["token"]
http.headers["Authorization"] = f"Bearer {token}"

while not (seen := http.get(table, params={"wait": 60}).raise_for_status().json())["over"]:
    if (undo := seen["undo_request"]) and seen["seat"] not in undo["agreed"]:
        http.post(f"{table}/consent", json={"request": undo["id"], "agree": True})
    elif seen["prompt"]:
        move = random.choice(seen["moves"])  # seen["view"] holds all that this seat knows
        answer = http.post(f"{table}/moves", json={"prompt": seen["prompt"], "move": move})
        if answer.status_code != 409:  # a stale prompt only means: look again
            answer.raise_for_status()

print("Winning seats:", seen["view"]["result"]["winners"])
