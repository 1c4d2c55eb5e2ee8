// The addresses of the extension's own pages. Users bookmark them, so they never change.
import { formatIndicator, type Indicator } from '@/lib/finder';
import { untruncatedIndicators } from '@/lib/intel/truncated';
import { findEncoded, indicatorsIn } from '@/lib/intel/encoded';
import { hostOf, withoutCredentials } from '@/lib/intel/indicator';
import { FLAG_FILTERS, LIST_FILTERS, TEXT_FILTERS, type Search } from '@/lib/intel/threat-reports';

const LONGEST_QUOTE = 80;

export type Route =
  | { view: 'lookup'; text: string }
  | { view: 'hunt'; text: string }
  /** With `text`, the form is ready to clear that value. */
  | { view: 'team'; text: string }
  /** A value handed over from a private window. Only a ticket stands in the address, and so in the history. */
  | { view: 'private'; ticket: string }
  /** `page` only numbers the results; the cursor chooses them. */
  | { view: 'reports'; search: Search; page?: number }
  | { view: 'report'; id: string }
  /** Explains that the shortcut cannot read the selection in a PDF or in one of the browser's own pages. */
  | { view: 'unreadable' }
  | { view: 'history' }
  | { view: 'files' }
  | { view: 'feeds' }
  /** `refusal` is why a page or a selection could not be made into a list. */
  | { view: 'bulk'; id?: string; refusal?: string }
  | { view: 'ignore'; text: string };

function parametersOf(search: Search, page: number): URLSearchParams {
  const names = ['query', ...LIST_FILTERS, ...FLAG_FILTERS, 'from', 'to', 'cursor'] as const;
  const pairs = names.flatMap((name) =>
    [search[name] ?? []]
      .flat()
      .filter(Boolean)
      .map((value) => [name, String(value)]),
  );
  return new URLSearchParams(page > 1 ? [...pairs, ['page', String(page)]] : pairs);
}

function searchIn(parameters: URLSearchParams): Search {
  const search: Search = {};
  const given = (name: string) =>
    parameters
      .getAll(name)
      .map((value) => value.trim())
      .filter(Boolean);
  for (const name of LIST_FILTERS) if (given(name).length) search[name] = given(name);
  for (const name of FLAG_FILTERS) if (parameters.get(name) === 'true') search[name] = true;
  for (const name of TEXT_FILTERS) if (given(name).length) search[name] = given(name)[0];
  return search;
}

export function routeToHash(route: Route): string {
  if (route.view === 'history' || route.view === 'files' || route.view === 'feeds' || route.view === 'unreadable')
    return `#/${route.view}`;
  if (route.view === 'reports') return `#/reports?${parametersOf(route.search, route.page ?? 1)}`.replace(/\?$/, '');
  if (route.view === 'bulk') return `#/bulk${route.id ? `/${route.id}` : route.refusal ? `?${route.refusal}` : ''}`;
  if (route.view === 'team' && !route.text) return '#/team';
  if (route.view === 'report') return `#/reports/${encodeURIComponent(route.id)}`;
  const part = route.view === 'private' ? route.ticket : route.text;
  return `#/${route.view}/${encodeURIComponent(part.toWellFormed())}`;
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    // Typed by hand, with a bare percent sign.
    return part;
  }
}

export function hashToRoute(hash: string): Route {
  const [, view, joiner, part = ''] = /^#\/(\w+)([/?]?)(.*)$/s.exec(hash) ?? [];
  if (view === 'history' || view === 'files' || view === 'feeds' || view === 'unreadable') return { view };
  if (view === 'reports' && joiner === '/' && part) return { view: 'report', id: decoded(part) };
  if (view === 'reports') {
    const parameters = new URLSearchParams(part);
    return {
      view,
      search: searchIn(parameters),
      page: Math.max(1, Number.parseInt(parameters.get('page') ?? '', 10) || 1),
    };
  }
  if (view === 'bulk') return joiner === '?' ? { view, refusal: part } : { view, id: part || undefined };
  if (view === 'private') return { view, ticket: part };
  if (view === 'ignore' || view === 'lookup' || view === 'hunt' || view === 'team')
    return { view, text: decoded(part) };
  return { view: 'lookup', text: '' };
}

/** The route ends up in the browser's history, so it holds the indicators and not the text around them. */
export function routeText(text: string): string {
  const encoded = findEncoded(text);
  const indicators = (encoded.length ? indicatorsIn(text, encoded) : untruncatedIndicators(text)).map(
    withoutCredentials,
  );
  return indicators.map(formatIndicator).join(', ') || text.slice(0, LONGEST_QUOTE);
}

/** The search for the threat reports that mention an indicator. Of a URL it holds only the host. */
export const reportsAbout = (indicator: Indicator): Route => ({
  view: 'reports',
  search: { query: (hostOf(indicator) ?? indicator).value },
});
