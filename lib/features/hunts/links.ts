// Links that open a hunt in the user's own SIEM.
import type { Line } from '@/lib/features/lists/line';
import type { Indicator } from '@/lib/finder';
import { languageOf, type OwnPivot } from '@/lib/platform/settings/pivot-templates';
import type { Settings } from '@/lib/platform/settings/schema';
import { huntOf } from './index';

/** Most servers refuse a longer request. What follows a `#` is not sent to the server. */
const LONGEST_REQUEST = 8000;
const LONGEST_ADDRESS = 200_000;

const encoded = (text: string) => encodeURIComponent(text.toWellFormed()).replaceAll("'", '%27');

/** Throws if the query is too long for a link. */
export function huntLink({ name, template }: OwnPivot, query: string): string {
  // Kibana and OpenSearch keep the query in single quotes, in which `!` escapes.
  const { href } = new URL(
    template.replace(/'\{query\}'|\{query\}/g, (place) =>
      place.startsWith("'") ? `'${encoded(query.trim().replace(/[!']/g, '!$&'))}'` : encoded(query.trim()),
    ),
  );
  if (href.length > LONGEST_ADDRESS || href.split('#')[0]!.length > LONGEST_REQUEST)
    throw new Error(`This query is too long for a link to ${name}. Copy it instead.`);
  return href;
}

/** The hunt for one value over the last 30 days, with the user's own field names. */
export function queryFor(indicator: Indicator, link: OwnPivot, { huntFields }: Pick<Settings, 'huntFields'>): string {
  const line: Line = {
    indicator,
    headline: { state: 'not-checked' },
    verdict: '',
    reason: '',
    labels: [],
    count: 1,
    sources: [],
  };
  const language = languageOf(link);
  const options = { range: { days: 30 }, keep: { internal: true, benign: true }, name: 'One value', now: Date.now() };
  return huntOf([line], { ...options, language, fields: huntFields[language] })[0]!;
}
