// How the history is stored.
import { z } from 'zod';
import { noReport, questionId, type Evidence, type Headline } from '@/lib/intel/findings';
import { hostOf } from '@/lib/intel/indicator';
import { evidenceListSchema, indicatorSchema, verdictSchema } from '@/lib/intel/schemas';
import { defineStore, isRecord } from '@/lib/platform/storage/store';
import { FEEDS_SOURCE, originOf } from '@/lib/sources/feeds/names';
import { FORMAT_1_SERVICE } from '@/lib/sources/format-1';

const headlineSchema = z.custom<Headline>((value) => isRecord(value) && typeof value.state === 'string');
export const lookSchema = z.object({ headline: headlineSchema, at: z.number() });

const entrySchema = lookSchema.extend({
  indicator: indicatorSchema,
  /** The main service's address at the last look. */
  service: z.string(),
  /** The ids of the questions that had an answer at the last look. */
  answered: z.array(z.string()),
  evidence: evidenceListSchema,
  /** The last look at which the verdict was another. */
  was: lookSchema.optional(),
});
export type HistoryEntry = z.output<typeof entrySchema>;

const oldEntry = entrySchema.omit({ answered: true, evidence: true });

/** Format version 1 kept only a headline. This is the least evidence that gives it again, with no date, so it is never current. */
function evidenceBehind({ indicator, service, headline }: z.output<typeof oldEntry>): Evidence[] {
  const { state, grade, ofHost, ofParent } = headline;
  const qualifier = String(headline.qualifier);
  const verdict = verdictSchema.safeParse(state).data;
  if (!verdict && state !== 'rated') return [];
  const assessment = {
    ...noReport(0),
    hasNoReport: false,
    verdict: verdict ?? 'unknown',
    direction: qualifier === 'inbound only' ? { inbound: verdict } : undefined,
    facts: verdict ? {} : { vulnerability: { grade, isExploited: qualifier === 'exploited' } },
  };
  const host = hostOf(indicator) ?? indicator;
  if (ofParent || qualifier === 'in a feed') {
    const relation = ofParent ? 'parent' : ofHost ? 'host' : 'exact';
    const listed = { ...assessment, facts: { listing: { origin: originOf('ioc') } } };
    return [
      {
        source: FEEDS_SOURCE,
        topic: 'reputation',
        subject: relation === 'exact' ? indicator : host,
        relation,
        assessment: listed,
      },
    ];
  }
  const isScan = indicator.type === 'url' && !ofHost && state !== 'unknown';
  const question = isScan
    ? ({ topic: 'url-scan', subject: indicator } as const)
    : ({ topic: 'reputation', subject: host } as const);
  return [{ ...question, source: FORMAT_1_SERVICE, relation: 'exact', address: service, assessment }];
}

function fromFormat1(stored: unknown): HistoryEntry {
  const { value } = z.object({ value: oldEntry }).parse(stored);
  const evidence = evidenceBehind(value);
  return { ...value, evidence, answered: evidence.map(questionId) };
}

export const historyStore = defineStore('history', entrySchema, [fromFormat1]);

/** The keys of the newest entries, in one record, so that the popup need not read them all. */
export const recentStore = defineStore('recent', z.object({ keys: z.array(z.string()) }));
