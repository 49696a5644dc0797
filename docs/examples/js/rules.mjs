// The rules of Dam it! as pure functions over the JSON documents of docs/formats.md.
// Names in brackets, such as (take.price), are the rule ids of docs/rules.md.
// No function changes its arguments. States share their unchanged parts: treat them as read-only.

import { createHash } from "node:crypto";

const COLLECTOR = "C";
const GARBAGE = "G";
const COLLECTOR_VALUE = 2;
const ROW_SIZE = 4;
const MAX_DAM_SIZE = 7;
const STONES_PER_POINT = 2;

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const copies = (card, count) => Array(count).fill(card);

// Cards

const isTree = (card) => card !== COLLECTOR && card !== GARBAGE;
const speciesOf = (tree) => tree[0];
const treeValue = (tree) => Number(tree[1]);

/** What a card counts for in a dam. (build.collector) */
const buildValue = (card) => (card === COLLECTOR ? COLLECTOR_VALUE : treeValue(card));

/** The hand less one copy of each of the cards, or null if it lacks any. */
function without(hand, cards) {
  const rest = [...hand];
  for (const card of cards) {
    const index = rest.indexOf(card);
    if (index < 0) return null;
    rest.splice(index, 1);
  }
  return rest;
}

// Actions are { type: "take", position, dispose } or { type: "build", cost, cards }.

/** Reads an action in written form, such as "take 2 dispose" or "build 7 B2 C O3". */
export function parseAction(text) {
  const [type, number, ...rest] = text.split(" ");
  return type === "take"
    ? { type, position: Number(number), dispose: rest[0] === "dispose" }
    : { type, cost: Number(number), cards: rest };
}

/** Writes an action in written form. */
export function formatAction(action) {
  return action.type === "take"
    ? `take ${action.position}${action.dispose ? " dispose" : ""}`
    : ["build", action.cost, ...action.cards.toSorted()].join(" ");
}

// Set-up

/** Every river card of an edition, in ASCII order. (box.cards) */
function riverCards({ trees, collectors, garbage }) {
  return [
    ...Object.entries(trees).flatMap(([species, values]) => values.map((value) => species + value)),
    ...copies(COLLECTOR, collectors),
    ...copies(GARBAGE, garbage),
  ].sort();
}

/** The deck that a seed, which is a string, stands for. (setup.shuffle) */
export function shuffle(edition, seed) {
  return riverCards(edition)
    .map((card, i) => ({ card, key: createHash("sha256").update(`${seed}:${i}`, "utf8").digest() }))
    .sort((a, b) => Buffer.compare(a.key, b.key))
    .map(({ card }) => card);
}

/** The first state of a game, dealt from either a seed or a deck. */
export function newGame({ edition, players, first = 0, seed, deck = shuffle(edition, seed) }) {
  return {
    format: "damit-state/1",
    edition,
    to_move: first, // (setup.first)
    row: deck.slice(0, ROW_SIZE).map((card) => ({ card, stones: 0 })), // (setup.river)
    pile: deck.slice(ROW_SIZE),
    stacks: edition.stacks, // (box.dams)
    discard: [],
    players: Array.from({ length: players }, () => ({
      hand: [],
      stones: edition.stones, // (setup.players)
      dams: [],
      garbage: 0,
    })),
  };
}

// A turn

const mover = (state) => state.players[state.to_move];
const nextSeat = (state) => (state.to_move + 1) % state.players.length; // (turn.order)

function takeRefusal(state, { position, dispose }) {
  const { hand, stones } = mover(state);
  if (stones < position) return "not-enough-stones"; // (take.price)
  if (dispose && riverAt(state, position).card !== GARBAGE) return "not-garbage"; // (take.dispose)
  if (dispose && !hand.includes(COLLECTOR)) return "no-collector";
  return null;
}

/** A card of the river, and the stones on it. The pile never carries any. (take.stones) */
function riverAt({ row, pile }, position) {
  return position < ROW_SIZE ? row[position] : { card: pile[0], stones: 0 };
}

