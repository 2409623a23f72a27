// What the program sends to its pages. crates/arena/src/view.rs and crates/table/src make these.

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

interface PageData {
  fight: Fight;
  help: Record<string, string>;
  frames?: Frame[];
  players?: string[];
}

interface Action {
  id: number;
  words: string;
  target?: number;
  to?: Square;
  odds?: { hit: number; damage: number };
}

interface Group {
  label: string;
  help: string;
  pick: boolean;
  plain: boolean;
  actions: Action[];
}

interface View {
  serial: number;
  side: number | null;
  opponent: string;
  agents: string[];
  switches: { conditions: string[]; spells: number[]; casting: number | null }[];
  can_undo: boolean;
  frames: Frame[];
  position: Position;
  menu: { unit: number; question: string; groups: Group[] } | null;
  clock: { round: number; side: number; begins_round: boolean } | null;
  outcome: { end: string; winner: number | null } | null;
}

interface Counsel {
  verdict: string;
  ids: number[];
  advice: {
    assumed: string[];
    question: string;
    exact: boolean;
    avoid: string | null;
    options: { words: string; score: number; wins: number; interval: [number, number] }[];
    round: { unit: string; text: string; to: Square | null }[];
  };
}

/** A square or a unit that can be clicked. */
interface Pickable {
  to?: Square;
  target?: number;
  title: string;
  badge?: string;
  choose: () => void;
}

/** What the board shows beside the position. */
interface Marks {
  actor?: number | null;
  target?: number | null;
  picks?: Pickable[];
  arrows?: { unit: number; to: Square }[];
}

/** What a panel can ask of the table. */
interface Desk {
  send: (request: object) => void;
  consult: (request: object) => void;
  mark: (marks: Marks) => void;
}
