// What the user has looked at, and what it was then. Nothing from a private window comes here.
import { formatIndicator, type Indicator } from '@/lib/finder';
import { keyOf, searchable, withoutCredentials } from '@/lib/intel/indicator';
import type { Headline, Look } from '@/lib/intel/findings';
import { isIndicator, isRecord } from '@/lib/intel/shapes';
import type { Replies } from '@/lib/platform/messages/replies';
import { knownHeadlines } from './known';
import { announce } from '@/lib/platform/messages/notices';
import { currentSetup } from '@/lib/platform/settings/setup';
import { diskShelf } from '@/lib/platform/storage/store';

const KEPT = 5000;
/** Trimming reads every entry, so it is done at the first new one after a start and then only now and then. */
const TRIM_EVERY = 200;

/** `was` is the last look at which the verdict was another. */
type Entry = Look & { indicator: Indicator; service: string; was?: Look };

const shelf = diskShelf<Entry>(
  'history',
  ({ indicator, headline, at }) => isIndicator(indicator) && isRecord(headline) && typeof at === 'number',
);
let added = 0;

const newestFirst = async () => (await shelf.values()).toSorted((a, b) => b.at - a.at);

/** An analysis under way is no verdict, so nothing has changed from it or to it. */
const differs = (a: Headline, b: Headline) =>
  Boolean(a.tone && b.tone) &&
  (a.state !== b.state || a.grade !== b.grade || (a.qualifier === 'exploited') !== (b.qualifier === 'exploited'));

async function store(entry: Entry, isNew: boolean): Promise<void> {
  await shelf.set(keyOf(entry.indicator), entry);
  announce('history');
  if (!isNew || added++ % TRIM_EVERY) return;
  await Promise.all((await newestFirst()).slice(KEPT).map(({ indicator }) => shelf.delete(keyOf(indicator))));
}

/** Notes a look, and gives the one before it if the verdict has changed since. */
export async function remember(looked: Indicator, headline: Headline, service: string): Promise<Look | undefined> {
  const indicator = withoutCredentials(looked);
  const stored = await shelf.get(keyOf(indicator));
  // Two services may disagree without anything having changed.
  const last = stored?.service === service ? stored : undefined;
  const was = last && differs(last.headline, headline) ? { headline: last.headline, at: last.at } : undefined;
  const kept = headline.tone || !last ? headline : last.headline;
  // The card does not wait for the disk, and a full one must not cost the user the answer.
  store({ indicator, service, headline: kept, at: Date.now(), was: was ?? last?.was }, !stored).catch(() => undefined);
  return was;
}

/** The newest entries whose value or verdict holds the text, each with what is known of it now. */
export async function searchHistory(text: string, most: number): Promise<Replies['history']> {
  const setup = await currentSetup();
  const entries = await newestFirst();
  const known = await knownHeadlines(
    entries.map(({ indicator }) => indicator),
    setup,
    false,
  );
  const wanted = searchable(text);
  const rows = entries
    .map(({ indicator, at, service, headline: then, was }, place) => {
      const now = service === setup.connection?.address ? known[place] : undefined;
      if (now && differs(then, now)) return { indicator, at, headline: now, was: { headline: then, at } };
      return { indicator, at, headline: now?.tone ? now : then, was };
    })
    .filter(({ indicator, headline, was }) =>
      `${formatIndicator(indicator)} ${headline.state} ${was ? 'changed' : ''}`.toLowerCase().includes(wanted),
    );
  return { total: rows.length, rows: rows.slice(0, most) };
}

export async function clearHistory(): Promise<void> {
  await shelf.clear();
  announce('history');
}
