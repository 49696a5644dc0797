// Random three-player playouts in the example port. Prints the seconds a step, once warm.

import { apply, legalActions, newGame } from "../../../docs/examples/js/rules.mjs";

const [edition, seed] = [JSON.parse(process.argv[2]), process.argv[3]];
let games = 0;

function secondsAStep(wanted) {
  const start = performance.now();
  let steps = 0;
  while (steps < wanted) {
    let state = newGame({ edition, players: 3, seed: `${seed}/${games++}` });
    for (let actions; (actions = legalActions(state)).length > 0; steps++) {
      ({ state } = apply(state, actions[Math.floor(Math.random() * actions.length)]));
    }
  }
  return (performance.now() - start) / 1000 / steps;
}

secondsAStep(30_000); // lets the compiler settle
console.log(secondsAStep(30_000));
