// What a source of verdicts has to provide. A source is one folder, and one line in `registry.ts`.
import type { z } from 'zod';
import type { Indicator } from '@/lib/finder';
import type { Assessment, Evidence, Finding, Label, Question, Unanswered } from '@/lib/intel/findings';
import type { Problem } from '@/lib/intel/problem';
import type { ReplyReport } from '@/lib/intel/report';
import type { Send, Service } from '@/lib/platform/gateway/gateway';
import type { Usage } from '@/lib/platform/gateway/usage';
import type { Setup } from '@/lib/platform/settings/setup';
import type { sourceOptionsSchema } from '@/lib/platform/settings/sources';

type Common = {
  /** It is stored with each answer, so it never changes. */
  id: string;
  name: string;
  /** Whether its Benign is strong enough to turn a value green. */
  canSayBenign: boolean;
  /** One of its labels in plain words. Labels are stored as the source wrote them. */
  plainLabel?(label: string): string;
};

/** `hasNoReport` in a local answer means that an entry was withdrawn. A value that was never listed gets no answer. */
export type LocalAnswer = Pick<Question, 'subject' | 'relation' | 'variant'> & {
  assessment: Assessment;
  currentUntil?: number;
};

/** Answers from data on this machine. It costs nothing, and may be asked about internal values too. */
export type LocalSource = Common & {
  kind: 'local';
  /** Lists, files and the history keep no copy of its answers, so what is deleted here is gone everywhere. */
  leavesNoEvidence?: boolean;
  /** Gives the answers for each indicator. Unless they are wanted `inFull`, they need hold only what a headline uses. */
  match(indicators: readonly Indicator[], setup: Setup, inFull: boolean): Promise<LocalAnswer[][]>;
};

export type Reply =
  /** `also` names further questions that the same reply answers, such as those about a file's other hashes. */
  | { state: 'assessed'; assessment: Assessment; raw?: string; also?: Question[] }
  | { state: 'in-progress' }
  | Unanswered;

export type SourceOptions = z.output<typeof sourceOptionsSchema>;

/** What the options page needs to offer a further source. `kit/further-source.ts` builds such a source. */
export type Offer = {
  /** Its usual address. A team's server has none. */
  address?: string;
  keyPage?: string;
  /** Sources of one maker take the same key. */
  maker?: string;
  /** One sentence each: what it is told, and what its free tier and its terms allow. */
  told: string;
  terms: string;
  /** The value that a key is tested with. */
  example: Indicator;
  /** Its text is the team's own, and the user may declare it the team's own server. */
  isTeams?: boolean;
  thresholds: Record<string, { label: string; value: number }>;
  options(setup: Setup): SourceOptions;
};

/** Answers over the network, through the gateway. The cache, the guard, the log and the retries are not its job. */
export type RemoteSource = Common &
  Service & {
    kind: 'remote';
    /** Everything that it could be asked about an indicator. A `sandbox-run` question stands for a run in any sandbox. */
    questions(indicator: Indicator, setup: Setup): Omit<Question, 'source'>[];
    offer?: Offer;
    /** Applies the user's present thresholds to an answer, just before it is shown. */
    judged?(assessment: Assessment, subject: Indicator, setup: Setup): Assessment;
    /** Fallbacks between endpoints stay in here. */
    ask(question: Question, send: Send): Promise<Reply>;
    /** Reads the raw reply behind an answer for the full report. */
    report?(answer: Evidence, raw: string): ReplyReport;
    /** Gives the problem if the key's plan is known to have no endpoint for the question. */
    unserved?(question: Question, usage: Usage): Problem | undefined;
    /** Whether the present key may get a better answer than this one, which is then no longer current. */
    isSuperseded?(answer: Evidence, usage: Usage): boolean;
    /** What is left of a small free allowance, if the key depends on one. */
    allowance?(usage: Usage): { left: number; of: number } | undefined;
    /** Sentences for a card that shows these findings. */
    remarks?(findings: readonly Finding[], usage: Usage): string[];
    meaningOf?(label: Label): string;
  };

export type Source = LocalSource | RemoteSource;
