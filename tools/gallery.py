"""Makes the README's screenshots: python -m tools.gallery"""

from pathlib import Path

import petteia
from tools.screenshots import chosen_shots, take

IMAGES = Path(__file__).parent.parent / "docs" / "images"
QUESTIONS = {
    "concordia": "build",
    "xidit": "rewards",
    "perikles": "commit",
    "heirs": "commit",
    "heroes": "action",
}

if __name__ == "__main__":
    for name, kind in QUESTIONS.items():
        shot = chosen_shots(petteia.new(name, players=4, seed=1), seed=1, when=0.6)[kind]
        take({IMAGES / f"{name}.jpg": shot}, 1440, 900)
