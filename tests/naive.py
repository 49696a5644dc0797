"""A deliberately naive second model of Dam it!, written from docs/rules.md and docs/formats.md.

It shares no code with damit, and must stay that way. It works on plain JSON documents, with
actions in their written form. It never changes its input, but a result may share the parts that
did not change. Run as a program, it speaks the port protocol.
"""

import hashlib
import itertools
import json
import sys

# Cards


def is_tree(card):
    return card not in ("C", "G")


def build_value(card):
    if card == "C":
        return 2  # (build.collector)
    if card == "G":
        return 0
    return int(card[1])  # (box.values)


def river_cards(edition):
    """Every river card of the edition, in ASCII order (box.cards)."""
    cards = ["C"] * edition["collectors"] + ["G"] * edition["garbage"]
    for species, values in edition["trees"].items():
        cards += [f"{species}{value}" for value in values]
    return sorted(cards)


def without(cards, removed):
    """The cards, less one copy of each removed card."""
    left = list(cards)
    for card in removed:
        left.remove(card)
    return left


# Set-up


def shuffled(edition, seed):
    """The deck of a seed (setup.shuffle)."""
    keyed = []
    for number, card in enumerate(river_cards(edition)):
        key = hashlib.sha256(f"{seed}:{number}".encode()).digest()
        keyed.append((key, card))
    return [card for key, card in sorted(keyed)]


def new_player(edition):
    """Stones and nothing else (setup.players)."""
    return {"hand": [], "stones": edition["stones"], "dams": [], "garbage": 0}


def new_game(edition, players, first, seed=None, deck=None):
    if deck is None:
        deck = shuffled(edition, seed)
    return {
        "format": "damit-state/1",
        "edition": edition,
        "to_move": first,  # (setup.first)
        "row": [{"card": card, "stones": 0} for card in deck[:4]],  # (setup.river)
        "pile": list(deck[4:]),  # (setup.river)
        "stacks": edition["stacks"],  # (box.dams)
        "discard": [],
        "players": [new_player(edition) for _ in range(players)],
    }


# Looking at a state, and at an action


def mover(state):
    return state["players"][state["to_move"]]


def river(state):
    """The row's cards, then the pile's top card (setup.river)."""
    return [place["card"] for place in state["row"]] + state["pile"][:1]


def stack_costing(state, cost):
    for stack in state["stacks"]:
        if stack["cost"] == cost:
            return stack
    return None


def is_over(state):
    river_ran_out = len(state["pile"]) == 0  # (end.river)
    dams_ran_out = all(not stack["points"] for stack in state["stacks"])  # (end.dams)
    return river_ran_out or dams_ran_out


def parse(action):
    """'take 2 dispose' is ('take', 2, ['dispose']); 'build 3 C O1' is ('build', 3, ['C', 'O1'])."""
    verb, number, *rest = action.split()
    if verb not in ("take", "build"):
        raise ValueError(f"not an action: {action}")
    return verb, int(number), rest


# What is legal


def why_illegal(state, action):
    """The first reason that applies, or None (refuse.order)."""
    verb, number, rest = parse(action)
    if is_over(state):  # (end.at-once)
        return "game-over"
    if verb == "take":
        return why_not_take(state, number, rest == ["dispose"])
    return why_not_build(state, number, rest)


def why_not_take(state, position, dispose):
    player = mover(state)
    if player["stones"] < position:  # (take.price)
        return "not-enough-stones"
    if dispose and river(state)[position] != "G":  # (take.dispose)
        return "not-garbage"
    if dispose and "C" not in player["hand"]:  # (take.dispose)
        return "no-collector"
    return None


def why_not_build(state, cost, cards):
    hand = mover(state)["hand"]
    stack = stack_costing(state, cost)
    if stack is None:  # (build.stack)
        return "no-such-dam"
    if not stack["points"]:  # (build.stack)
        return "stack-empty"
    if any(cards.count(card) > hand.count(card) for card in cards):  # (build.cards)
        return "cards-not-in-hand"
    species = [card[0] for card in cards if is_tree(card)]
    if len(set(species)) < len(species):  # (build.species)
        return "duplicate-species"
    if len(cards) > 7:  # (build.size)
        return "too-many-cards"
    if sum(build_value(card) for card in cards) < cost:  # (build.value)
        return "value-too-low"
    return None


