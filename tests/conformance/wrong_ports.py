"""Believable wrong ports: the specification behind the protocol, each with one mistake.

A mistake is its cause, a name, and pairs of old and new text for the three files of the port.
"""

from tests.support import ROOT

FILES = ("tests/proofs/spec.py", "tests/oracle.py", "tests/conformance/spec_port.py")

UNSEEN_EDITION = {
    "format": "damit-edition/1",
    "name": "my box",
    "trees": {species: [1, 2, 2, 3, 3] for species in "ABEMPW"} | {"O": [1, 1, 2, 3, 3, 3]},
    "collectors": 10,
    "garbage": 13,
    "stones": 5,
    "stacks": [{"cost": cost, "points": [cost + 3, cost, cost - 2]} for cost in (2, 4, 6, 8, 10)],
}

OPS_LISTED = (
    '["new_game", "legal_actions", "apply", "score", "view", "replay", "perft", "play", "trace"]'
)
OVER = "return not state.pile or not any(points for _, points in state.stacks)"
NO_DAMS = "not any(points for _, points in state.stacks)"
SHORT_RIVER = (  # a port that plays on without a pile lists no take from it
    "spec.Take(position, dispose) for position in range(5)",
    "spec.Take(position, dispose) for position in range(len(spec.river(state)))",
)
GAME_OVER = '    if is_over(state):\n        return "game-over", "end.at-once"\n'
POOR = "me.stones < action.position"
PRICE = f'        if {POOR}:\n            return "not-enough-stones", "take.price"\n'
NO_COLLECTOR = '            return "no-collector", "take.dispose"\n'
PAID = "stones + 1 if place < price else stones"
GAIN = "me.stones - price + stones"
ROW = "row = tuple(paid[place] if place < price else paid[place + 1] for place in range(4))"
TAKEN = "heap(me.hand, plus=(card,))"
NEXT = "0 if last else state.to_move + 1"
HELD = "cards.count(kind) > hand.count(kind)"
CLASH = 'any(sum(cards.count(species + value) for value in "123") > 1 for species in SPECIES)'
TOO_MANY = "len(cards) > 7"
VALUE = "worth(action.cards) < action.cost"
WON = "won = sum(points[0] for"
LISTED = (
    "return [write_action(x) for x in actions if spec.refusal(state, state.to_move, x) is None]"
)
PENALTY = "player.garbage * (player.garbage + 1) // 2"
TOTAL = "dams + stones - penalty"
TIEBREAK = "VALUE[tree] * hand.count(tree) for tree in TREES"
RANK = "(score(player)[3], tiebreak(player.hand))"
BEATEN = "t > total or (t == total and x > trees)"
WINNERS = "list(spec.winners(state))"
SHOWN = "open_hands or is_over(state) or each == seat"
SHUFFLE = "    order = sorted("
KEY = 'f"{seed}:{i}".encode()'
DIGEST = f"sha256({KEY}).digest()"