function take(state, { position, dispose }) {
  const { card, stones } = riverAt(state, position);
  const player = { ...mover(state) };
  let { discard } = state;

  // One stone goes on each card passed over. (take.price)
  const row = state.row.map((slot, i) =>
    i < position ? { ...slot, stones: slot.stones + 1 } : slot,
  );
  player.stones -= position;
  player.stones += stones; // (take.stones)

  // The pile's top card either fills the row or is the card taken. (take.refill)
  if (position < ROW_SIZE) {
    row.splice(position, 1);
    row.push({ card: state.pile[0], stones: 0 });
  }
  const pile = state.pile.slice(1);

  if (dispose) {
    player.hand = without(player.hand, [COLLECTOR]); // (take.dispose)
    discard = [...discard, COLLECTOR, GARBAGE].sort();
  } else if (card === GARBAGE) {
    player.garbage += 1; // (take.garbage)
  } else {
    player.hand = [...player.hand, card].sort(); // (take.hand)
  }

  const players = state.players.with(state.to_move, player);
  return { ...state, to_move: nextSeat(state), row, pile, discard, players };
}

function buildRefusal(state, { cost, cards }) {
  const stack = state.stacks.find((stack) => stack.cost === cost);
  const species = cards.filter(isTree).map(speciesOf);
  if (!stack) return "no-such-dam"; // (build.stack)
  if (stack.points.length === 0) return "stack-empty";
  if (!without(mover(state).hand, cards)) return "cards-not-in-hand"; // (build.cards)
  if (new Set(species).size < species.length) return "duplicate-species"; // (build.species)
  if (cards.length > MAX_DAM_SIZE) return "too-many-cards"; // (build.size)
  if (sum(cards.map(buildValue)) < cost) return "value-too-low"; // (build.value)
  return null;
}

/** The stack's top card goes to the player, and the cards played are discarded. (build.reward) */
function build(state, { cost, cards }) {
  const index = state.stacks.findIndex((stack) => stack.cost === cost);
  const [top, ...rest] = state.stacks[index].points;
  const player = { ...mover(state) };
  player.hand = without(player.hand, cards);
  player.dams = [...player.dams, { cost, points: top }];
  return {
    ...state,
    to_move: nextSeat(state),
    stacks: state.stacks.with(index, { cost, points: rest }),
    discard: [...state.discard, ...cards].sort(),
    players: state.players.with(state.to_move, player),
  };
}

/** The first reason why an action is illegal, or null if it is legal. (refuse.order) */
export function refusal(state, action) {
  if (isOver(state)) return "game-over"; // (end.at-once)
  return action.type === "take" ? takeRefusal(state, action) : buildRefusal(state, action);
}

/** The state after an action that is known to be legal. (turn.one-action) */
function perform(state, action) {
  return action.type === "take" ? take(state, action) : build(state, action);
}

/** Returns { state } after a legal action, or else { illegal } with the reason. */
export function apply(state, action) {
  const illegal = refusal(state, action);
  return illegal ? { illegal } : { state: perform(state, action) };
}

/** Every different choice of cards from a hand that may be played together, with its value. */
function playableSets(hand) {
  // A group holds alternatives, of which at most one is played:
  // the trees of a species (build.species), or each number of collectors (build.collector).
  const groups = new Map();
  for (const tree of new Set(hand.filter(isTree))) {
    groups.set(speciesOf(tree), [...(groups.get(speciesOf(tree)) ?? []), [tree]]);
  }
  const collectors = hand.filter((card) => card === COLLECTOR);
  groups.set(COLLECTOR, collectors.map((_, i) => collectors.slice(0, i + 1)));

  const sets = [{ cards: [], value: 0 }];
  for (const group of groups.values()) {
    for (const { cards, value } of [...sets]) {
      for (const more of group) {
        if (cards.length + more.length > MAX_DAM_SIZE) break; // (build.size)
        sets.push({ cards: [...cards, ...more], value: value + sum(more.map(buildValue)) });
      }
    }
  }
  return sets;
}

/** Every legal action, each once. (turn.one-action) */
export function legalActions(state) {
  if (isOver(state)) return []; // (end.at-once)
  const actions = [];
  for (let position = 0; position <= ROW_SIZE; position++) {
    for (const dispose of [false, true]) {
      const action = { type: "take", position, dispose };
      if (!takeRefusal(state, action)) actions.push(action);
    }
  }
  const sets = playableSets(mover(state).hand);
  for (const { cost, points } of state.stacks) {
    if (points.length === 0) continue; // (build.stack)
    for (const { cards, value } of sets) {
      if (value >= cost) actions.push({ type: "build", cost, cards }); // (build.value)
    }
  }
  return actions;
}

// The end, and scoring

/** Whether the pile is empty (end.river), or every stack is (end.dams). */
export function isOver({ pile, stacks }) {
  return pile.length === 0 || stacks.every(({ points }) => points.length === 0);
}

