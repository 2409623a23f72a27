// A tabletop map's own picture, laid under its squares.

import { svg } from "./dom.js";

let pictures = 0;

/**
 * Stretches of columns or rows that follow each other in the picture too.
 * @param {number[]} lanes @returns {{ at: number, from: number, length: number }[]}
 */
function stretches(lanes) {
  const starts = [...lanes.keys()].filter((at) => lanes[at] !== lanes[at - 1] + 1);
  return starts.map((at, next) => ({ at, from: lanes[at], length: (starts[next + 1] ?? lanes.length) - at }));
}

/** @param {Picture} picture @returns {SVGElement} */
export function drawPicture({ image, lanes }) {
  const id = `picture-${++pictures}`;
  const [width, height] = lanes.map((it) => Math.max(...it) + 1);
  // Browsers tell a picture's format from its contents.
  const href = `data:image/png;base64,${image}`;
  const pieces = stretches(lanes[0]).flatMap((x) =>
    stretches(lanes[1]).map((y) =>
      svg(
        "svg",
        { x: x.at, y: y.at, width: x.length, height: y.length, viewBox: `${x.from} ${y.from} ${x.length} ${y.length}` },
        svg("use", { href: `#${id}` }),
      ),
    ),
  );
  return svg(
    "g",
    {},
    svg("defs", {}, svg("image", { id, href, width, height, preserveAspectRatio: "none" })),
    ...pieces,
  );
}
