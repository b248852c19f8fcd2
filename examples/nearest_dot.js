// A Pac-Man for the arena, in JavaScript: ghosthouse compare "exec:node nearest_dot.js" starter
// It takes the move that brings it nearest, as the crow flies, to a dot, and never turns back.
const STEPS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };
const BACK = { up: "down", right: "left", down: "up", left: "right" };

function choose({ pacman, dots, energizers }) {
  const onward = pacman.moves.filter((move) => move !== BACK[pacman.facing]);
  const cost = (move) => {
    const [col, row] = pacman.tile.map((place, axis) => place + STEPS[move][axis]);
    return Math.min(...[...dots, ...energizers].map(([x, y]) => Math.hypot(x - col, y - row)));
  };
  return onward.sort((one, other) => cost(one) - cost(other))[0] ?? BACK[pacman.facing];
}

require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  if (message.type === "start") console.log(JSON.stringify({ ready: true }));
  if (message.type === "tick") console.log(JSON.stringify({ move: choose(message) }));
});
