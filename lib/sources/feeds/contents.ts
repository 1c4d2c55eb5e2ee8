// What a feed package holds, in our own terms.
import type { Indicator } from '@/lib/finder';
import type { Verdict } from '@/lib/intel/findings';

/** What an object of a package says of its values. */
export type Judgement = {
  verdict: Verdict;
  inbound?: Verdict;
  outbound?: Verdict;
  labels: string[];
  confidence?: number;
  /** When the feed last changed it. */
  date?: number;
  /** The entry's own name. */
  title?: string;
  /** It is a vulnerability that attackers have used. */
  isExploited?: boolean;
};

/** One value that an object of the package lists. `id` is that object's STIX id. */
export type Listing = Judgement & {
  indicator: Indicator;
  id: string;
  /** Set only if it lay in the future when the package was read. */
  validFrom?: number;
  validUntil?: number;
  isRevoked?: boolean;
};

/** The names of what the package links to the object with this id. */
export type Link = { id: string; actors: string[]; malware: string[]; reports: string[] };

export type Actor = {
  name: string;
  aliases: string[];
  /** Its types and motives. */
  traits: string[];
  date?: number;
  isRevoked?: boolean;
};

/** `unreadable` counts the objects that should have given a listing or an actor and did not. */
export type Contents = { links: Link[]; actors: Actor[]; unreadable: number };

export const LARGEST_UNPACKED_BYTES = 2e9;

/** Why a package is refused. */
export type PackageFault = 'empty' | 'bad-zip' | 'bad-json' | 'not-stix' | 'too-large' | ListFault;

/** `not-a-list` is a file in which no value can be read. */
type ListFault = 'web-page' | 'not-a-list' | 'cut-short' | 'list-too-large' | 'only-patterns' | 'no-collection';

export const LARGEST_LIST_BYTES = 100e6;
