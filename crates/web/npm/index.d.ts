/** `[column, row]`, from 0 at the top left. A square is 5 feet. */
export type Square = [number, number];

/** A unit of a scenario. The manual's page on scenarios has all the keys. */
export interface Unit {
  name?: string;
  /** A creature to start from, such as `"goblin"`. */
  like?: string;
  class?: string;
  level?: number;
  count?: number;
  hp?: number | string;
  at?: string | Square | Square[];
  near?: string | Square | Square[];
  [key: string]: unknown;
}

/** The keys of a scenario file. */
export interface Scenario {
  rules: "bx" | "becmi" | "shadowdark" | "combined" | (string & {});
  /** Rows of squares: `.` is floor and `#` is wall. */
  map?: string | string[];
  side: { name?: string; unit: (Unit | string)[]; [key: string]: unknown }[];
  [key: string]: unknown;
}

/** How a unit differs from its start. */
export interface UnitNow {
  at?: Square;
  /** At 0 it is dead, unless it is dying or stable. */
  hp?: number;
  max_hp?: number;
  fate?: "dead" | "fled" | "escaped" | "awaited";
  conditions?: string[];
  declared?: string;
  /** The uses that it has spent of its spells and items. */
  used?: string[] | Record<string, number>;
  [key: string]: unknown;
}

/** The keys of a scenario's `[now]` table. */
export interface Now {
  round?: number;
  /** The side whose part of the round it is, once declarations are over. */
  turn?: string;
  /** By the names in `fight.units`. */
  unit?: Record<string, UnitNow>;
  [key: string]: unknown;
}

export interface Question {
  /** A name, or a number from 0. */
  side: string | number;
  /** The time for the whole answer. By default 100. */
  ms?: number;
  /** Instead, so many simulations for each decision. The same `seed` then gives the same orders. */
  sims?: number;
  /** The chance that a creature keeps its head in a round, from 0 to 1. By default 1. */
  skill?: number;
  /** Keeps to what the creatures' minds and temperaments allow. */
  in_character?: boolean;
  seed?: number;
}

export interface Action {
  id: number;
  /** As the engine reads it. */
  text: string;
  /** Such as `["move"]` or `["attack"]`. */
  maneuvers: string[];
  /** A number in `fight.units`. */
  target?: number;
  /** Where it moves, or aims. */
  to?: Square;
  odds?: { hit: number; damage: number; kill: number };
  /** The squares that a power covers, and the units that it catches. */
  area?: Square[];
  caught?: number[];
}

/** One unit's round, if the dice fall as they usually do. */
export interface Order {
  unit: string;
  /** A sentence for a person. */
  text: string;
  /** The square on which its moves end, if it makes any. */
  to: Square | null;
  actions: Action[];
}

export interface Orders {
  format: 1;
  orders: Order[];
  /** What was taken for granted. */
  assumed: string[];
}

export interface Profile {
  name: string;
  /** A number in `fight.sides`. */
  side: number;
  /** For a mount, its rider. */
  rider: number | null;
  weapons: { name: string; to_hit: number; damage: string; missile: boolean }[];
  powers: { name: string; uses: number }[];
  [key: string]: unknown;
}

export type Status =
  | { fate: null; at: Square; size: number; hp: number; max_hp: number; conditions: string[]; [key: string]: unknown }
  | { fate: "dead" | "fled" | "escaped" | "awaited"; hp: number };

/** The fight as it was understood. */
export interface Loaded {
  format: 1;
  fight: {
    name: string;
    rules: string;
    map: string[];
    sides: { name: string }[];
    units: Profile[];
    [key: string]: unknown;
  };
  position: { round: number; phase: string; turn: number | null; units: Status[]; [key: string]: unknown };
  /** Figures that look like slips. */
  warnings: string[];
  /** What is guessed, or not played. */
  notes: string[];
}

/** It holds one fight at a time. A request that it refuses throws an `Error`, and changes nothing. */
export class Engine {
  /** Takes a bundled scenario's name, a scenario file's text, or the same keys as an object. */
  load(scenario: string | Scenario): Loaded;
  /** Puts the fight in a position. Each call starts again from the fight's start. */
  set(now: Now): Loaded;
  /** What a side should do in its round. It blocks for as long as it thinks, and leaves the position as it is. */
  orders(question: Question): Orders;
  /** Gives its memory back at once. */
  free(): void;
}