function playerScore({ dams, stones, garbage }) {
  const damPoints = sum(dams.map(({ points }) => points)); // (score.dams)
  const stonePoints = Math.floor(stones / STONES_PER_POINT); // (score.stones)
  const penalty = (garbage * (garbage + 1)) / 2; // (score.garbage)
  const total = damPoints + stonePoints - penalty;
  return { dam_points: damPoints, stone_points: stonePoints, penalty, total };
}

const tiebreak = ({ hand }) => sum(hand.filter(isTree).map(treeValue)); // (score.tiebreak)

/** Those of the seats that have the highest measure. */
function best(seats, measure) {
  const highest = Math.max(...seats.map(measure));
  return seats.filter((seat) => measure(seat) === highest);
}

/** The scores and tie-breaks so far, by seat, and the winners once the game is over. */
export function score(state) {
  const over = isOver(state);
  const scores = state.players.map(playerScore);
  const tiebreaks = state.players.map(tiebreak);
  const leaders = best([...scores.keys()], (seat) => scores[seat].total); // (score.winner)
  const winners = best(leaders, (seat) => tiebreaks[seat]); // (score.tiebreak) (score.shared)
  return { over, winners: over ? winners : [], scores, tiebreaks };
}

// What a player sees

/** What a seat sees (null is a spectator), built from what is public. (view.table) */
export function view(state, seat, openHands = false) {
  const allShow = openHands || isOver(state);
  return {
    format: "damit-view/1",
    edition: state.edition,
    seat,
    to_move: state.to_move,
    row: state.row,
    pile_top: state.pile[0] ?? null,
    pile_size: state.pile.length,
    stacks: state.stacks,
    discard: state.discard,
    players: state.players.map(({ hand, stones, dams, garbage }, owner) => ({
      hand: allShow || owner === seat ? hand : null, // (view.hands)
      hand_size: hand.length,
      stones,
      dams,
      garbage,
    })),
  };
}

// Whole games

/** Returns a record's last { state }, or { illegal, index } for its first illegal action. */
export function replay({ start, actions }) {
  let state = start;
  for (const [index, text] of actions.entries()) {
    const result = apply(state, parseAction(text));
    if (result.illegal) return { illegal: result.illegal, index };
    state = result.state;
  }
  return { state };
}

/** Deals a game and tries each action on it. A refused action leaves the game as it was. */
function liveGame({ edition, players, first, deck, actions }) {
  const moments = [{ refusal: null, state: newGame({ edition, players, first, deck }) }];
  for (const text of actions) {
    const { state } = moments.at(-1);
    const result = apply(state, parseAction(text));
    moments.push({ refusal: result.illegal ?? null, state: result.state ?? state });
  }
  return moments;
}

/** What a screen or a bot asks of a game. */
const look = (state) => ({ state, actions: legalActions(state).map(formatAction), ...score(state) });

/** Why each action was refused, and the game that they lead to. */
export function play(request) {
  const moments = liveGame(request);
  const refusals = moments.slice(1).map(({ refusal }) => refusal);
  return { refusals, ...look(moments.at(-1).state) };
}

/** The game at the deal, and after each action. */
export function trace(request) {
  return { steps: liveGame(request).map(({ refusal, state }) => ({ refusal, ...look(state) })) };
}

/** How many sequences of exactly `depth` legal actions there are. */
export function perft(state, depth) {
  if (depth === 0) return 1;
  const actions = legalActions(state);
  if (depth === 1) return actions.length;
  return sum(actions.map((action) => perft(perform(state, action), depth - 1)));
}

// The ops of docs/protocol.md

const ops = {
  new_game: (request) => ({ state: newGame(request) }),
  apply: ({ state, action }) => apply(state, parseAction(action)),
  legal_actions: ({ state }) => ({ actions: legalActions(state).map(formatAction) }),
  score: ({ state }) => score(state),
  view: ({ state, seat, open_hands }) => ({ view: view(state, seat, open_hands) }),
  replay: ({ record }) => replay(record),
  perft: ({ state, depth }) => ({ nodes: perft(state, depth) }),
  play,
  trace,
};

/** The response to a request of the port protocol. */
export function respond(request) {
  const { id, op } = request;
  if (op === "hello") return { id, protocol: 1, name: "damit-js", ops: Object.keys(ops) };
  if (!Object.hasOwn(ops, op)) return { id, error: `unknown op: ${op}` };
  return { id, ...ops[op](request) };
}
