import petteia
from petteia.games.heirs.rules.effects import Resolve
from petteia.games.heirs.rules.passives import passives
from petteia.testing import position
from tests.games.watching import never_seen


def unused(records):
    """The abilities that took effect in none of these games."""
    abilities = position(petteia.new("heirs", players=4)).box.abilities
    names = [ability.id for ability in abilities]
    readers = {
        Resolve.run: lambda call, _: [names[call["self"].ability]],
        passives: lambda _, found: [names[number] for number, _ in found],
    }
    return never_seen(names, readers, records)