# fmt: off
MISTAKES = [
    ("box.cards", "twelve collectors in any edition", '["C"] * data["collectors"]', '["C"] * 12'),
    ("box.cards", "no garbage in the deck", ' + ["G"] * data["garbage"]', ""),
    ("box.dams", "stacks sorted upwards", "deck[4:], edition.stacks,", "deck[4:], tuple((c, p[::-1]) for c, p in edition.stacks),"),
    ("box.values", "tree values typed in", "for value in values]",
     "for value in (values if len(values) != 6 else (1, 1, 2, 2, 3, 3))]"),
    ("box.values", "dam points worked out from the cost", WON, "won = sum(cost - 2 + len(points) for"),
    ("setup.players", "sixteen stones shared out", "Player((), edition.stones,", "Player((), 16 // players,"),
    ("setup.players", "four stones in any edition", "Player((), edition.stones,", "Player((), 4,"),
    ("setup.river", "row dealt backwards", "deck[position]", "deck[3 - position]"),
    ("setup.river", "pile upside down", "deck[4:]", "deck[:3:-1]"),
    ("setup.first", "seat 0 always starts", "State(edition, first,", "State(edition, 0,"),
    ("setup.shuffle", "seed read as a double", SHUFFLE,
     "    seed = int(float(seed)) if seed.isdigit() and seed[0] != '0' else seed\n" + SHUFFLE),
    ("setup.shuffle", "cards numbered from 1", "{seed}:{i}", "{seed}:{i + 1}"),
    ("setup.shuffle", "seed normalised", KEY, '__import__("unicodedata").normalize("NFC", f"{seed}:{i}").encode()'),
    ("setup.shuffle", "keys compared as signed bytes", DIGEST, f"[byte ^ 128 for byte in {DIGEST}]"),
    ("turn.one-action", "passing allowed", LISTED, LISTED + ' + ["pass"]'),
    ("turn.one-action", "must build when able", LISTED,
     LISTED.replace("return", "legal =") + '\n    return [a for a in legal if a[0] == "b"] or legal'),
    ("turn.order", "two seats assumed", NEXT, "(state.to_move + 1) % 2"),
    ("turn.order", "turn stays after the last action", NEXT, f"state.to_move if is_over(state) else {NEXT}"),
    ("turn.order", "a builder moves again", NEXT, f"state.to_move if isinstance(action, Build) else {NEXT}"),
    ("take.price", "one stone too many needed", POOR, "action.position and me.stones <= action.position"),
    ("take.price", "stones on the card pay for it", POOR, "me.stones + river(state)[action.position][1] < action.position"),
    ("take.price", "stones paid to the bank", PAID, "stones"),
    ("take.price", "stones replace those on a card", PAID, "1 if place < price else stones"),
    ("take.price", "the pile is not for sale", "spec.Take(position, dispose) for position in range(5)", "spec.Take(position, dispose) for position in range(4)"),
    ("take.stones", "stones on the card are lost", GAIN, "me.stones - price"),
    ("take.stones", "one stone gained at most", GAIN, "me.stones - price + min(1, stones)"),
    ("take.stones", "none gained from garbage", GAIN, GAIN + ' * (card != "G")'),
    ("take.refill", "the gap is filled in place", ROW, "row = tuple(paid[4 if place == price else place] for place in range(4))"),
    ("take.refill", "stones stay while cards move", ROW,
     ROW + "; row = tuple((c, paid[i][1] * (i != price)) for i, (c, _) in enumerate(row))"),
    ("take.refill", "the pile's card is not removed", "pile=state.pile[1:]", "pile=state.pile[price < 4 :]"),
    ("take.hand", "no second tree of a species", NO_COLLECTOR, NO_COLLECTOR
     + '        if card in TREES and any(c[0] == card[0] for c in me.hand):\n            return "duplicate-species", ""\n'),
    ("take.hand", "a limit of seven cards", NO_COLLECTOR, NO_COLLECTOR
     + '        if len(me.hand) >= 7 and card != "G":\n            return "hand-full", ""\n'),
    ("take.hand", "the hand is a set", TAKEN, "tuple(sorted({*me.hand, card}))"),
    ("take.garbage", "garbage goes into the hand", 'elif card == "G":', "elif False:"),
    ("take.garbage", "garbage is also discarded", "garbage=me.garbage + 1)",
     'garbage=me.garbage + 1); state = evolve(state, discard=heap(state.discard, plus=("G",)))'),
    ("take.dispose", "disposal is automatic", "if action.dispose:  #", 'if card == "G" and "C" in me.hand:  #'),
    ("take.dispose", "the collector is kept", 'minus=("C",)', "minus=()"),
    ("take.dispose", "the garbage vanishes", 'plus=("C", "G")', 'plus=("C",)'),
    ("take.dispose", "any card can be disposed of", 'action.dispose and card != "G"', "False"),
    ("build.stack", "an empty stack is no stack", '"stack-empty"', '"no-such-dam"'),
    ("build.stack", "an empty stack can be built", " and len(points) > 0", ""),
    ("build.stack", "a card worth nothing is not listed", "for cost, _ in state.stacks for cards", "for cost, p in state.stacks if any(p) for cards"),
    ("build.cards", "copies are not counted", HELD, "kind in cards and kind not in hand"),
    ("build.cards", "the hand is not checked", HELD, "False"),
    ("build.species", "only identical trees clash", CLASH, "any(cards.count(tree) > 1 for tree in TREES)"),
    ("build.species", "species are not checked", CLASH, "False"),
    ("build.collector", "worth 1", '{"C": 2,', '{"C": 1,'),
    ("build.collector", "worth 3", '{"C": 2,', '{"C": 3,'),
    ("build.collector", "collectors are one species", CLASH, CLASH + ' or cards.count("C") > 1'),
    ("build.collector", "a dam needs a tree", VALUE, VALUE + ' or set(action.cards) == {"C"}'),
    ("build.size", "no limit", TOO_MANY, "False"),
    ("build.size", "a limit of six", TOO_MANY, "len(cards) >= 7"),
    ("build.size", "only trees are counted", TOO_MANY, 'len(cards) - cards.count("C") > 7'),
    ("build.value", "the cost must be met exactly", VALUE, VALUE.replace("<", "!=")),
    ("build.value", "the cost must be passed", VALUE, VALUE.replace("<", "<=")),
    ("build.value", "only minimal builds are listed", LISTED,
     LISTED[:-1] + " and (isinstance(x, spec.Take) or spec.is_minimal(x.cards, x.cost))]"),
    ("build.reward", "the bottom card is won", WON, "won = sum(points[-1] for", "(c, points[1:] if", "(c, points[:-1] if"),
    ("build.reward", "every copy leaves the hand", "minus=action.cards", "minus=action.cards * 300"),
    ("build.reward", "the cards are not discarded", "plus=action.cards", "plus=()"),
    ("end.river", "one card too early", OVER, f"return len(state.pile) <= 1 or {NO_DAMS}"),
    ("end.river", "play goes on with the row", OVER, f"return {NO_DAMS}", *SHORT_RIVER),
    ("end.dams", "one empty stack ends it", NO_DAMS, NO_DAMS.replace("any", "all")),
    ("end.dams", "cards worth nothing are not cards", NO_DAMS, NO_DAMS.replace("(points", "(any(points)")),
    ("end.dams", "never checked", OVER, "return not state.pile"),
    ("end.at-once", "the round is finished", OVER, f"return (not state.pile or {NO_DAMS}) and state.to_move == 0", *SHORT_RIVER),
    ("end.at-once", "actions are allowed afterwards", GAME_OVER, ""),
    ("score.dams", "a dam scores its cost", "points for _, points in player.dams", "cost for cost, _ in player.dams"),
    ("score.stones", "rounded up", "player.stones // 2", "(player.stones + 1) // 2"),
    ("score.stones", "not rounded", "player.stones // 2", "player.stones / 2"),
    ("score.garbage", "a point a card", PENALTY, "player.garbage"),
    ("score.garbage", "a table that stops at ten cards", PENALTY, f"min(55, {PENALTY})"),
    ("score.garbage", "totals stop at zero", TOTAL, f"max(0, {TOTAL})"),
    ("score.winner", "the best so far starts at zero", WINNERS,
     f"[0] if spec.is_over(state) and all(spec.score(p)[3] < 0 for p in state.players) else {WINNERS}"),
    ("score.winner", "totals compared as text", "score(player)[3],", "str(score(player)[3]),"),
    ("score.winner", "winners before the end", "if is_over(state) and not any(", "if not any("),
    ("score.tiebreak", "collectors count", TIEBREAK, TIEBREAK.replace("TREES", "KINDS")),
    ("score.tiebreak", "identical trees count once", TIEBREAK, TIEBREAK.replace("hand.count(tree)", "(tree in hand)")),
    ("score.tiebreak", "never applied", BEATEN, "t > total"),
    ("score.tiebreak", "the lowest wins", "x > trees", "x < trees"),
    ("score.shared", "the first seat wins", WINNERS, WINNERS + "[:1]"),
    ("score.shared", "two winners at most", WINNERS, WINNERS + "[:2]"),
    ("view.table", "the pile is left in", "    return seen\n", '    return seen | {"pile": data["pile"]}\n'),
    ("view.table", "the top card is not counted", "shown, len(state.pile),", "shown, len(state.pile[1:]),"),
    ("view.hands", "hands stay hidden at the end", SHOWN, "open_hands or each == seat"),
    ("view.hands", "a spectator is seat 0", SHOWN, SHOWN.replace("== seat", "== (seat or 0)")),
    ("view.hands", "the mover's hand shows", SHOWN, SHOWN.replace("== seat", "== state.to_move")),
    ("refuse.order", "the price is checked last", PRICE, "", NO_COLLECTOR, NO_COLLECTOR + PRICE),
    ("refuse.order", "the size is checked first", "    if not any(cost == action.cost for",
     '    if len(action.cards) > 7:\n        return "too-many-cards", ""\n    if not any(cost == action.cost for'),
    ("protocol", "true for 1", "State(edition, first,", "State(edition, first == 1 or first,"),
    ("protocol", "a reason misspelt", '"value-too-low"', '"value_too_low"'),
    ("protocol", "apply is a stub", '    if op == "apply":\n', '    if op == "apply":\n        return {}\n'),
    ("protocol", "new_game is refused", '    if op == "new_game":\n', '    if op == "new_game":\n        return {"illegal": "not yet"}\n'),
    ("protocol", "1 for true", '"over": spec.is_over(state)', '"over": int(spec.is_over(state))'),
    ("move-list", "an action listed twice", "for card in set(hand) if card[0] == x", "for card in hand if card[0] == x"),
]

