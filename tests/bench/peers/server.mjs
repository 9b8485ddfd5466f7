// /probability as a Node server that remembers its answers: `node server.mjs PORT`.
import { createServer } from "node:http";

const LEAPS = [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]];
const answers = new Map();

function probability(n, k, row, column) {
  let chances = Array.from({ length: n }, () => Array(n).fill(1));
  for (let move = 0; move < k; move++) {
    const before = chances;
    chances = before.map((line, r) => line.map((_, c) => LEAPS.reduce((sum, [x, y]) => sum + (before[r + x]?.[c + y] ?? 0), 0) / 8));
  }
  return chances[row][column];
}

createServer((request, response) => {
  if (!answers.has(request.url)) {
    const query = new URLSearchParams(request.url.split("?")[1]);
    const chance = probability(...["n", "k", "row", "column"].map((name) => Number(query.get(name))));
    answers.set(request.url, JSON.stringify({ probability: chance, log10: Math.log10(chance) }));
  }
  response.setHeader("Content-Type", "application/json");
  response.end(answers.get(request.url));
}).listen(Number(process.argv[2]), "127.0.0.1");
