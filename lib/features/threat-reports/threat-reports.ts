// Searches and reads the service's threat reports. Replies are kept for a few minutes, in memory only.
import { withSafeLinks } from '@/lib/intel/report';
import { guard } from '@/lib/intel/guard';
import type { Endpoint } from '@/lib/intel/findings';
import { guardSearch } from '@/lib/intel/search-guard';
import { resultOf } from '@/lib/platform/gateway/sent';
import { faultIn, isReportId, LIST_FILTERS } from '@/lib/intel/threat-reports';
import type { ReportOutcome, Search, SearchOutcome } from '@/lib/intel/threat-reports';
import { exchange, type Call, type Exchanged } from '@/lib/sources/threatbook/exchange';
import { readReport, readReportPage } from '@/lib/sources/threatbook/replies/threat-reports';
import { notInOlderSearch, olderSearchCall, reportCall, searchCall } from '@/lib/sources/threatbook/report-search';
import type { Settings } from '@/lib/platform/settings/schema';
import { enqueue } from '@/lib/platform/gateway/queue';
import { logResult, logSent } from '@/lib/platform/gateway/log';
import { currentSetup, setupForSending } from '@/lib/platform/settings/setup';
import { memoryShelf, privateShelf } from '@/lib/platform/storage/store';
import { readUsage, recordCall } from '@/lib/platform/gateway/usage';

const KEPT_MS = 10 * 60_000;
/** In characters. The browser gives all that the worker keeps in memory 10 MB. */
const MOST_KEPT = 1_500_000;

type Settled = Exclude<Exchanged, { state: 'in-progress' }>;
type Kept = { id: string; at: number; size: number; reply: Settled };
type Asker = { isPrivate: boolean; again?: boolean; notHosts?: string[] };

const shelves = [memoryShelf<Kept[]>('reports'), privateShelf<Kept[]>('reports')] as const;
const shelf = ({ isPrivate }: Asker) => shelves[isPrivate ? 1 : 0];

const isFresh = ({ at }: Kept) => Math.abs(Date.now() - at) < KEPT_MS;

function keep(entry: Kept, asker: Asker): Promise<void> {
  return shelf(asker).update('all', (all = []) => {
    let room = MOST_KEPT;
    return [entry, ...all.filter((each) => each.id !== entry.id && isFresh(each))].filter(
      ({ size }) => (room -= size) >= 0,
    );
  });
}

export const forgetReports = (): Promise<unknown> => Promise.all(shelves.map((each) => each.clear()));

/** `isUsable` keeps a reply that cannot be read out of the cache. */
async function ask(
  endpoint: Endpoint,
  call: Call,
  isUsable: (body: unknown) => unknown,
  asker: Asker,
): Promise<Settled> {
  const { connection } = await currentSetup();
  if (!connection?.key) return { state: 'not-checked', problem: { kind: 'no-key' } };
  const { address, key, id: connectionId } = connection;
  const id = `${connectionId} ${JSON.stringify(call)}`;
  const kept = asker.again
    ? undefined
    : (await shelf(asker).get('all'))?.find((each) => each.id === id && isFresh(each));
  if (kept) return kept.reply;
  if (!asker.again && (await readUsage(connectionId)).lacks.includes(endpoint))
    return { state: 'not-checked', problem: { kind: 'not-in-plan' } };

  return enqueue(id, true, async (): Promise<Settled> => {
    const what = JSON.stringify(call.body ?? call.parameters) ?? call.path;
    const logKey = await logSent({ cause: 'search', to: address, endpoint, what }, asker.isPrivate);
    const reply = await exchange({ address, key }, call);
    const problem = reply.state === 'not-checked' ? reply.problem : undefined;
    await logResult(logKey, resultOf(problem));
    if ((await currentSetup()).connection?.id !== connectionId)
      return { state: 'not-checked', problem: { kind: 'connection-changed' } };
    await recordCall({ connectionId, isPrivate: asker.isPrivate }, endpoint, problem);
    if (reply.state === 'in-progress') return { state: 'not-checked', problem: { kind: 'server-fault' } };
    if (reply.state === 'answered' && !isUsable(reply.body)) return { state: 'not-checked', problem: reply.unreadable };
    const size = id.length + (reply.state === 'answered' ? 2 * reply.raw.length : 0);
    if (reply.state !== 'not-checked' && size < MOST_KEPT) await keep({ id, at: Date.now(), size, reply }, asker);
    return reply;
  });
}

/** Every text of a search passes the guard, since any field may have had a host pasted into it. */
function guarded(
  search: Search,
  settings: Settings,
  notHosts: string[] = [],
): Search | Extract<SearchOutcome, { state: 'withheld' | 'unsure' }> {
  const checked = [search.query ?? '', ...LIST_FILTERS.flatMap((filter) => search[filter] ?? [])].map((text) =>
    guardSearch(text, settings),
  );
  const refusal = checked.find((each) => 'rule' in each);
  if (refusal) return { state: 'withheld', ...refusal };
  const words = checked
    .flatMap((each) => ('unsure' in each ? each.unsure : []))
    .filter((word) => !notHosts.includes(word));
  if (words.length) return { state: 'unsure', words: [...new Set(words)] };
  const lists = LIST_FILTERS.map((filter) => [filter, search[filter]?.map((text) => guardSearch(text, settings).text)]);
  return { ...search, ...Object.fromEntries(lists), query: checked[0]?.text };
}

/** The documentation never shows the v3 path, so a service that does not know it counts as one whose plan lacks it. */
const lacksV3 = (reply: Settled) =>
  reply.state === 'not-checked' &&
  (reply.problem.kind === 'not-in-plan' || (reply.problem.kind === 'not-the-service' && reply.problem.status === 404));

export async function searchReports(typed: Search, asker: Asker): Promise<SearchOutcome> {
  const fault = faultIn(typed);
  if (fault) throw new Error(fault);
  const { settings, connection } = await setupForSending();
  const search = guarded(typed, settings, asker.notHosts);
  if ('state' in search) return search;

  const newer = await ask('report-search', searchCall(search), readReportPage, asker);
  const reply = lacksV3(newer) ? await ask('report-search-v2', olderSearchCall(search), readReportPage, asker) : newer;
  if (reply.state === 'not-checked') return reply;
  const page = (reply.state === 'answered' && readReportPage(reply.body)) || { reports: [] };
  const unapplied = reply === newer ? [] : notInOlderSearch(search);
  return { state: 'found', ...page, query: search.query, unapplied, service: new URL(connection?.address ?? '').host };
}

export async function threatReport(id: string, asker: Asker): Promise<ReportOutcome> {
  if (!isReportId(id)) return { state: 'missing' };
  const { settings, connection } = await setupForSending();
  const reply = await ask('report', reportCall(id), (body) => readReport(body, ''), asker);
  if (reply.state === 'not-checked') return reply;
  const report = reply.state === 'answered' && readReport(reply.body, reply.raw);
  if (!report) return { state: 'missing' };
  const sections = withSafeLinks(report.sections, (href) => !guard({ type: 'url', value: href }, settings));
  return { state: 'found', report: { ...report, sections }, service: new URL(connection?.address ?? '').host };
}