# What an engine gets wrong in a game that it plays itself. No loaded state shows these.
DEALT = "    yield None, state\n"
TRIED = "        if refusal is None:\n"
LOOKED = "    return {\"state\": data, \"actions\": legal_actions(data), **oracle.score(data)}"
REASONS = ("game-over", "not-enough-stones", "not-garbage", "no-collector", "no-such-dam", "stack-empty",
           "cards-not-in-hand", "duplicate-species", "too-many-cards", "value-too-low")


def scored_with(players):
    return LOOKED, LOOKED.replace("score(data)", f"score(dict(data, players={players}))")


def on_refusal(reason, change):
    return TRIED, f'        if refusal == "{reason}":\n            state = spec.evolve(state, {change})\n{TRIED}'


IN_PLAY = [
    ("score.dams", "a running total adds the cost",
     *scored_with('[dict(p, dams=[dict(d, points=d["cost"]) for d in p["dams"]]) for p in data["players"]]')),
    ("score.tiebreak", "a running tie-break is never lowered", DEALT, '    request["spent"] = [[], [], [], []]\n' + DEALT,
     TRIED, TRIED + '            request["spent"][state.to_move] += getattr(action, "cards", ())\n',
     *scored_with('[dict(p, hand=p["hand"] + s) for p, s in zip(data["players"], request["spent"])]')),
    *(("turn.order", f"the turn has passed at {reason}",
       *on_refusal(reason, "to_move=(state.to_move + 1) % len(state.players)")) for reason in REASONS),
    ("take.dispose", "a refused disposal is paid for", *on_refusal("no-collector", "row=tuple((c, n + 1) for c, n in state.row)")),
    ("protocol", "the game stops at a refusal", "        yield refusal, state\n", "        yield refusal, state\n        if refusal:\n            break\n"),
]

