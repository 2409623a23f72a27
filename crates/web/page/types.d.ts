// What the page keeps, what crates/web/src answers, and what the page's parts share.

/** The keys of a scenario's unit. */
interface Row {
  class?: string;
  like?: string;
  name?: string;
  level?: number;
  count: number;
  hp?: number | string;
  aac?: number | string;
  at?: Square[];
}

interface Draft {
  name: string;
  rules: string;
  house_rules: boolean;
  sides: { name: string; rows: Row[] }[];
  imports: { definitions: string; creatures: Creature[] }[];
  map: string[] | null;
  picture: Picture | null;
  /** A scenario that stands in place of all but the picture. */
  text: string | null;
}

interface Game {
  /** A scenario, with its `[now]` and `[play]` tables. */
  text: string;
  /** Its log. */
  frames: Frame[] | null;
}

/** By panel: the odds or the card that was last worked out, and the scenario that it is for. */
type Results = Record<string, { text: string; answer: any }>;

/** Browsers keep these, so a change to them, or to what is in them, needs a new format and a migration. */
interface Kept {
  format: number;
  id: string;
  name: string;
  changed: number;
  draft: Draft;
  game: Game | null;
  is_on_board: boolean;
  results: Results;
}

type Job = { method: "ask"; request: string } | { method: "read" | "decode"; bytes: Uint8Array; name: string };

interface Creature {
  name: string;
  summary: string;
  ignored: string[];
  /** How many its block says that there are. */
  count?: number | null;
}

interface Catalog {
  scenarios: string[];
  monsters: Creature[];
  classes: string[];
}

interface Reading {
  creatures: Creature[];
  definitions: string | null;
  map: string[] | null;
  picture: Picture | null;
  warnings: string[];
}

interface Composed {
  text: string;
  name: string;
  sides: string[];
  is_under_way: boolean;
  notes: string[];
  map: string[];
  units: { name: string; side: number; at: Square; size: number }[];
}

interface Odds {
  games: number;
  time_draws: number;
  sides: {
    name: string;
    score: number;
    interval: number[];
    any_death: number;
    any_death_interval: number[];
    wiped_out: number;
    wiped_out_interval: number[];
    mean_deaths: number;
    mean_deaths_interval: number[];
    units: { name: string; died: number; died_interval: number[] }[];
  }[];
}

interface Card {
  side: string;
  creatures: { name: string; rules: string[] }[];
  how_to_read: string;
  scores: ({ against: string } & Record<"card" | "brute", { value: number; interval: number[] }>)[];
  file: string;
}

/** What a part of the form can ask of the whole. */
interface Bench {
  draft: Draft;
  catalog: Catalog;
  read(file: File): Promise<Reading>;
  /** The draft has been changed. */
  changed(): void;
  /** Makes a change only if it leaves a fight that can be played. */
  attempt(change: (draft: Draft) => void): void;
  redraw(): void;
}

/** What the form can ask of the page. */
interface Host {
  keep(): Promise<void>;
  say(text: string): void;
  open(text: string, picture: Picture | null): void;
  start(atTable: boolean, seed: string): void;
  resume(): void;
}
