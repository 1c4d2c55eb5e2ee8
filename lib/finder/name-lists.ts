// Confirms uncertain names from the rest of the text. For example, a name is a host if it is listed among hosts:
// `a.example.com, shop.pl`.
import { matchEnd } from './characters';
import type { Found } from './indicator';
import { confirmByColumns } from './name-columns';
import { addPort } from './port';

/** The names that are hosts only if the rest of the text confirms it. The key is the name's start offset. */
export type UncertainNames = Map<number, 'possible' | 'unlikely' | 'user'>;

// The text between two list items: punctuation, a bullet or number, a line break, or "and".
const BETWEEN_ITEMS = /(?::\d{1,5})?[\s,;|"'`*•()[\]-]{1,24}(?:(?:and|or|\d{1,4}[.)])\s[\s"'`*]{0,4})?/y;
// This many hosts before a name are enough to confirm it, so a long list is not read further back.
const ENOUGH_HOSTS = 8;

const areListed = (text: string, first: Found, second: Found): boolean =>
  matchEnd(BETWEEN_ITEMS, text, first.end) === second.start;

function confirmInList(text: string, list: Found[], uncertain: UncertainNames): void {
  const certain = list.filter(({ start }) => !uncertain.has(start));
  // The domain of a sender's address is no evidence about an attachment name that follows it.
  const hosts = certain.filter(({ type, start }) => type !== 'url' && text[start - 1] !== '@');
  // One host in a long list of files does not make the files hosts.
  if (hosts.length * 3 < list.length - certain.length) return;
  const isDomainList = hosts.filter(({ type }) => type === 'domain').length >= 2;
  for (const { start } of list) if (isDomainList || uncertain.get(start) === 'possible') uncertain.delete(start);
}

function confirmByLists(text: string, finds: Found[], indexes: number[], uncertain: UncertainNames): void {
  let to = 0;
  for (const at of indexes) {
    if (at < to) continue;
    let from = at;
    while (from > Math.max(0, at - ENOUGH_HOSTS) && areListed(text, finds[from - 1]!, finds[from]!)) from--;
    // The list is read until enough hosts have followed its last uncertain name.
    let last = at;
    for (
      to = at + 1;
      to < finds.length && to - last <= ENOUGH_HOSTS && areListed(text, finds[to - 1]!, finds[to]!);
      to++
    ) {
      if (uncertain.has(finds[to]!.start)) last = to;
    }
    if (to - from > 1) confirmInList(text, finds.slice(from, to), uncertain);
  }
}

/** A name that is a host in one part of the text is also a host everywhere else in it. */
function confirmByRepeats(finds: Found[], uncertain: UncertainNames): void {
  const hosts = new Set<string>();
  for (const { type, value, start } of finds) if (type === 'domain' && !uncertain.has(start)) hosts.add(value);
  if (hosts.size)
    for (const { value, start } of finds) if (uncertain.has(start) && hosts.has(value)) uncertain.delete(start);
}

/** Removes the uncertain names that nothing else in the text confirms. */
export function resolveUncertainNames(text: string, finds: Found[], uncertain: UncertainNames): Found[] {
  const indexes: number[] = [];
  for (let at = 0; at < finds.length; at++) if (uncertain.has(finds[at]!.start)) indexes.push(at);
  confirmByColumns(text, finds, indexes, uncertain);
  confirmByLists(text, finds, indexes, uncertain);
  if (uncertain.size) confirmByRepeats(finds, uncertain);
  for (const at of indexes) finds[at] = addPort(text, finds[at]!);
  return uncertain.size ? finds.filter(({ start }) => !uncertain.has(start)) : finds;
}
