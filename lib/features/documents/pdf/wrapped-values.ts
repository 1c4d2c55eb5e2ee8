// Joins the values that a PDF wraps over lines. The layout says where a line may have been broken inside a word, and the
// finder says whether the parts make one value. The rest of a value is moved up to its start.
import { findIndicators, type Found } from '@/lib/finder';
import { firstWord, isOneWord, joinLines, lastWord, letterWidth, type Line } from './lines';
import { joinHash } from './wrapped-hashes';

const MOST_LINES = 40;
const SCHEME = /^\W?(?:h[tx]{2}ps?|f[tx]p)\W{0,2}:/i;
/** Programs break a long word after or before these signs. No value ends in the first kind. */
const ENDS_OPEN = /(?:[-=&?_%[]|\[[.:]\]?|\/\/\]?)$/;
const ENDS_AT_SIGN = /[/.:]$/;
const STARTS_AT_SIGN = /^(?:[/?&=.%:_-]\w|\[[.:/]|\.?\])/;
const PLAIN_WORD = /^\p{L}+[.,;:]?$/u;
const STARTS_ANEW = /^(?:\p{Lu}\p{Ll}+[.,;:]?$|\()/u;
const BULLET = /^(?:[-•*]|\d{1,3}[.)]) /;

/** The value that reaches the end of a word, apart from closing punctuation. */
const valueIn = (word: string): Found | undefined =>
  findIndicators(word).find(({ end }) => /^[.,;:)\]>"'”]*$/.test(word.slice(end)));

/** Like `valueIn`, but a URL whose host is cut, such as `https://login.exam`, does not count. */
function completeValueIn(word: string): Found | undefined {
  const found = valueIn(word);
  if (found?.type !== 'url' || /[^:/\]]\/(?!\/)/.test(word.slice(found.start))) return found;
  const { hostname } = new URL(found.value);
  return valueIn(hostname.replaceAll('.', '[.]'))?.value === hostname ? found : undefined;
}

/** Whether `line`, where the word so far is `start`, may have been broken before `rest`. */
function mayBeBroken(line: Line, start: string, rest: string): boolean {
  if (
    !rest ||
    SCHEME.test(rest) ||
    STARTS_ANEW.test(rest) ||
    BULLET.test(line.next!.drawn) ||
    /[,;)]$|^\W?(?:e\.g|i\.e)\.$/.test(start)
  )
    return false;
  // No whole value ends or starts like this, so the layout does not matter.
  if (/(?:\[[.:]?|\/\/\]?)$/.test(start) || /^(?:\[\.\]|\.?\])\w/.test(rest)) return true;
  const whole = completeValueIn(start);
  if (!whole && (SCHEME.test(start) || start.endsWith('[.]'))) return true;

  const [room, letter] = [line.room(), letterWidth(line)];
  const isAlone = isOneWord(line) && isOneWord(line.next!);
  if (isAlone && line.isSameCell && (ENDS_OPEN.test(start) || (SCHEME.test(start) && /\w[/=?:]/.test(rest))))
    return true;
  if (room > letter * (rest.length + 2) * 1.2 && !(isAlone && line.isSameCell && room === Infinity)) return false;
  if (ENDS_OPEN.test(start) || STARTS_AT_SIGN.test(rest)) return true;
  // A word that is longer than its line is broken anywhere.
  if (isOneWord(line) && room < 2.5 * letter) return isAlone || !PLAIN_WORD.test(rest) || whole?.type !== 'url';
  if (!ENDS_AT_SIGN.test(start)) return false;
  // A sentence ends in a dot too.
  if (whole?.type === 'url') return isAlone || /\w[/=?_-]|\w\.[a-z]|\d/.test(rest);
  return isAlone ? line.isSameCell === true || !whole : !whole && /\w\.\w/.test(start);
}

/** `links` are the page's link annotations, which spell out the URLs that they cover. */
function joinValue(first: Line, links: string[]): void {
  const lines = [first];
  const words = [lastWord(first)];
  if (!/[.:/-]|^[a-z\d]{12}/.test(words[0]!)) return;
  const isInLink = (word: string) => {
    const value = links.length ? valueIn(word)?.value.replace(/\/$/, '') : undefined;
    return value !== undefined && links.some((link) => link.startsWith(value));
  };
  for (
    let line = first;
    line.next && lines.length < MOST_LINES && (line === first || isOneWord(line));
    line = line.next
  ) {
    const [start, rest] = [words.join(''), firstWord(line.next)];
    const isCovered = rest !== '' && SCHEME.test(start) && isInLink(start + rest);
    if (!isCovered && (links.includes(valueIn(start)?.value ?? '') || !mayBeBroken(line, start, rest))) break;
    lines.push(line.next);
    words.push(rest);
  }

  // Two whole values are not one, unless the first plainly goes on.
  const startsValue = (at: number) =>
    words
      .slice(at)
      .some(
        (_, more) => completeValueIn(words.slice(at, at + more + 1).join(''))?.start === 0 && isLastOfValue(at + more),
      );
  const isLastOfValue = (at: number) => at === words.length - 1 || words[at + 1]!.length > 3;
  const second = words.findIndex((_, at) => {
    const start = words.slice(0, at).join('');
    const whole = at > 0 && !ENDS_OPEN.test(start) && !start.endsWith('/') ? completeValueIn(start) : undefined;
    return whole !== undefined && !(whole.type === 'domain' && start.endsWith('.')) && startsValue(at);
  });
  for (let count = second < 0 ? words.length : second; count > 1; count--) {
    const whole = completeValueIn(words.slice(0, count).join(''));
    if (whole && whole.start < words[0]!.length) return joinLines(lines.slice(0, count));
  }
}

export function joinWrappedValues(page: Line[], links: string[]): void {
  for (const line of page) joinHash(line, page);
  for (const line of page) if (line.next) joinValue(line, links);
}
