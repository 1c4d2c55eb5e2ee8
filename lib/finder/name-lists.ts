// A doubtful name is a host if it is listed among hosts: `a.example.com, shop.pl`.
import { matchEnd } from './characters';
import type { Found } from './indicator';
import { settleColumns } from './name-columns';
import { addPort } from './port';

export type Doubts = Map<Found, 'possible' | 'unlikely'>;

// What stands between two items: punctuation, a bullet or number, a line break, or "and".
const BETWEEN_ITEMS = /(?::\d{1,5})?[\s,;|"'`*•()[\]-]{1,24}(?:(?:and|or|\d{1,4}[.)])\s[\s"'`*]{0,4})?/y;

const isListedAfter = (text: string, previous: Found, found: Found): boolean =>
  matchEnd(BETWEEN_ITEMS, text, previous.end) === found.start;

function settleList(text: string, list: Found[], doubts: Doubts, kept: Found[]): void {
  let domains = 0;
  let addresses = 0;
  let doubtful = 0;
  for (const item of list) {
    if (doubts.has(item)) doubtful++;
    // A sender's domain says nothing of the attachment named after it.
    else if (item.type === 'domain') domains += Number(text[item.start - 1] !== '@');
    else if (item.type !== 'url') addresses++;
  }
  // One host does not make hosts of a long list of files.
  const isOfHosts = (domains + addresses) * 3 >= doubtful;
  for (const item of list) {
    const doubt = doubts.get(item);
    if (!doubt) kept.push(item);
    else if (isOfHosts && (doubt === 'possible' || domains >= 2)) kept.push(addPort(text, item));
  }
}

/** Drops the doubtful names that nothing else in the text vouches for. */
export function settleDoubts(text: string, finds: Found[], doubts: Doubts): Found[] {
  // A name that is a host in one place is the same host in the next.
  const hosts = new Set(
    finds.filter((found) => found.type === 'domain' && !doubts.has(found)).map(({ value }) => value),
  );
  if (hosts.size) for (const name of doubts.keys()) if (hosts.has(name.value)) doubts.delete(name);
  if (doubts.size && text.includes('\n')) settleColumns(text, finds, doubts);

  const kept: Found[] = [];
  for (let at = 0; at < finds.length;) {
    if (!doubts.has(finds[at]!)) {
      kept.push(finds[at++]!);
      continue;
    }
    let from = at;
    let to = at + 1;
    while (from > 0 && isListedAfter(text, finds[from - 1]!, finds[from]!)) from--;
    while (to < finds.length && isListedAfter(text, finds[to - 1]!, finds[to]!)) to++;
    kept.length -= at - from;
    settleList(text, finds.slice(from, to), doubts, kept);
    at = to;
  }
  return kept;
}
