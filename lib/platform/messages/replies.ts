import type { Actor } from '@/lib/sources/feeds/contents';
import type { FeedStatus } from '@/lib/sources/feeds/state';
import type { Indicator } from '@/lib/finder';
import type { Dossier } from '@/lib/intel/report';
import type { Feed } from '@/lib/platform/settings/feeds';
import type { FileRecord } from '@/lib/features/files/file';
import type { Answer, Endpoint, Headline, Look, Verdict } from '@/lib/intel/findings';
import type { Problem } from '@/lib/intel/problem';
import type { Sent } from '@/lib/platform/gateway/sent';
import type { ReportOutcome, SearchOutcome } from '@/lib/intel/threat-reports';
import type { Policy } from '@/lib/platform/settings/policy';
import type { Level, Settings } from '@/lib/platform/settings/schema';
import type { Route } from './routes';

/** All that a frame is told of the settings. */
export type FrameSetup = Pick<Settings, 'hoverKey' | 'hoverDelayMs' | 'unmarked' | 'autoCheck'> & {
  level: Level;
  ignoredFingerprints: string[];
};

export type Usage = {
  calls: Partial<Record<Endpoint, number>>;
  automatic: number;
  lacks: Endpoint[];
  allowance: { left: number; of: number };
};

/** `settings` are those that hold, with the policy applied. `own` are the user's, without it. */
export type Status = {
  policy: Policy;
  settings: Settings;
  own: Settings;
  /** Changes whenever the address or the key does. */
  connectionId?: string;
  address?: string;
  hasKey: boolean;
  hasFeedToken: boolean;
  usage: Usage;
};
/** `isWithheld` says that the endpoint was not tried, because every example value is the user's own. */
export type TestResult = { source: Endpoint; problem?: Problem; isWithheld?: boolean };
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
  'check-key': TestResult;
  'change-settings': void;
  'set-site': void;
  'cache-size': { answers: number; bytes: number };
  'clear-cache': void;
  history: { total: number; rows: (Listed & { at: number; was?: Look })[] };
  'clear-history': void;
  files: FileRecord[];
  'add-file': string;
  'upload-file': void;
  'command-file': void;
  'upload-ended': void;
  dossier: Dossier;
  'raw-reply': string | undefined;
  'search-reports': SearchOutcome;
  'threat-report': ReportOutcome;
  'page-finds': { total: number; rows: (Listed & { frameId: number })[] };
  'frame-sites': string[];
  reveal: boolean;
  'add-to-list': void;
  'take-page': void;
  'survey-list': void;
  'check-list': void;
  'command-list': void;
  feeds: (FeedStatus & { feed: Feed })[];
  'command-feed': void;
  'set-feed-token': void;
  actors: { total: number; actors: Actor[] };
  'export-settings': string;
  'sent-log': Sent[];
  erase: void;
  'take-over': Route | undefined;
};

export type Envelope<Value> = { value: Value } | { error: string };
