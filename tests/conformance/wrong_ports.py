"""Believable wrong ports: the naive model, each with one mistake.

A mistake is the rule that it breaks, a name, and pairs of old and new text for the model's source.
"""

from pathlib import Path

NAIVE = Path(__file__).parents[1] / "naive.py"

UNSEEN_EDITION = {
    "format": "damit-edition/1",
    "name": "my box",
    "trees": {species: [1, 2, 2, 3, 3] for species in "ABEMPW"} | {"O": [1, 1, 2, 3, 3, 3]},
    "collectors": 10,
    "garbage": 13,
    "stones": 5,
    "stacks": [{"cost": cost, "points": [cost + 3, cost, cost - 2]} for cost in (2, 4, 6, 8, 10)],
}

OPS_LISTED = '["new_game", "legal_actions", "apply", "score", "view", "replay", "perft", "play"]'
OVER = "return river_ran_out or dams_ran_out"
GAME_OVER = '    if is_over(state):  # (end.at-once)\n        return "game-over"\n'
PRICE = '    if player["stones"] < position:  # (take.price)\n        return "not-enough-stones"\n'
NO_COLLECTOR = '        return "no-collector"\n'
GAIN = 'player["stones"] += new["row"][position]["stones"]'
SLIDE = 'del new["row"][position]'
REFILL = 'new["row"].append({"card": new["pile"][0], "stones": 0})'
NEXT = '(state["to_move"] + 1) % len(state["players"])'
HELD = "any(cards.count(card) > hand.count(card) for card in cards)"
SPECIES = "species = [card[0] for card in cards if is_tree(card)]"
SIZE = '    if len(cards) > 7:  # (build.size)\n        return "too-many-cards"\n'
VALUE = "sum(build_value(card) for card in cards) < cost"
LISTED = "return [action for action in candidates if why_illegal(state, action) is None]"
PENALTY = 'player["garbage"] * (player["garbage"] + 1) // 2'
TIEBREAK = 'sum(build_value(card) for card in player["hand"] if is_tree(card))'
SHARED = "[seat for seat in seats if tiebreaks[seat] == best]"
SHOWN = "other == seat or open_hands or is_over(state)"
KEY = 'f"{seed}:{number}".encode()'