# Only trace shows these, since they need an engine that is asked between its moves.
STEP = "        steps.append(step)\n"
ME = "state.players[state.to_move]"
SCORE = '("over", "winners", "scores", "tiebreaks")'


def cached(key, parts='("actions",)'):
    # The parts are worked out again only when the key has changed since the step before.
    return STEP, (f'        if steps and key == ({key}):\n            step |= {{part: steps[-1][part] for part in {parts}}}\n'
                  f"        key = {key}\n{STEP}")


def remembered(key, verb):
    # For the rest of the game, the actions of one kind are looked up by the key.
    return STEP, (f'        known = request.setdefault(({key}), [a for a in step["actions"] if a.startswith("{verb}")])\n'
                  f'        step["actions"] = step["actions"] and known + [a for a in step["actions"] if not a.startswith("{verb}")]\n{STEP}')


BETWEEN_MOVES = [
    ("stale", "the list is never cleared", *cached("0")),
    ("stale", "the list is kept until the pile changes", *cached("len(state.pile)")),
    ("stale", "the list is kept by the pile and the seat", *remembered("len(state.pile), state.to_move", "")),
    ("stale", "the list is kept after a disposal", *cached('len(state.pile) + state.discard.count("G"), state.stacks')),
    ("stale", "the list is kept at the end", STEP, '        step["actions"] = step["actions"] or steps[-1]["actions"]\n' + STEP),
    ("stale", "builds are kept by the hand", *remembered(f"{ME}.hand", "build")),
    ("stale", "takes are kept by the stones", *remembered(f"{ME}.stones", "take")),
    ("stale", "the score is kept until a take", *cached("len(state.pile)", SCORE)),
    ("stale", "the score is kept until a build", *cached("state.stacks", SCORE)),
    ("stale", "tie-breaks are kept until a take", *cached("len(state.pile)", '("tiebreaks",)')),
    ("stale", "the end is seen a step late", STEP,
     '        if step["over"] and not refusal:\n            step |= {"over": False, "winners": []}\n' + STEP),
    ("stale", "a refusal is never cleared", STEP, '        step["refusal"] = refusal or (steps or [step])[-1]["refusal"]\n' + STEP),
    ("stale", "the state is kept until a take", *cached("len(state.pile)", '("state",)')),
    ("copying", "the steps share their players", STEP,
     STEP + '        for old in steps:\n            old["state"]["players"] = step["state"]["players"]\n'),
    ("copying", "the stacks are the edition's own", STEP,
     '        step["state"]["edition"] = dict(request["edition"], stacks=step["state"]["stacks"])\n' + STEP),
    ("copying", "the players share their dams", "    last = state.to_move ==",
     "    players = tuple(evolve(p, dams=me.dams) for p in players)\n    last = state.to_move =="),
    ("copying", "a refused build is left out of the tie-break", STEP,
     '        step["tiebreaks"][state.to_move] -= refusal == "value-too-low"\n' + STEP),
    ("move-list", "builds share their cards", LISTED, LISTED.replace("return", "legal =")
     + '\n    return [b if len(a) == len(b) > 14 and a[:-2] == b[:-2] else a for a, b in zip(legal, legal[1:] + [""])]'),
]

