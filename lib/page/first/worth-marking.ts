// A quick look at a small document, which tells whether it may hold anything to mark. In doubt the answer is yes.
import { anyShadowRootOf } from '../text/flat-tree';

/** A document with more nodes than this is not looked through. */
const MOST_NODES = 1000;
const NOT_SHOWN = new Set(['head', 'script', 'style', 'noscript']);
const BLOCKS = /^(?:p|div|li|h[1-6]|br|td|th)$/;

/** Every value that the finder knows has one of these, also when it is defanged, wrapped, encoded or cut short. */
const SIGNS = [
  /[.。．｡][^\s"”)]|\s[.。]|[[({<\\]\s*(?:[.:@,/]|d[o0]t|at\b)|[^\s\d]\.[)"”]\S/,
  /dot\b|cve|…|\w\(0\)|%2e|&#|=2e/,
  /:\S*:|:\//,
  /[\w+/=]{16}|(?:[\da-f]{2}[\s:-]?){16}|[\u00ad\u200b-\u200f\u2060\ufeff\uff01-\uff5e]/,
];
const ANY_SIGN = new RegExp(SIGNS.map(({ source }) => source).join('|'), 'i');
/** A time of day or a decimal number has dots and colons too. */
const NUMBERS = /(?<=^|[\s($€£+-])\d{1,4}(?:(?::\d\d){2}|\.\d{1,4})(?![\d.:])/g;

export const mayHoldValue = (text: string): boolean => ANY_SIGN.test(text.replace(NUMBERS, '0'));

/** A link to the frame's own site matters only if it can wrap another. */
const leadsElsewhere = (element: Element) =>
  element instanceof HTMLAnchorElement &&
  /^(?:https?|ftp|mailto):/.test(element.href) &&
  (element.origin !== origin || element.search !== '');

export function isWorthMarking(): boolean {
  // An application may be about to draw a long table. If the marks' styles came after that, all of it would be restyled.
  if (window === top && document.scripts.length > 0) return true;
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, (node) =>
    node instanceof Element && NOT_SHOWN.has(node.localName) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT,
  );
  let text = '';
  for (let count = 0, node = walker.nextNode(); node; count++, node = walker.nextNode()) {
    if (count > MOST_NODES) return true;
    if (!(node instanceof Element)) text += node.nodeValue;
    // A custom element may get its shadow root later, and nothing tells of that.
    else if (node.localName.includes('-') || anyShadowRootOf(node) || leadsElsewhere(node)) return true;
    else if (BLOCKS.test(node.localName)) text += '\n';
  }
  return mayHoldValue(text);
}
