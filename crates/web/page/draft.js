// A fight as the form holds it.

/** @returns {Draft} */
export function newDraft() {
  const classes = ["fighter", "cleric", "thief", "magic-user"];
  return {
    name: "My fight",
    rules: "bx",
    house_rules: true,
    sides: [
      { name: "party", rows: classes.map((it) => ({ class: it, level: 1, count: 1 })) },
      { name: "monsters", rows: [] },
    ],
    imports: [],
    map: null,
    picture: null,
    text: null,
  };
}

/** @param {Draft} draft @returns {{ scenario: object | string, definitions: string[] }} What the engine composes. */
export function ingredients({ text, name, rules, house_rules, map, sides, imports }) {
  if (text !== null) return { scenario: text, definitions: [] };
  const empty = sides.find((side) => side.rows.length === 0);
  if (empty) throw new Error(`Add someone to ${empty.name}.`);
  const used = new Set(sides.flatMap((side) => side.rows.map((row) => row.like)));
  return {
    scenario: { name, rules, house_rules, map, side: sides.map(({ name, rows }) => ({ name, unit: rows })) },
    definitions: imports.filter((it) => it.creatures.some(({ name }) => used.has(name))).map((it) => it.definitions),
  };
}

/** Keeps every unit on the square that it is shown on. @param {Draft} draft @param {Square[]} squares In order. */
export function place(draft, squares) {
  const left = [...squares];
  draft.sides.forEach((side) => side.rows.forEach((row) => (row.at = left.splice(0, row.count))));
}

/** Lets the engine place the rows that `is` picks. @param {Draft} draft @param {(row: Row) => boolean} is */
export function unplace(draft, is) {
  draft.sides.forEach((side) => side.rows.filter(is).forEach((row) => delete row.at));
}

/** @param {Draft} draft @param {string[]} map @returns {Picture | null} Its picture, if that fits the map. */
export function pictureFor({ picture }, map) {
  return picture?.lanes[0].length === map[0].length && picture.lanes[1].length === map.length ? picture : null;
}
