// What the user has looked at, and what it was then. Nothing from a private window comes here.
import { formatIndicator, type Indicator } from '@/lib/finder';
import { assessmentOf, listingOf, questionId, type Finding, type Headline, type Look } from '@/lib/intel/findings';
import { headline } from '@/lib/intel/headline';
import { keyOf, searchable, withoutCredentials } from '@/lib/intel/indicator';
import { announce } from '@/lib/platform/messages/notices';
import { currentSetup } from '@/lib/platform/settings/setup';
import { questionsOf, type AnalysisEnd } from './analysis';
import { isSameEvidence, withEvidence } from './evidence';
import { historyStore, recentStore, type HistoryEntry } from './history-records';
import { resolve, resolveOne, type Resolved } from './resolve';

const KEPT = 5000;
/** Trimming reads every entry, so it waits until there are this many too many. */
const SLACK = 200;
const RECENT_KEPT = 10;

export type HistoryRow = Look & { indicator: Indicator; was?: Look };

const newestFirst = async () => (await historyStore.values()).toSorted((a, b) => b.at - a.at);

/** A history from before there was a record of the newest has to be read whole. */
const recentKeys = async () =>
  (await recentStore.get('all'))?.keys ??
  (await newestFirst()).slice(0, RECENT_KEPT).map(({ indicator }) => keyOf(indicator));

/** An analysis under way is no verdict, so nothing has changed from it or to it. */
const differs = (a: Headline, b: Headline) =>
  Boolean(a.tone && b.tone) &&
  (a.state !== b.state || a.grade !== b.grade || (a.qualifier === 'exploited') !== (b.qualifier === 'exploited'));

/**
 * Gives the last look if the verdict has changed since. It has not if the user only asked something more, such as a scan
 * of the whole URL, or if another service answers now.
 */
function changeSince(entry: HistoryEntry, findings: readonly Finding[], service: string): Look | undefined {
  const comparable = findings.filter((finding) => listingOf(finding) || entry.answered.includes(questionId(finding)));
  const hasChanged = [findings, comparable].every((each) => differs(entry.headline, headline(each, Date.now())));
  return hasChanged && entry.service === service ? { headline: entry.headline, at: entry.at } : undefined;
}

const serviceInUse = async () => (await currentSetup()).connection?.address ?? '';

async function store(entry: HistoryEntry, isNew: boolean): Promise<void> {
  const key = keyOf(entry.indicator);
  await historyStore.set(key, entry);
  const known = await recentKeys();
  // Everything may have been erased meanwhile.
  if (!known.length) return;
  await recentStore.update('all', ({ keys } = { keys: known }) => ({
    keys: [...new Set([key, ...keys])].slice(0, RECENT_KEPT),
  }));
  announce('history');
  if (!isNew || (await historyStore.count()) <= KEPT + SLACK) return;
  await Promise.all((await newestFirst()).slice(KEPT).map(({ indicator }) => historyStore.delete(keyOf(indicator))));
}

/** Notes a look, and gives the one before it if the verdict has changed since. */
export async function remember(looked: Resolved): Promise<Look | undefined> {
  const indicator = withoutCredentials(looked.indicator);
  const [last, service] = await Promise.all([historyStore.get(keyOf(indicator)), serviceInUse()]);
  const merged = withEvidence(last?.evidence, looked.evidence);
  // The history may know more than the cache does, and forgetting something is no change.
  const { findings, evidence } =
    merged.length > looked.evidence.length ? await resolveOne(indicator, { evidence: [merged] }) : looked;
  const now = headline(findings, Date.now());
  const isSameService = last?.service === service;
  const seen =
    now.tone || !isSameService ? { headline: now, answered: findings.filter(assessmentOf).map(questionId) } : last;
  const was = last && changeSince(last, findings, service);
  const entry = { indicator, service, evidence, at: Date.now(), headline: seen.headline, answered: seen.answered };
  // The card does not wait for the disk, and a full one must not cost the user the answer.
  store({ ...entry, was: was ?? (isSameService ? last.was : undefined) }, !last).catch(() => undefined);
  return was;
}

/** Notes a change that a watch has found, as if the user had looked. */
export async function noteChange({ indicator, findings, evidence }: Resolved, was: Look): Promise<void> {
  const [last, service] = await Promise.all([historyStore.get(keyOf(indicator)), serviceInUse()]);
  const seen = {
    at: Date.now(),
    headline: headline(findings, Date.now()),
    answered: findings.filter(assessmentOf).map(questionId),
  };
  await store({ ...seen, indicator, service, evidence: withEvidence(last?.evidence, evidence), was }, !last);
}

/** Gives each entry's findings, and stores any newer answers with it, so that they outlast the cache. */
async function resolveEntries(entries: readonly HistoryEntry[]): Promise<Resolved[]> {
  const results = await resolve(
    entries.map(({ indicator }) => indicator),
    { evidence: entries.map(({ evidence }) => evidence), anyAddress: true },
  );
  await Promise.all(
    results.map(async ({ indicator, evidence }, at) => {
      const read = entries[at];
      if (isSameEvidence(evidence, read?.evidence)) return;
      // An entry that was looked at or deleted meanwhile stays as it is.
      await historyStore.change(keyOf(indicator), (entry) => (entry.at === read?.at ? { ...entry, evidence } : entry));
    }),
  ).catch(() => undefined);
  return results;
}

export const updateHistory = async (): Promise<void> => void (await resolveEntries(await historyStore.values()));

export async function noteAnalysisInHistory(end: AnalysisEnd): Promise<void> {
  const { evidence, isPrivate } = end;
  if (!evidence || isPrivate) return;
  const entries = await Promise.all(questionsOf(end).map(({ subject }) => historyStore.get(keyOf(subject))));
  await resolveEntries(entries.filter((entry) => entry !== undefined));
}

async function rowsOf(entries: readonly HistoryEntry[]): Promise<HistoryRow[]> {
  const [results, service] = await Promise.all([resolveEntries(entries), serviceInUse()]);
  return entries.map((entry, at) => {
    const findings = results[at]?.findings ?? [];
    return {
      indicator: entry.indicator,
      at: entry.at,
      headline: headline(findings, Date.now()),
      was: changeSince(entry, findings, service) ?? entry.was,
    };
  });
}

export async function recentLookups(most: number): Promise<HistoryRow[]> {
  const entries = await Promise.all((await recentKeys()).slice(0, most).map((key) => historyStore.get(key)));
  return rowsOf(entries.filter((entry) => entry !== undefined));
}

/** The newest entries whose value or verdict holds the text, each with what is known of it now. */
export async function searchHistory(text: string, most: number): Promise<{ total: number; rows: HistoryRow[] }> {
  const [all, wanted] = [await newestFirst(), searchable(text)];
  const rows = (await rowsOf(wanted ? all : all.slice(0, most))).filter((row) =>
    `${formatIndicator(row.indicator)} ${row.headline.state} ${row.was ? 'changed' : ''}`
      .toLowerCase()
      .includes(wanted),
  );
  return { total: wanted ? rows.length : all.length, rows: rows.slice(0, most) };
}

export async function clearHistory(): Promise<void> {
  await Promise.all([historyStore.clear(), recentStore.clear()]);
  announce('history');
}
