// The play routes' types are generated from the contract. The rest are the parts of the author routes that the page reads.

import type { EncounterStart, Event, Part, Resolution } from '../../clients/web/types/contract.js';

export type {
  AdvanceReply, Event as EncounterEvent, OddsReply as Odds, Part, Resolution, Signal, Stake, StrikeReply, Target, Transition,
} from '../../clients/web/types/contract.js';

export interface Name { name: string; system: 'mercy' | 'pacifist'; builtin: boolean }
export interface Versions extends Name { versions: { version: string; current: boolean }[] }

export interface RuleDocument {
  name: string;
  version: string;
  description?: string;
  mercy?: MercyRules;
  pacifist?: PacifistRules;
  tests?: { name: string }[];
}

export interface MercyRules { bodies: Record<string, { parts: Part[] }>; weapons: Record<string, unknown> }

export interface PacifistRules {
  requires: { flags: string[]; phase: number };
  actions: Record<string, string>;
  damage: Record<string, string>;
  endings?: { by: string }[];
  foes?: { name: string; pacifist: PacifistRules }[];
}

export interface RouteDescription { actions: string[]; protected_actors: string[] }

export interface Diff { from: string; changes: { parameter: string; from: unknown; to: unknown }[] }

export interface Publication {
  rules: string;
  current: boolean;
  created: boolean;
  notes: string[];
  document?: RuleDocument;
  diff?: Diff;
}

export interface CheckReport {
  ok: boolean;
  search: { message: string };
  start: EncounterStart;
  witness: Event[];
  scenarios: { name: string; ok: boolean; problem: string; orderings: number; results: Record<'spared' | 'defeated' | 'escaped' | 'mixed' | 'undecided', number>[] }[];
  endings: { name: string; foe: string; ok: boolean; message: string }[];
  warnings: { message: string }[];
}

export interface Estimate { mean: number; low: number; high: number }
type Figures = Record<'downed' | 'dead' | 'maimed' | 'unfinished' | 'strikes', Estimate>;

export interface Comparison {
  rules: string;
  against: string;
  fights: number;
  sweep?: { points: { value: unknown; result: Figures; against_result: Figures; difference: Figures }[] };
}

export interface ResolutionPage { resolutions: Resolution[]; next_cursor: string }
export interface Stats { versions: { rules: string; kind: string; records: number; results: { result: string; records: number }[] }[] }
