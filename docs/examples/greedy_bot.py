"""A bot that builds the dearest dam that it can, and otherwise takes the best buy."""

from random import Random

import damit


def greedy_bot(view: damit.View, rng: Random) -> damit.Action:
    actions = damit.legal_actions(view, minimal=True)
    if isinstance(actions[-1], damit.Build):  # builds come last, by rising cost
        return actions[-1]

    def worth(take: damit.Take) -> float:
        slot = view.river[take.position]
        card = -2 if slot.card == damit.Card.GARBAGE else slot.card.build_value
        return card + (slot.stones - take.position) / 2

    return max((action for action in actions if isinstance(action, damit.Take)), key=worth)