def selections(hand):
    """Each way to pick at most one tree a species (build.species) and any collectors, sorted."""
    choices = [[["C"] * count for count in range(hand.count("C") + 1)]]  # (build.collector)
    for species in "ABEMOPW":
        trees = {card for card in hand if card[0] == species}
        choices.append([[]] + [[tree] for tree in trees])
    return sorted(sorted(itertools.chain(*picks)) for picks in itertools.product(*choices))


def legal_actions(state):
    """Takes by position, then builds by cost and cards; no passing (turn.one-action)."""
    if is_over(state):  # (end.at-once)
        return []
    candidates = []
    for position in range(5):
        candidates.append(f"take {position}")
        candidates.append(f"take {position} dispose")
    picks = selections(mover(state)["hand"])
    for cost in sorted(stack["cost"] for stack in state["stacks"]):
        for cards in picks:
            candidates.append(" ".join(["build", str(cost), *cards]))
    return [action for action in candidates if why_illegal(state, action) is None]


def is_minimal(action):
    """Whether a build falls below its cost when any one card is left out (build.value)."""
    _, cost, cards = parse(action)
    total = sum(build_value(card) for card in cards)
    return all(total - build_value(card) < cost for card in cards)


# Playing


def apply(state, action):
    """The state after a legal action."""
    verb, number, rest = parse(action)
    # Copy what take and build change in place. They replace anything deeper.
    new = dict(state)
    new["row"] = [dict(place) for place in state["row"]]
    new["stacks"] = [dict(stack) for stack in state["stacks"]]
    new["players"] = [dict(player) for player in state["players"]]
    if verb == "take":
        take(new, number, rest == ["dispose"])
    else:
        build(new, number, rest)
    new["to_move"] = (state["to_move"] + 1) % len(state["players"])  # (turn.order)
    return new


def take(new, position, dispose):
    player = mover(new)
    card = river(new)[position]
    for place in new["row"][:position]:  # (take.price)
        player["stones"] -= 1
        place["stones"] += 1
    if position < 4:
        player["stones"] += new["row"][position]["stones"]  # (take.stones)
        del new["row"][position]  # (take.refill)
        new["row"].append({"card": new["pile"][0], "stones": 0})  # (take.refill)
    new["pile"] = new["pile"][1:]  # (take.refill)
    if dispose:  # (take.dispose)
        player["hand"] = without(player["hand"], ["C"])
        new["discard"] = sorted(new["discard"] + ["C", "G"])
    elif card == "G":  # (take.garbage)
        player["garbage"] += 1
    else:  # (take.hand)
        player["hand"] = sorted(player["hand"] + [card])


def build(new, cost, cards):
    """The top card for the cards played (build.reward)."""
    player = mover(new)
    stack = stack_costing(new, cost)
    player["dams"] = player["dams"] + [{"cost": cost, "points": stack["points"][0]}]
    stack["points"] = stack["points"][1:]
    player["hand"] = without(player["hand"], cards)
    new["discard"] = sorted(new["discard"] + cards)


def perft(state, depth):
    """How many sequences of exactly `depth` legal actions there are."""
    if depth == 0:
        return 1
    return sum(perft(apply(state, action), depth - 1) for action in legal_actions(state))


# Scoring


def score_of(player):
    dam_points = sum(dam["points"] for dam in player["dams"])  # (score.dams)
    stone_points = player["stones"] // 2  # (score.stones)
    penalty = player["garbage"] * (player["garbage"] + 1) // 2  # (score.garbage)
    total = dam_points + stone_points - penalty
    return {
        "dam_points": dam_points,
        "stone_points": stone_points,
        "penalty": penalty,
        "total": total,
    }


def tiebreak_of(player):
    """The sum of the tree values in hand (score.tiebreak)."""
    return sum(build_value(card) for card in player["hand"] if is_tree(card))


def winners_of(totals, tiebreaks):
    seats = [seat for seat, total in enumerate(totals) if total == max(totals)]  # (score.winner)
    best = max(tiebreaks[seat] for seat in seats)  # (score.tiebreak)
    return [seat for seat in seats if tiebreaks[seat] == best]  # (score.shared)


def score(state):
    scores = [score_of(player) for player in state["players"]]
    tiebreaks = [tiebreak_of(player) for player in state["players"]]
    over = is_over(state)
    winners = winners_of([each["total"] for each in scores], tiebreaks) if over else []
    return {"over": over, "winners": winners, "scores": scores, "tiebreaks": tiebreaks}


# What a player sees


