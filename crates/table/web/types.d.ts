// What the engine sends to its pages, as crates/protocol/src/view.rs and crates/table/src make it, and what their parts share.

type Square = [number, number];

interface Profile {
  name: string;
  side: number;
  rider: number | null;
  arrives: number | null;
  summoned: boolean;
  powers: { name: string; uses: number }[];
}

interface Fight {
  map: string[];
  max_rounds: number;
  sides: { name: string }[];
  units: Profile[];
}

interface OnBoard {
  fate: null;
  at: Square;
  size: number;
  hp: number;
  max_hp: number;
  aac: number;
  conditions: string[];
  effects: string[];
  declared: string;
  uses: number[];
}

type Status = OnBoard | { fate: "dead" | "fled" | "escaped" | "awaited"; hp: number };

interface Position {
  round: number;
  phase: string;
  turn: number | null;
  units: Status[];
  overturned: Square[];
}

interface Line {
  kind: string;
  text: string;
  side: number | null;
  maneuvers: string[];
}

interface Frame {
  lines: Line[];
  position: Position | null;
  chances: number[];
  actor: number | null;
  target: number | null;
}

interface Briefing {
  title: string;
  rules: string;
  notes: string[];
  fight: Fight;
  help: Record<string, string>;
}

/** For each column of squares, and for each row, `lanes` has the one of the image that it shows. */
interface Picture {
  image: string;
  lanes: [number[], number[]];
}

interface Action {
  id: number;
  words: string;
  target?: number;
  to?: Square;
  odds?: { hit: number; damage: number };
  has_area?: boolean;
}

interface Group {
  label: string;
  help: string;
  pick: boolean;
  plain: boolean;
  actions: Action[];
}

interface Menu {
  unit: number;
  question: string;
  groups: Group[];
  foes: { target: number; words: string }[];
  others: Action[];
}

interface View {
  serial: number;
  side: number;
  at_table: boolean;
  asks_always: boolean;
  opponent: string;
  agent: string;
  skill: number;
  agents: string[];
  switches: {
    conditions: string[];
    may_linger: boolean;
    dying: number | null;
    spells: number[];
    casting: number | null;
  }[];
  can_undo: boolean;
  frames: Frame[];
  position: Position;
  menu: Menu | null;
  clock: { round: number; side: number; begins_round: boolean } | null;
  outcome: { end: string; winner: number | null } | null;
}

interface Preview {
  area: Square[];
  caught: number[];
}

interface Errand {
  unit: string;
  text: string;
  to: Square | null;
  actions: ({ target?: number; to?: Square } & Partial<Preview>)[];
}

interface Counsel {
  verdict: string;
  counts_lives: boolean;
  ids: number[];
  advice: {
    assumed: string[];
    question: string;
    exact: boolean;
    avoid: string | null;
    options: { words: string; score: number; interval: [number, number] }[];
    round: Errand[];
  };
}

/** What a board needs to know of a fight. */
interface Scene {
  map: string[];
  units: Pick<Profile, "name" | "side" | "rider">[];
}

/** A square or a unit that can be clicked. */
interface Pickable {
  to?: Square;
  target?: number;
  kind: string;
  title: string;
  badge?: string;
  choose: () => void;
  point?: () => void;
}

interface Spot {
  at: Square;
  name: string;
}

/** Advice, as the board draws it. */
interface Plan {
  errands: Errand[];
  spots: Spot[];
}

/** What the board shows beside the position. */
interface Marks {
  actor?: number | null;
  target?: number | null;
  picks?: Pickable[];
  plan?: Plan;
}

/** The way to the engine, be it in a program or in a worker. A refusal is thrown. */
interface Link {
  ask: (request: object) => Promise<any>;
  view: () => Promise<View>;
  picture: () => Promise<Picture | null>;
}

/** What a panel can ask of the table. */
interface Desk {
  /** In table mode, the unit that was last touched. Its controls stand beside the board. */
  selected: number | null;
  send(request: object): void;
  /** Sends a choice, unless the question that it answers is no longer the one on show. */
  answer(request: object): void;
  consult(request: object): void;
  /** Shows an action's area on the board. */
  preview(id: number): Promise<Preview | null>;
  mark(marks: Marks): void;
  advised(plan: Plan | undefined): void;
}
