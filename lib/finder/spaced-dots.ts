// Decides whether a defanged dot with spaces beside it is inside a host. "Put [.] in its place" is prose, and a tool that
// defangs every dot also defangs the one at the end of a sentence.
import { lazyWordSet, tldKindAt } from './tlds';

const isSmallWord = lazyWordSet(
  'a am an and are as at be by do for from in into is it like me my no of on or put so the to under us use using with',
);
const DOT = String.raw`(?:\.|[[({<](?:\.|dot)[\])}>])`;
const BEFORE = new RegExp(`(?<=((?:[\\w-]{1,63} ?${DOT} ?){0,4})([\\w-]{1,63}))`, 'iy');
const AFTER = new RegExp(`([\\w-]{1,63})( ?(?!\\. )${DOT} ?[\\w-])?`, 'iy');
const OCTET = /^\d{1,3}$/;

const kindOf = (label: string) => tldKindAt(label, 0, label.length);

/** `start` and `end` enclose the dot and its spaces. `isBalanced` means that there is a space on both sides. */
export function isInsideHost(text: string, start: number, end: number, isBalanced: boolean): boolean {
  BEFORE.lastIndex = start;
  AFTER.lastIndex = end;
  const [, earlier, left] = BEFORE.exec(text) ?? [];
  const [, right, more] = AFTER.exec(text) ?? [];
  if (!left || !right || (!earlier && isSmallWord(left.toLowerCase()))) return false;
  if (OCTET.test(left) && OCTET.test(right)) return (earlier!.match(/\d+/g)?.length ?? 0) < 3;
  // A capital starts a sentence.
  if (/^[A-Z][a-z]/.test(right) && !isBalanced) return false;
  const mayBeComplete = Boolean(earlier) && (kindOf(left) !== undefined || /^\d+\D+\d+\D+\d+\D+$/.test(earlier!));
  if (more) return isBalanced || !mayBeComplete;
  const kind = kindOf(right);
  if (!kind) return false;
  if (kind !== 'field' && !isSmallWord(right.toLowerCase())) return true;
  // The suffix is also an everyday word. `co` is rarely the end of a host that has a dot after it.
  return left === 'co' || (earlier ? isBalanced || !mayBeComplete : !isBalanced || left.includes('-'));
}