# fmt: off
MISTAKES = [
    ("box.cards", "twelve collectors in any edition", '["C"] * edition["collectors"]', '["C"] * 12'),
    ("box.cards", "no garbage in the deck", ' + ["G"] * edition["garbage"]\n', "\n"),
    ("box.dams", "stacks sorted upwards", '"stacks": edition["stacks"],',
     '"stacks": [dict(s, points=sorted(s["points"])) for s in edition["stacks"]],'),
    ("box.values", "tree values typed in", "for value in values]",
     "for value in (values if len(values) != 6 else (1, 1, 2, 2, 3, 3))]"),
    ("box.values", "dam points worked out from the cost", '"points": stack["points"][0]}',
     '"points": cost - 2 + len(stack["points"])}'),
    ("setup.players", "sixteen stones shared out", '[new_player(edition) for',
     '[dict(new_player(edition), stones=16 // players) for'),
    ("setup.players", "four stones in any edition", '"stones": edition["stones"],', '"stones": 4,'),
    ("setup.river", "row dealt backwards", "for card in deck[:4]]", "for card in deck[3::-1]]"),
    ("setup.river", "pile upside down", "list(deck[4:])", "list(deck[:3:-1])"),
    ("setup.first", "seat 0 always starts", '"to_move": first,', '"to_move": 0,'),
    ("setup.shuffle", "seed read as a double", "    keyed = []\n",
     "    keyed = []\n    seed = int(float(seed)) if seed.isdigit() and seed[0] != '0' else seed\n"),
    ("setup.shuffle", "cards numbered from 1", "enumerate(river_cards(edition))",
     "enumerate(river_cards(edition), 1)"),
    ("setup.shuffle", "seed normalised", KEY,
     '__import__("unicodedata").normalize("NFC", f"{seed}:{number}").encode()'),
    ("setup.shuffle", "keys compared as signed bytes", "keyed.append((key, card))",
     "keyed.append(([byte ^ 128 for byte in key], card))"),
    ("turn.one-action", "passing allowed", LISTED, LISTED + ' + ["pass"]'),
    ("turn.one-action", "must build when able", LISTED,
     LISTED.replace("return", "legal =") + '\n    return [a for a in legal if a[0] == "b"] or legal'),
    ("turn.order", "two seats assumed", NEXT, '(state["to_move"] + 1) % 2'),
    ("turn.order", "turn stays after the last action", NEXT, f'state["to_move"] if is_over(new) else {NEXT}'),
    ("turn.order", "a builder moves again", NEXT, f'state["to_move"] if verb == "build" else {NEXT}'),
    ("take.price", "one stone too many needed", 'player["stones"] < position', 'position and player["stones"] <= position'),
    ("take.price", "stones on the card pay for it", 'player["stones"] < position',
     'player["stones"] + sum(p["stones"] for p in state["row"][position:][:1]) < position'),
    ("take.price", "stones paid to the bank", '        place["stones"] += 1\n', ""),
    ("take.price", "stones replace those on a card", 'place["stones"] += 1', 'place["stones"] = 1'),
    ("take.price", "the pile is not for sale", "for position in range(5):", "for position in range(4):"),
    ("take.stones", "stones on the card are lost", GAIN, "pass"),
    ("take.stones", "one stone gained at most", GAIN, 'player["stones"] += min(1, new["row"][position]["stones"])'),
    ("take.stones", "none gained from garbage", GAIN, GAIN + ' * (card != "G")'),
    ("take.refill", "the gap is filled in place", SLIDE, "pass", REFILL,
     'new["row"][position] = {"card": new["pile"][0], "stones": 0}'),
    ("take.refill", "stones stay while cards move", SLIDE,
     'lying = [p["stones"] * (i != position) for i, p in enumerate(new["row"])]; ' + SLIDE, REFILL,
     REFILL + '; new["row"] = [dict(p, stones=n) for p, n in zip(new["row"], lying)]'),
    ("take.refill", "the pile's card is not removed", '    new["pile"] = new["pile"][1:]',
     '    new["pile"] = new["pile"][position < 4 :]'),
    ("take.hand", "no second tree of a species", NO_COLLECTOR, NO_COLLECTOR
     + '    if is_tree(card := river(state)[position]) and any(c[0] == card[0] for c in player["hand"]):\n'
     '        return "duplicate-species"\n'),
    ("take.hand", "a limit of seven cards", NO_COLLECTOR, NO_COLLECTOR
     + '    if len(player["hand"]) >= 7 and river(state)[position] != "G":\n        return "hand-full"\n'),
    ("take.hand", "the hand is a set", 'sorted(player["hand"] + [card])', 'sorted({*player["hand"], card})'),
    ("take.garbage", "garbage goes into the hand", 'elif card == "G":', "elif False:"),
    ("take.garbage", "garbage is also discarded", 'player["garbage"] += 1',
     'player["garbage"] += 1; new["discard"] = sorted(new["discard"] + ["G"])'),
    ("take.dispose", "disposal is automatic", "    if dispose:  #", '    if card == "G" and "C" in player["hand"]:  #'),
    ("take.dispose", "the collector is kept", 'without(player["hand"], ["C"])', 'player["hand"]'),
    ("take.dispose", "the garbage vanishes", '+ ["C", "G"])', '+ ["C"])'),
    ("take.dispose", "any card can be disposed of", 'dispose and river(state)[position] != "G"', "False"),
    ("build.stack", "an empty stack is no stack", 'return "stack-empty"', 'return "no-such-dam"'),
    ("build.stack", "an empty stack can be built", 'if not stack["points"]:  # (build.stack)', "if False:"),
    ("build.stack", "a card worth nothing is not listed", 'for stack in state["stacks"]):\n        for cards',
     'for stack in state["stacks"] if any(stack["points"])):\n        for cards'),
    ("build.cards", "copies are not counted", HELD, "any(card not in hand for card in cards)",
     "        left.remove(card)", "        card in left and left.remove(card)"),
    ("build.cards", "the hand is not checked", HELD, "False",
     "        left.remove(card)", "        card in left and left.remove(card)"),
    ("build.species", "only identical trees clash", SPECIES, "species = [card for card in cards if is_tree(card)]"),
    ("build.species", "species are not checked", SPECIES, "species = []"),
    ("build.collector", "worth 1", "return 2  #", "return 1  #"),
    ("build.collector", "worth 3", "return 2  #", "return 3  #"),
    ("build.collector", "collectors are one species", SPECIES, "species = [card[0] for card in cards]"),
    ("build.collector", "a dam needs a tree", VALUE, VALUE + " or not species"),
    ("build.size", "no limit", SIZE, ""),
    ("build.size", "a limit of six", "len(cards) > 7", "len(cards) >= 7"),
    ("build.size", "only trees are counted", "len(cards) > 7", "len(species) > 7"),
    ("build.value", "the cost must be met exactly", VALUE, VALUE.replace("<", "!=")),
    ("build.value", "the cost must be passed", VALUE, VALUE.replace("<", "<=")),
    ("build.value", "only minimal builds are listed", LISTED,
     LISTED[:-1] + ' and (action[0] == "t" or is_minimal(action))]'),
    ("build.reward", "the bottom card is won", 'stack["points"][0]}', 'stack["points"][-1]}',
     'stack["points"] = stack["points"][1:]', 'stack["points"] = stack["points"][:-1]'),
    ("build.reward", "every copy leaves the hand", 'without(player["hand"], cards)',
     '[card for card in player["hand"] if card not in cards]'),
    ("build.reward", "the cards are not discarded", 'sorted(new["discard"] + cards)', 'new["discard"]'),
    ("end.river", "one card too early", 'len(state["pile"]) == 0', 'len(state["pile"]) <= 1'),
    ("end.river", "play goes on with the row", OVER, "return dams_ran_out"),
    ("end.dams", "one empty stack ends it", 'all(not stack["points"]', 'any(not stack["points"]'),
    ("end.dams", "cards worth nothing are not cards", 'all(not stack["points"]', 'all(not any(stack["points"])'),
    ("end.dams", "never checked", OVER, "return river_ran_out"),
    ("end.at-once", "the round is finished", OVER, 'return (river_ran_out or dams_ran_out) and state["to_move"] == 0'),
    ("end.at-once", "actions are allowed afterwards", GAME_OVER, ""),
    ("score.dams", "a dam scores its cost", 'sum(dam["points"] for', 'sum(dam["cost"] for'),
    ("score.stones", "rounded up", 'player["stones"] // 2', '(player["stones"] + 1) // 2'),
    ("score.stones", "not rounded", 'player["stones"] // 2', 'player["stones"] / 2'),
    ("score.garbage", "a point a card", PENALTY, 'player["garbage"]'),
    ("score.garbage", "a table that stops at ten cards", PENALTY, f"min(55, {PENALTY})"),
    ("score.garbage", "totals stop at zero", "dam_points + stone_points - penalty",
     "max(0, dam_points + stone_points - penalty)"),
    ("score.winner", "the best so far starts at zero", "total == max(totals)]", "total == max(0, *totals)] or [0]"),
    ("score.winner", "totals compared as text", "max(totals)", "max(totals, key=str)"),
    ("score.winner", "winners before the end", " if over else []", ""),
    ("score.tiebreak", "collectors count", TIEBREAK, TIEBREAK.replace(" if is_tree(card)", "")),
    ("score.tiebreak", "identical trees count once", TIEBREAK, TIEBREAK.replace('player["hand"]', 'set(player["hand"])')),
    ("score.tiebreak", "never applied", SHARED, "seats"),
    ("score.tiebreak", "the lowest wins", "max(tiebreaks[seat]", "min(tiebreaks[seat]"),
    ("score.shared", "the first seat wins", SHARED, SHARED + "[:1]"),
    ("score.shared", "two winners at most", SHARED, SHARED + "[:2]"),
    ("view.table", "the pile is left in", '    del seen["pile"]', "    pass"),
    ("view.table", "the top card is not counted", 'seen["pile_size"] = len(state["pile"])', 'seen["pile_size"] = len(state["pile"][1:])'),
    ("view.hands", "hands stay hidden at the end", SHOWN, "other == seat or open_hands"),
    ("view.hands", "a spectator is seat 0", SHOWN, SHOWN.replace("== seat", "== (seat or 0)")),
    ("view.hands", "the mover's hand shows", SHOWN, SHOWN.replace("== seat", '== state["to_move"]')),
    ("refuse.order", "the price is checked last", PRICE, "", NO_COLLECTOR, NO_COLLECTOR + PRICE),
    ("refuse.order", "the size is checked first", SIZE, "", '    if stack is None:  # (build.stack)\n',
     SIZE + "    if stack is None:\n"),
    ("protocol", "true for 1", '"to_move": first,', '"to_move": first == 1 or first,'),
    ("protocol", "a reason misspelt", '"value-too-low"', '"value_too_low"'),
    ("protocol", "apply is a stub", '    if op == "apply":\n', '    if op == "apply":\n        return {}\n'),
    ("protocol", "new_game is refused", '    if op == "new_game":\n', '    if op == "new_game":\n        return {"illegal": "not yet"}\n'),
    ("protocol", "1 for true", '{"over": over,', '{"over": int(over),'),
    ("protocol", "an action listed twice", "trees = {card for card in hand if card[0] == species}",
     "trees = [card for card in hand if card[0] == species]"),
]

