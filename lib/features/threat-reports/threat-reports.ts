// Searches and reads the service's threat reports. Results are kept for a few minutes, in memory only.
import { failed, type Failed, type Unanswered } from '@/lib/intel/findings';
import { guard } from '@/lib/intel/guard';
import { withSafeLinks } from '@/lib/intel/report';
import { guardSearch } from '@/lib/intel/search-guard';
import {
  faultIn,
  isReportId,
  LIST_FILTERS,
  type ListFilter,
  type ReportOutcome,
  type ReportPage,
  type ThreatReport,
  type Search,
  type SearchOutcome,
} from '@/lib/intel/threat-reports';
import { sectionsWithMeanings } from '@/lib/lookup/label-meanings';
import { gateway, type Send } from '@/lib/platform/gateway/gateway';
import { sharing } from '@/lib/platform/gateway/queue';
import type { Settings } from '@/lib/platform/settings/schema';
import { currentSetup, setupForSending } from '@/lib/platform/settings/setup';
import { privateStore, sessionStore } from '@/lib/platform/storage/session';
import { fetchThreatReport, mainService, searchThreatReports } from '@/lib/sources/main-service';

const KEPT_MS = 10 * 60_000;
/** In characters. The browser gives all that the worker keeps in memory 10 MB. */
const MOST_KEPT = 1_500_000;

type Asker = { isPrivate: boolean; again?: boolean };
type Found<Value> = { state: 'found'; value: Value };

const isFresh = ({ at }: { at: number }) => Math.abs(Date.now() - at) < KEPT_MS;

/** Gives a function that answers equal requests from memory, and lets those that are under way share one call. */
function remembering<Value>(name: string) {
  type Kept = { id: string; at: number; size: number; value: Value };
  const stores = { normal: sessionStore<Kept[]>(name), private: privateStore<Kept[]>(name) };
  const share = sharing<Found<Value> | Unanswered>();

  async function ask(
    request: unknown,
    { isPrivate, again }: Asker,
    call: (send: Send) => Promise<Found<Value> | Unanswered>,
  ) {
    const connectionId = (await currentSetup()).connection?.id;
    const [id, store] = [`${connectionId} ${JSON.stringify(request)}`, stores[isPrivate ? 'private' : 'normal']];
    const kept = again ? undefined : (await store.get('all'))?.find((each) => each.id === id && isFresh(each));
    if (kept) return { state: 'found', value: kept.value } as const;
    return share(`${isPrivate} ${id}`, async () => {
      const result = await call(gateway(mainService, { cause: 'search', isPrivate, again, connectionId }));
      if (result.state !== 'found') return result;
      const entry = { id, at: Date.now(), size: JSON.stringify([id, result]).length, value: result.value };
      let room = MOST_KEPT;
      if (entry.size < MOST_KEPT)
        await store.update('all', (all = []) =>
          [entry, ...all.filter((each) => each.id !== id && isFresh(each))].filter(({ size }) => (room -= size) >= 0),
        );
      return result;
    });
  }
  return { ask, forget: () => Promise.all([stores.normal.clear(), stores.private.clear()]) };
}

const searches = remembering<ReportPage & { unapplied: ListFilter[] }>('report-searches');
const reports = remembering<ThreatReport | undefined>('reports');

export const forgetReports = (): Promise<unknown> => Promise.all([searches.forget(), reports.forget()]);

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

const asFailure = (result: Unanswered): Failed => (result.state === 'failed' ? result : failed({ kind: 'cancelled' }));

const serviceHost = async () => new URL((await currentSetup()).connection?.address ?? 'about:').host;

/** `notHosts` are words that only look like internal hosts, and that the user chose to search for anyway. */
export async function searchReports(typed: Search, asker: Asker & { notHosts?: string[] }): Promise<SearchOutcome> {
  const fault = faultIn(typed);
  if (fault) throw new Error(fault);
  const search = guarded(typed, (await setupForSending()).settings, asker.notHosts);
  if ('state' in search) return search;
  const result = await searches.ask(search, asker, (send) => searchThreatReports(search, send));
  if (result.state === 'found')
    return { state: 'found', ...result.value, query: search.query, service: await serviceHost() };
  // If the user's own domains have changed meanwhile, this names the word that is now internal.
  const again = guarded(typed, (await currentSetup()).settings, asker.notHosts);
  return 'state' in again ? again : asFailure(result);
}

export async function threatReport(id: string, asker: Asker): Promise<ReportOutcome> {
  if (!isReportId(id)) return { state: 'missing' };
  const result = await reports.ask(id, asker, (send) => fetchThreatReport(id, send));
  if (result.state !== 'found') return asFailure(result);
  if (!result.value) return { state: 'missing' };
  const { settings } = await currentSetup();
  const sections = withSafeLinks(result.value.sections, (href) => !guard({ type: 'url', value: href }, settings));
  return {
    state: 'found',
    report: { ...result.value, sections: sectionsWithMeanings(mainService.id, sections) },
    service: await serviceHost(),
  };
}
