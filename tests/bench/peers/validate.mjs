// Times JSON.parse and a plain loop on a grid that is already in memory: `node validate.mjs FILE`.
import { readFileSync } from "node:fs";

function isTour(text) {
  const grid = JSON.parse(text);
  const side = grid.length;
  const places = new Int32Array(side * side).fill(-1);
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) places[grid[row][column]] = row * side + column;
  }
  for (let move = 1; move < places.length; move++) {
    const [from, to] = [places[move - 1], places[move]];
    const down = Math.floor(to / side) - Math.floor(from / side);
    if (to < 0 || Math.abs(down * ((to % side) - (from % side))) !== 2) return false;
  }
  return true;
}

const text = readFileSync(process.argv[2], "utf8");
let best = Infinity;
for (let run = 0; run < 15; run++) {
  const began = performance.now();
  if (!isTour(text)) throw new Error("not a tour");
  best = Math.min(best, performance.now() - began);
}
console.log(best);
