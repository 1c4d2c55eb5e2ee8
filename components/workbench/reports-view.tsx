import { Failure } from '@/components/ui/failure';
import { Loading } from '@/components/ui/loading';
import { ReportDetail, SearchResults } from '@/components/report/threat-reports';
import { createDraft } from '@/lib/features/lists/editing';
import type { Search, ThreatReport } from '@/lib/intel/threat-reports';
import { routeToHash, type Route } from '@/lib/platform/messages/routes';
import { send } from '@/lib/platform/messages/send';
import { readInput } from '@/lib/features/lists/reading';
import { useAttempt, useCall } from '@/components/ui/use-reply';
import { SearchForm } from './search-form';

/** A cursor only leads forwards, so the way back is remembered: the page before each page that was reached here. */
const pagesBefore = new Map<string, string>();

/** The words that the user chose to search for anyway. They are not in the route, or a link could make that choice. */
const notHosts = new Set<string>();

type Props = { search: Search; page?: number; onGo: (route: Route) => void };

export function ReportsView({ search, page = 1, onGo }: Props) {
  const {
    value: outcome,
    error,
    again,
    reload,
  } = useCall((isAgain) => send({ type: 'search-reports', search, again: isAgain, notHosts: [...notHosts] }));
  function searchAnyway(words: string[]): void {
    for (const word of words) notHosts.add(word);
    reload();
  }
  const here = routeToHash({ view: 'reports', search, page });
  const cursor = outcome?.state === 'found' ? outcome.nextCursor : undefined;
  const next = cursor && routeToHash({ view: 'reports', search: { ...search, cursor }, page: page + 1 });
  const previous = pagesBefore.get(here);
  const pager = (
    <>
      {search.cursor && (
        <a href={previous ?? routeToHash({ view: 'reports', search: { ...search, cursor: undefined } })}>
          {previous ? 'Previous page' : 'First page'}
        </a>
      )}
      {next && (
        <a href={next} onClick={() => pagesBefore.set(next, here)}>
          Next page
        </a>
      )}
    </>
  );
  return (
    <>
      <SearchForm search={search} onSearch={(wanted) => onGo({ view: 'reports', search: wanted })} />
      <Failure error={error} />
      {outcome ? (
        <SearchResults
          {...{ outcome, page, pager }}
          typed={search.query}
          onRetry={again}
          onSearchAnyway={searchAnyway}
        />
      ) : (
        !error && <Loading />
      )}
    </>
  );
}

export function ReportView({ id, onGo }: { id: string } & Pick<Props, 'onGo'>) {
  const { value: outcome, error, again } = useCall((isAgain) => send({ type: 'threat-report', id, again: isAgain }));
  const listing = useAttempt();
  async function makeList({ title, indicators }: ThreatReport): Promise<void> {
    const { intake, error: unread } = await readInput({
      text: indicators.join('\n'),
      source: 'threat report',
      files: [],
    });
    if (!intake) throw new Error(unread);
    onGo({ view: 'bulk', id: await createDraft(title, intake) });
  }
  if (error) return <Failure error={error} />;
  if (!outcome) return <Loading />;
  return (
    <>
      <Failure error={listing.error} />
      <ReportDetail
        outcome={outcome}
        onRetry={again}
        onOpenAsList={(report) => listing.attempt(() => makeList(report))}
      />
    </>
  );
}
