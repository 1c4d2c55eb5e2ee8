// A doubtful name is a host if it is listed among hosts: `a.example.com, shop.pl`.
import { matchEnd } from './characters';
import type { Found } from './indicator';
import { settleColumns } from './name-columns';
import { addPort } from './port';

/** The names that only the rest of the text can vouch for, by where they start. */
export type Doubts = Map<number, 'possible' | 'unlikely'>;

// What stands between two items: punctuation, a bullet or number, a line break, or "and".
const BETWEEN_ITEMS = /(?::\d{1,5})?[\s,;|"'`*•()[\]-]{1,24}(?:(?:and|or|\d{1,4}[.)])\s[\s"'`*]{0,4})?/y;
// So many hosts before a name settle it, and a long list need not be followed further back.
const ENOUGH_HOSTS = 8;

const areListed = (text: string, first: Found, second: Found): boolean =>
  matchEnd(BETWEEN_ITEMS, text, first.end) === second.start;

function settleList(text: string, list: Found[], doubts: Doubts): void {
  const sure = list.filter(({ start }) => !doubts.has(start));
  // A sender's domain says nothing of the attachment named after it.
  const hosts = sure.filter(({ type, start }) => type !== 'url' && text[start - 1] !== '@');
  // One host does not make hosts of a long list of files.
  if (hosts.length * 3 < list.length - sure.length) return;
  const isOfDomains = hosts.filter(({ type }) => type === 'domain').length >= 2;
  for (const { start } of list) if (isOfDomains || doubts.get(start) === 'possible') doubts.delete(start);
}

function settleLists(text: string, finds: Found[], places: number[], doubts: Doubts): void {
  let to = 0;
  for (const at of places) {
    if (at < to) continue;
    let from = at;
    while (from > Math.max(0, at - ENOUGH_HOSTS) && areListed(text, finds[from - 1]!, finds[from]!)) from--;
    // The list is followed until enough hosts have come after its last doubtful name.
    let last = at;
    for (
      to = at + 1;
      to < finds.length && to - last <= ENOUGH_HOSTS && areListed(text, finds[to - 1]!, finds[to]!);
      to++
    ) {
      if (doubts.has(finds[to]!.start)) last = to;
    }
    if (to - from > 1) settleList(text, finds.slice(from, to), doubts);
  }
}

/** A name that is a host in one place is the same host in the next. */
function settleRepeats(finds: Found[], doubts: Doubts): void {
  const hosts = new Set<string>();
  for (const { type, value, start } of finds) if (type === 'domain' && !doubts.has(start)) hosts.add(value);
  if (hosts.size) for (const { value, start } of finds) if (doubts.has(start) && hosts.has(value)) doubts.delete(start);
}

/** Drops the doubtful names that nothing else in the text vouches for. */
export function settleDoubts(text: string, finds: Found[], doubts: Doubts): Found[] {
  const places: number[] = [];
  for (let at = 0; at < finds.length; at++) if (doubts.has(finds[at]!.start)) places.push(at);
  settleColumns(text, finds, places, doubts);
  settleLists(text, finds, places, doubts);
  if (doubts.size) settleRepeats(finds, doubts);
  for (const at of places) finds[at] = addPort(text, finds[at]!);
  return doubts.size ? finds.filter(({ start }) => !doubts.has(start)) : finds;
}