def view(state, seat, open_hands):
    seen = dict(state, format="damit-view/1", seat=seat, players=[])
    del seen["pile"]  # (view.table)
    seen["pile_top"] = state["pile"][0] if state["pile"] else None  # (view.table)
    seen["pile_size"] = len(state["pile"])  # (view.table)
    for other, player in enumerate(state["players"]):
        shown = other == seat or open_hands or is_over(state)  # (view.hands)
        hand = player["hand"] if shown else None
        seen["players"].append(dict(player, hand=hand, hand_size=len(player["hand"])))
    return seen


# Validity


def dam_cards(stacks):
    return [(stack["cost"], points) for stack in stacks for points in stack["points"]]


def is_what_remains(stacks, full_stacks):
    """Whether the stacks are the edition's, less some cards from the top (box.dams)."""
    if [stack["cost"] for stack in stacks] != [full["cost"] for full in full_stacks]:
        return False
    return all(
        stack["points"] in [full["points"][taken:] for taken in range(len(full["points"]) + 1)]
        for stack, full in zip(stacks, full_stacks, strict=True)
    )


def problems(state):
    """What makes a state invalid, as docs/formats.md defines it. Keys and types are trusted."""
    edition, players, row = state["edition"], state["players"], state["row"]
    stones = [holder["stones"] for holder in players + row]
    garbage = [player["garbage"] for player in players]
    held = [card for player in players for card in player["hand"]]
    built = [(dam["cost"], dam["points"]) for player in players for dam in player["dams"]]
    cards = [place["card"] for place in row] + state["pile"] + state["discard"] + held
    cards += ["G"] * sum(garbage)
    found = []
    if not 2 <= len(players) <= 4:  # (setup.players)
        found.append("there are not two to four players")
    if not 0 <= state["to_move"] < len(players):  # (turn.order)
        found.append("to_move is not a seat")
    if len(row) != 4:  # (setup.river)
        found.append("the row does not have four cards")
    if any(count < 0 for count in stones + garbage):
        found.append("a count is negative")
    if "G" in held:  # (take.garbage)
        found.append("a hand holds garbage")
    if sorted(cards) != river_cards(edition):  # (box.cards)
        found.append("the river cards are not those of the edition")
    if sorted(built + dam_cards(state["stacks"])) != sorted(dam_cards(edition["stacks"])):
        found.append("the dam cards are not those of the edition")  # (box.dams)
    if sum(stones) != len(players) * edition["stones"]:  # (setup.players)
        found.append("the stones do not add up")
    if not is_what_remains(state["stacks"], edition["stacks"]):
        found.append("a stack is not what remains after taking from the top")
    return found


# The port protocol


def replay(record):
    state = record["start"]
    for index, action in enumerate(record["actions"]):
        reason = why_illegal(state, action)
        if reason is not None:
            return {"illegal": reason, "index": index}
        state = apply(state, action)
    return {"state": state}


def play(request):
    state = new_game(request["edition"], request["players"], request["first"], deck=request["deck"])
    refusals = []
    for action in request["actions"]:
        refusals.append(why_illegal(state, action))
        if refusals[-1] is None:
            state = apply(state, action)
    return {"refusals": refusals, "state": state, "actions": legal_actions(state), **score(state)}


def answer(request):
    op = request["op"]
    if op == "hello":
        ops = ["new_game", "legal_actions", "apply", "score", "view", "replay", "perft", "play"]
        return {"protocol": 1, "name": "naive", "ops": ops}
    if op == "new_game":
        edition, players, first = request["edition"], request["players"], request["first"]
        seed, deck = request.get("seed"), request.get("deck")
        return {"state": new_game(edition, players, first, seed, deck)}
    if op == "legal_actions":
        return {"actions": legal_actions(request["state"])}
    if op == "apply":
        refusal = why_illegal(request["state"], request["action"])
        if refusal is not None:
            return {"illegal": refusal}
        return {"state": apply(request["state"], request["action"])}
    if op == "score":
        return score(request["state"])
    if op == "view":
        return {"view": view(request["state"], request["seat"], request["open_hands"])}
    if op == "replay":
        return replay(request["record"])
    if op == "perft":
        return {"nodes": perft(request["state"], request["depth"])}
    if op == "play":
        return play(request)
    return {"error": f"unknown op: {op}"}


def respond(request):
    try:
        response = answer(request)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        response = {"error": repr(error)}
    return {"id": request.get("id"), **response}


if __name__ == "__main__":
    for line in sys.stdin.buffer:
        try:
            reply = respond(json.loads(line.decode("utf-8")))
        except (AttributeError, ValueError):
            reply = {"id": None, "error": "the line is not a JSON object"}
        print(json.dumps(reply), flush=True)  # ASCII, so UTF-8 in any locale