# What an engine gets wrong in a game that it plays itself. No loaded state shows these.
TRIED = "        refusals.append(why_illegal(state, action))\n"
MADE = "            state = apply(state, action)\n    return {"
SCORED = "**score(state)}"
REASONS = ("game-over", "not-enough-stones", "not-garbage", "no-collector", "no-such-dam", "stack-empty",
           "cards-not-in-hand", "duplicate-species", "too-many-cards", "value-too-low")
IN_PLAY = [
    ("score.dams", "a running total adds the cost", SCORED,
     '**score(dict(state, players=[dict(p, dams=[dict(points=d["cost"]) for d in p["dams"]]) for p in state["players"]]))}'),
    ("score.tiebreak", "a running tie-break is never lowered", "    refusals = []\n", "    refusals = []\n    spent = [[], [], [], []]\n",
     MADE, '            spent[state["to_move"]] += parse(action)[2] if action[0] == "b" else []\n' + MADE, SCORED,
     '**score(dict(state, players=[dict(p, hand=p["hand"] + s) for p, s in zip(state["players"], spent)]))}'),
    *(("turn.order", f"the turn has passed at {reason}", TRIED,
       TRIED + f'        if refusals[-1] == "{reason}":\n            state = dict(state, to_move={NEXT})\n') for reason in REASONS),
    ("take.dispose", "a refused disposal is paid for", TRIED,
     TRIED + '        if refusals[-1] == "no-collector":\n            state = dict(state, row=[dict(p, stones=p["stones"] + 1) for p in state["row"]])\n'),
    ("protocol", "the game stops at a refusal", TRIED, TRIED + "        if refusals[-1]:\n            break\n"),
]