ANSWER = '    op, data = request["op"], request.get("state")\n'
STATE_OF = '    edition = request.get("edition") or (data or request.get("record", {}).get("start", {})).get("edition")\n'
BOX = "    box = read_edition(edition)\n"
NEW = "    return write_state(spec.new_game("
PERFT = 'perft(data, request["depth"])'


def ranked_by(factor):
    return RANK, f"(score(player)[3] * {factor} + tiebreak(player.hand), tiebreak(player.hand))"


# Each has the group, a name, what the report must say that it found, and the changes.
OF_ENGINES = [
    ("score.winner", "ranked by total * 16 + tie-break", "", *ranked_by(16)),
    ("score.winner", "ranked by total * 64 + tie-break", "", *ranked_by(64)),
    ("setup.shuffle", "sorted on two bytes", "", DIGEST, f"({DIGEST}[:2], cards[i])"),
    ("setup.shuffle", "sorted on four bytes", "", DIGEST, f"({DIGEST}[:4], i)"),
    ("setup.shuffle", "sorted on four bytes, ties reversed", "", DIGEST, f"({DIGEST}[:4], -i)"),
    ("setup.shuffle", "a seed ends at a NUL", "", SHUFFLE, "    seed = seed.split(chr(0))[0]\n" + SHUFFLE),
    ("limits", "64 cards in a hand", "wrong with a hand of 65 cards", TAKEN, TAKEN + "[:64]"),
    ("limits", "scores in 16 bits", "wrong with a score of 32,", TOTAL, f"({TOTAL} + 2**15) % 2**16 - 2**15"),
    ("limits", "cards counted in 8 bits", "wrong with 256 river cards", 'tuple(sorted(cards)), data', 'tuple(sorted(cards))[: len(cards) % 256], data',
     "tuple((deck[position], 0) for position in range(4))", "tuple((card, 0) for card in deck[:4])"),
    ("limits", "dam points in 8 bits", "wrong with a dam card of 256 points", WON, "won = sum(points[0] % 256 for"),
    ("limits", "stones in 4 bits", "wrong with 16 stones", GAIN, f"({GAIN}) % 16 if price < 4 else {GAIN}"),
    ("limits", "five stacks", "wrong with 6 stacks", ANSWER, ANSWER + STATE_OF + '    edition and [0, 1, 2, 3, 4][len(edition["stacks"]) - 1]\n'),
    ("limits", "a pile of 62", "wrong with a pile of 63 cards", "deck[4:]", "deck[4:66]", "pile=state.pile[1:]", "pile=state.pile[1:62]"),
    ("limits", "256 moves", "legal actions", LISTED, LISTED + "[:256]"),
    ("carried-over", "the first edition is kept", "but not after", NEW,
     '    edition = globals().setdefault("first_edition", edition)\n' + BOX + NEW),
    ("carried-over", "builds are remembered by the hand", "but not after", LISTED, LISTED.replace("return", "legal =")
     + f'\n    builds = globals().setdefault(str({ME}.hand), [a for a in legal if a[0] == "b"])'
     '\n    return [a for a in legal if a[0] == "t"] + builds'),
    ("limits", "ranked by total * 256 + tie-break", "wrong with a tie-break of 258", *ranked_by(256)),
    ("take.price", "stones on garbage pay for its disposal", "", POOR,
     'me.stones + (action.dispose and card == "G" and "C" in me.hand) * river(state)[action.position][1] < action.position'),
    ("turn.order", "the turn stays after the last dam", "", NEXT, f"state.to_move if isinstance(action, Build) and is_over(state) else {NEXT}"),
    ("build.reward", "equal dam cards go together", "", "(c, points[1:] if", "(c, tuple(p for p in points if p != points[0]) if"),
    ("build.value", "gross overpayment is not listed", "", LISTED,
     LISTED[:-1] + ' and spec.worth(getattr(x, "cards", ())) <= max(21 * (len(state.stacks) > 1), 2 * state.stacks[-1][0])]'),
    ("copying", "perft counts a game that ends early", "", "    if depth == 0:", "    if depth == 0 or oracle.is_over(data):"),
    ("copying", "perft copies a game shallowly", "", "    return sum(perft(oracle.apply(data, action), depth - 1) for action in actions)",
     "    nodes = 0\n    for action in actions:\n        after = oracle.apply(data, action)\n        nodes += perft(after, depth - 1)\n"
     '        data = dict(data, row=after["row"])\n    return nodes'),
    ("protocol", "replay stops at the end of the game", "", "        if refused := spec.refusal(",
     "        if spec.is_over(state):\n            break\n        if refused := spec.refusal("),
    ("carried-over", "perft is remembered without the order of the pile", "but not after", PERFT,
     f'globals().setdefault(str(data | {{"pile": sorted(data["pile"]), "": request["depth"]}}), {PERFT})'),
    ("carried-over", "an edition is reused if its name and cards match", "but not after", NEW,
     '    edition = globals().setdefault(str([edition["name"], box.cards]) if edition["name"] == "twin" else str(edition), edition)\n' + BOX + NEW),
    ("refuse.order", "a second tree past the eighth card is too many", "", CLASH, CLASH + " and len(cards) < 16"),
    ("encoding", "a seed is hashed as Latin-1", "ASCII letters stand in", KEY, KEY.replace("()", '("latin-1", "replace")')),
    ("end.at-once", "the round is finished after the last dam", "", NO_DAMS, f"(state.to_move == 0 and {NO_DAMS})"),
    ("limits", "room for 16 dams", "wrong with 17 dams", "dams=(*me.dams, (action.cost, won))", "dams=(*me.dams, (action.cost, won))[:16]"),
]
# fmt: on


def changed_files(*changes):
    """The text of each file, with these pairs of old and new text."""
    source = "\0".join((ROOT / file).read_text("utf-8") for file in FILES)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    for line in ("from tests import oracle\n", "from tests.proofs import spec\n"):
        source = source.replace(line, "")
    return source.split("\0")


def changed_source(*changes):
    """One program, with its own copy of the specification."""
    spec, oracle, port = changed_files(*changes)
    return (
        "from types import ModuleType\n"
        "spec, oracle = ModuleType('spec'), ModuleType('oracle')\n"
        f"oracle.spec = spec\nexec({spec!r}, vars(spec))\nexec({oracle!r}, vars(oracle))\n{port}"
    )


def write_port(path, *changes):
    path.write_text(changed_source(*changes), "utf-8")
    return path
