// The play routes' types are generated from the contract. The rest are the parts of the author routes that the page reads.

import type { EncounterStart, Event, Part, Resolution } from '../../clients/web/types/contract.js';

export type {
  AddedPart, AdvanceReply, AdvanceRequest, Cue, EncounterStart, Event as EncounterEvent, OddsReply as Odds, Part, PlaythroughStory as Story, Resolution, Signal, Stake, StoryCount,
  StrikeReply, Target, Transition,
} from '../../clients/web/types/contract.js';

export interface Name { name: string; system: 'mercy' | 'pacifist' | 'campaign'; builtin: boolean }
export interface Versions extends Name { versions: { version: string; hash: string; current: boolean }[] }

export interface RuleDocument {
  name: string;
  version: string;
  description?: string;
  mercy?: MercyRules;
  pacifist?: PacifistRules;
  campaign?: object;
  tests?: { name: string }[];
}

export interface MercyRules {
  bodies: Record<string, { parts?: Part[]; anatomy?: string }>;
  anatomies?: Record<string, Part[]>;
  weapons: Record<string, unknown>;
  materials?: Record<string, unknown>;
  qualities?: Record<string, number>;
  apparel?: Record<string, unknown>;
  added_parts?: Record<string, unknown>;
}

export interface PacifistRules {
  boss: { name: string };
  choice: { agreement: string };
  requires: { flags: string[]; phase: number };
  actions: Record<string, string>;
  damage: Record<string, string>;
  clock?: string;
  default_damage?: string;
  variables?: Record<string, { drift?: number; min?: number; max?: number }>;
  triggers?: { name?: string; by?: string; pick?: Reaction[] }[];
  endings?: { name: string; by: string; hidden?: boolean }[];
  foes?: { name: string; pacifist: PacifistRules }[];
}

export interface Reaction { add?: Record<string, string | number>; set?: Record<string, string | number>; flag?: string; unflag?: string; effect?: string; say?: string; ending?: string }

export interface CheckValue { foe: string; place: string; name: string; asks: string; holds: boolean }

export interface Description {
  actions: string[];
  protected_actors: string[];
  sources: string[];
  flags: string[];
  endings: { name: string; foe: string; by: string; result: string }[];
  checks?: CheckValue[];
}

export interface Diff { from: string; changes: { parameter: string; from: unknown; to: unknown }[] }

export interface Publication {
  rules: string;
  hash: string;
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
  scenarios: { name: string; ok: boolean; problem: string; orderings: number; results: Record<'spared' | 'defeated' | 'escaped' | 'lost' | 'mixed' | 'undecided', number>[] }[];
  endings: { name: string; foe: string; ok: boolean; message: string }[];
  warnings: { message: string }[];
}

export interface PathStep { fight: string; result: string; ending: string; start?: EncounterStart; events?: Event[] }
export interface Forfeit { fight: string; result: string; ending: string; loses: string[]; warned: boolean }
export interface CampaignFight { name: string; rules: string; after: string[]; when: string; repeat: string; optional: boolean; verdict: string; cause: string }

export interface CampaignReport {
  ok: boolean;
  complete: boolean;
  message: string;
  fights: CampaignFight[];
  endings: { name: string; verdict: string; path: PathStep[]; cause: string }[];
  forfeits: Forfeit[];
  dead_ends: { fight: string; path: PathStep[]; message: string }[];
  warnings: { message: string }[];
}

export interface Estimate { mean: number; low: number; high: number }

/** A simulation's point has the figures itself, and a comparison's has them under result, against_result and difference. */
export interface Sweep { rules: string; against?: string; fights: number; sweep?: { points: Record<string, any>[] } }

export interface ResolutionPage { resolutions: Resolution[]; next_cursor: string }
export interface Stats { versions: { rules: string; kind: string; records: number; results: { result: string; records: number }[] }[] }