ANSWER = '    op = request["op"]\n'
STATE_OF = '    edition = request.get("edition") or request.get("state", request.get("record", {}).get("start", {})).get("edition")\n'
DEALT = '    return {\n        "format": "damit-state/1",'
LIST = "def legal_actions(state):"
TAKEN = 'player["hand"] = sorted(player["hand"] + [card])'

# Each has the group, a name, what the report must say that it found, and the changes.
OF_ENGINES = [
    ("score.winner", "ranked by total * 16 + tie-break", "", "winners_of([each[\"total\"] for each in scores], tiebreaks)",
     "winners_of([each[\"total\"] * 16 + t for each, t in zip(scores, tiebreaks)], tiebreaks)"),
    ("score.winner", "ranked by total * 64 + tie-break", "", "winners_of([each[\"total\"] for each in scores], tiebreaks)",
     "winners_of([each[\"total\"] * 64 + t for each, t in zip(scores, tiebreaks)], tiebreaks)"),
    ("setup.shuffle", "sorted on two bytes", "", "keyed.append((key, card))", "keyed.append((key[:2], card))"),
    ("setup.shuffle", "sorted on four bytes", "", "keyed.append((key, card))", "keyed.append(((key[:4], number), card))"),
    ("setup.shuffle", "sorted on four bytes, ties reversed", "", "keyed.append((key, card))", "keyed.append(((key[:4], -number), card))"),
    ("setup.shuffle", "a seed ends at a NUL", "", "    keyed = []\n", "    keyed = []\n    seed = seed.split(chr(0))[0]\n"),
    ("limits", "64 cards in a hand", "wrong with a hand of 65 cards", TAKEN, TAKEN + "[:64]"),
    ("limits", "scores in 16 bits", "wrong with a score of 32,", "dam_points + stone_points - penalty",
     "(dam_points + stone_points - penalty + 2**15) % 2**16 - 2**15"),
    ("limits", "cards counted in 8 bits", "wrong with 256 river cards", "    return sorted(cards)", "    return sorted(cards)[: len(cards) % 256]"),
    ("limits", "dam points in 8 bits", "wrong with a dam card of 256 points", '"points": stack["points"][0]}', '"points": stack["points"][0] % 256}'),
    ("limits", "stones in 4 bits", "wrong with 16 stones", GAIN, GAIN + '; player["stones"] %= 16'),
    ("limits", "five stacks", "wrong with 6 stacks", ANSWER, ANSWER + STATE_OF + '    edition and [0, 1, 2, 3, 4][len(edition["stacks"]) - 1]\n'),
    ("limits", "a pile of 62", "wrong with a pile of 63 cards", "list(deck[4:])", "list(deck[4:66])", 'new["pile"][1:]  #', 'new["pile"][1:62]  #'),
    ("limits", "256 moves", "legal actions", LISTED, LISTED + "[:256]"),
    ("carried-over", "the first edition is kept", "but not after", DEALT, '    edition = globals().setdefault("first_edition", edition)\n' + DEALT),
    ("carried-over", "builds are remembered by the hand", "but not after", LIST,
     "known = {}\n\n\n" + LIST + "\n    legal = listed(state)\n"
     '    builds = known.setdefault(tuple(mover(state)["hand"]), [a for a in legal if a[0] == "b"])\n'
     '    return legal and [a for a in legal if a[0] == "t"] + builds\n\n\ndef listed(state):'),
    ("limits", "ranked by total * 256 + tie-break", "wrong with a tie-break of 258", "winners_of([each[\"total\"] for each in scores], tiebreaks)",
     "winners_of([each[\"total\"] * 256 + t for each, t in zip(scores, tiebreaks)], tiebreaks)"),
    ("take.price", "stones on garbage pay for its disposal", "", 'player["stones"] < position',
     'player["stones"] + dispose * sum(p["stones"] for p in state["row"][position:][:1] if p["card"] == "G" and "C" in player["hand"]) < position'),
    ("turn.order", "the turn stays after the last dam", "", NEXT, f'state["to_move"] if verb == "build" and is_over(new) else {NEXT}'),
    ("build.reward", "equal dam cards go together", "", 'stack["points"][1:]', '[p for p in stack["points"] if p != stack["points"][0]]'),
    ("build.value", "gross overpayment is not listed", "", LISTED,
     LISTED[:-1] + ' and sum(map(build_value, parse(action)[2] if action[0] == "b" else [])) <= max(21 * (len(state["stacks"]) > 1), 2 * state["stacks"][-1]["cost"])]'),
    ("protocol", "perft counts a game that ends early", "", "    if depth == 0:", "    if depth == 0 or is_over(state):"),
    ("protocol", "replay stops at the end of the game", "", "        reason = why_illegal(state, action)\n",
     "        if is_over(state):\n            break\n        reason = why_illegal(state, action)\n"),
    ("carried-over", "perft is remembered without the order of the pile", "but not after", 'perft(request["state"], request["depth"])',
     'globals().setdefault(str(request["state"] | {"pile": sorted(request["state"]["pile"]), "": request["depth"]}), perft(request["state"], request["depth"]))'),
    ("carried-over", "an edition is reused if its name and cards match", "but not after", DEALT,
     '    edition = globals().setdefault(str([edition["name"], edition["trees"], edition["collectors"], edition["garbage"]]) if edition["name"] == "twin" else str(edition), edition)\n' + DEALT),
    ("refuse.order", "a second tree past the eighth card is too many", "", "len(set(species)) < len(species)",
     "len(set(species)) < len(species) and len(cards) < 16"),
    ("encoding", "a seed is hashed as Latin-1", "ASCII letters stand in", KEY, KEY.replace("()", '("latin-1", "replace")')),
]
# fmt: on


def changed_source(*changes):
    """The naive model with these pairs of old and new text."""
    source = NAIVE.read_text("utf-8")
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def write_port(path, *changes):
    path.write_text(changed_source(*changes), "utf-8")
    return path
