// Searches and reads the service's threat reports.
import { failed, type Unanswered } from '@/lib/intel/findings';
import {
  LIST_FILTERS,
  type ListFilter,
  type ReportPage,
  type Search,
  type ThreatReport,
} from '@/lib/intel/threat-reports';
import type { Send } from '@/lib/platform/gateway/gateway';
import type { Endpoint } from './endpoints';
import { exchange, type ApiCall } from './exchange';
import { readReport, readReportPage } from './replies/threat-reports';
import { notInOlderSearch, olderSearchCall, reportCall, searchCall } from './report-search';

/** `value` is missing if the service has nothing. */
type Fetched<Value> = { state: 'found'; value: Value | undefined } | Unanswered;

function ask<Value>(
  send: Send,
  endpoint: Endpoint,
  call: ApiCall,
  texts: string[],
  read: (body: unknown, raw: string) => Value | undefined,
): Promise<Fetched<Value>> {
  const what = JSON.stringify(call.body ?? call.parameters) ?? call.path;
  return send({ endpoint, what, texts }, async (connection, http): Promise<Fetched<Value>> => {
    const reply = await exchange(connection, http, call);
    if (reply.state === 'failed') return reply;
    if (reply.state === 'in-progress') return failed({ kind: 'server-fault' });
    if (reply.state === 'nothing') return { state: 'found', value: undefined };
    const value = read(reply.body, reply.raw);
    return value ? { state: 'found', value } : failed(reply.unreadable);
  });
}

/** The documentation never shows the v3 path, so a service that does not know it counts as one whose plan lacks it. */
const lacksV3 = (reply: Fetched<unknown>) =>
  reply.state === 'failed' &&
  (reply.problem.kind === 'not-in-plan' || (reply.problem.kind === 'not-the-service' && reply.problem.status === 404));

/** `unapplied` are the filters that the older search does not have. */
export async function searchThreatReports(
  search: Search,
  send: Send,
): Promise<{ state: 'found'; value: ReportPage & { unapplied: ListFilter[] } } | Unanswered> {
  const texts = [search.query ?? '', ...LIST_FILTERS.flatMap((filter) => search[filter] ?? [])];
  const newer = await ask(send, 'report-search', searchCall(search), texts, readReportPage);
  const reply = lacksV3(newer)
    ? await ask(send, 'report-search-v2', olderSearchCall(search), texts, readReportPage)
    : newer;
  if (reply.state !== 'found') return reply;
  return {
    state: 'found',
    value: { reports: [], ...reply.value, unapplied: reply === newer ? [] : notInOlderSearch(search) },
  };
}

export const fetchThreatReport = (id: string, send: Send): Promise<Fetched<ThreatReport>> =>
  ask(send, 'report', reportCall(id), [], readReport);
