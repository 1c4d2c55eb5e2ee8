import type { Indicator } from '@/lib/finder';
import type { Headline } from '@/lib/intel/headline';
import type { Answer, Source, Verdict } from '@/lib/intel/model';
import type { Problem } from '@/lib/intel/problem';
import type { Level, Settings } from '@/lib/settings/schema';

/** All that a frame is told of the settings. */
export type FrameSetup = Pick<Settings, 'hoverKey' | 'hoverDelayMs' | 'unmarked' | 'autoCheck'> & {
  level: Level;
  ignoredFingerprints: string[];
};

export type Usage = {
  calls: Partial<Record<Source, number>>;
  automatic: number;
  lacks: Source[];
  allowance: { left: number; of: number };
};

export type Status = { settings: Settings; address?: string; hasKey: boolean; usage: Usage };
export type TestResult = { source: Source; problem?: Problem };
type Listed = { indicator: Indicator; headline: Headline };

export type Replies = {
  greet: FrameSetup;
  wake: void;
  'look-up': Answer;
  peek: (Verdict | null)[];
  report: void;
  relay: boolean;
  open: void;
  scan: Answer;
  status: Status;
  connect: void;
  'forget-key': void;
  'test-connection': TestResult[];
  'change-settings': void;
  'set-site': void;
  'cache-size': { answers: number; bytes: number };
  'clear-cache': void;
  recent: (Listed & { at: number })[];
  'page-finds': { total: number; rows: (Listed & { frameId: number })[] };
  'frame-sites': string[];
  reveal: boolean;
  'take-over': string | undefined;
};

export type Envelope<Value> = { value: Value } | { error: string };
