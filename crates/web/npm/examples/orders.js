// Asks what three orcs should do about a wounded fighter.

import { Engine } from "beleaguer";

const engine = new Engine();
engine.load({
  rules: "bx",
  map: ["........", "...#....", "........"],
  side: [
    { name: "party", unit: [{ class: "fighter", level: 3, hp: 18, at: [0, 1] }] },
    { name: "orcs", unit: [{ like: "orc", count: 3, near: [6, 1] }] },
  ],
});
engine.set({ round: 2, unit: { fighter: { at: [2, 1], hp: 5 } } });

for (const order of engine.orders({ side: "orcs", ms: 50, skill: 0.9 }).orders) {
  console.log(order.text);
}
