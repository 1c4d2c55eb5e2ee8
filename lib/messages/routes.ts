// The addresses of the extension's own pages. Users bookmark them, so they never change.
import { formatIndicator, readIndicators } from '@/lib/finder';
import { distinct, withoutCredentials } from '@/lib/intel/indicator';

const LONGEST_QUOTE = 80;

export type Route =
  | { view: 'lookup'; text: string }
  /** A value handed over from a private window. Only a ticket stands in the address, and so in the history. */
  | { view: 'private'; ticket: string }
  | { view: 'ignore'; text: string };

export function hashOf(route: Route): string {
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

export function routeOf(hash: string): Route {
  const [, view, part = ''] = /^#\/(\w+)\/(.*)$/s.exec(hash) ?? [];
  if (view === 'private') return { view, ticket: part };
  if (view === 'ignore' || view === 'lookup') return { view, text: decoded(part) };
  return { view: 'lookup', text: '' };
}

/** The route ends up in the browser's history, so it holds the indicators and not the text around them. */
export function routeText(text: string): string {
  const indicators = distinct(readIndicators(text).map(withoutCredentials));
  return indicators.map(formatIndicator).join(', ') || text.slice(0, LONGEST_QUOTE);
}
