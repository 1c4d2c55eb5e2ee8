// A list of indicators, what is known of each, and how far its checking has come.
import type { Hit } from '@/lib/platform/settings/feeds';
import type { Finding, Source } from '@/lib/intel/findings';
import type { Problem } from '@/lib/intel/problem';
import type { Entry } from './entry';

/** The three things that can be asked about a row. */
export type Part = 'scan' | 'lookup' | 'compromise';
export type Choice = { mode: 'lookup' | 'compromise'; scans: boolean; evenIfListed?: boolean; onlyFailed?: boolean };

export const partOf = (source: Source): Part =>
  source === 'url' ? 'scan' : source === 'compromise' ? source : 'lookup';

/** A list keeps its own copy of each answer, with the service's address, so that it outlasts the cache. */
export type Kept = Finding & { service: string };

/** `pending` names the questions of the present run that this row still waits for. */
export type Row = Entry & { findings?: Kept[]; hits?: Hit[]; pending?: string[] };

export type Run = {
  state: 'running' | 'paused' | 'done' | 'cancelled';
  id: string;
  connectionId: string;
  total: number;
  done: number;
  /** The wait between calls since a rate limit, and when the next may be made. */
  gapMs: number;
  waitsUntil: number;
  /** Failures in a row. */
  strikes: number;
  /** Why it is paused, or why it waits. */
  trouble?: { problem: Problem; source: Source };
};

export type List = {
  id: string;
  name: string;
  /** A draft was never checked or named. It takes more text and files, and is deleted a day after its last change. */
  isDraft: boolean;
  /** The user has written a note in it or added rows to it, so it is not deleted even if it is a draft. */
  isKept?: boolean;
  createdAt: number;
  /** When the user last changed a tick, a note or the input. */
  changedAt?: number;
  /** Its first values, shown beside its name. It is the empty string if the list holds nothing at all. */
  sample?: string;
  size: number;
  remarks: string[];
  /** One for each block of rows. It changes with the block, so that a view reads only what is new. */
  revisions: number[];
  ticksRevision?: number;
  run?: Run;
};

/** The rows whose tick the user has set, by key. */
export type Ticks = ReadonlyMap<string, boolean>;

export const LIST_DELETED = 'This list has been deleted.';

export const isUnderWay = ({ run }: List): boolean => run?.state === 'running' || run?.state === 'paused';

/** The row with a finding in the place of the one that it had for the same question. */
export function withFinding(row: Row, finding: Kept): Row {
  const isReplaced = ({ service, source }: Kept) =>
    service === finding.service && partOf(source) === partOf(finding.source);
  return { ...row, findings: [...(row.findings ?? []).filter((each) => !isReplaced(each)), finding] };
}
