import petteia
from petteia.school.lessons.format import lessons_of

TAUGHT = [name for name, info in petteia.games().items() if lessons_of(info)]
LESSONS = [(game, name) for game in TAUGHT for name in lessons_of(petteia.games()[game])]
