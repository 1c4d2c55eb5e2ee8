// A search is free text, and may hold what a lookup would never send.
import { findIndicators, readIndicators } from '@/lib/finder';
import { guard, type Own } from './guard';
import { hostOf } from './indicator';
import type { GuardRule } from './model';

/** A dotted word outside the public suffixes is taken for an internal host, unless it ends as a file's name does. */
const FILE_NAME =
  /\.(?:exe|dll|sys|scr|msi|bat|cmd|ps1|vb[se]|jse?|wsf|hta|lnk|jar|apk|elf|bin|dat|iso|img|rar|7z|gz|tar|pdf|rtf|txt|csv|log|tmp|ini|xml|json|html?|php|aspx?|ashx|jsp|(?:doc|xls|ppt)[xm]?|eml|msg|png|jpe?g|svg|chm|dmg|pkg)$/i;

/** Nor is a detection's name, such as `Trojan.Emotet`: nobody capitalises a host's last label, save the usual ones. */
const DETECTION_NAME = /\.(?!(?:Local|Corp|Internal|Intranet|Lan|Home|Private)$)[A-Z][a-z]\w*$/;

const AT = /(?:@|\[at\]|\(at\)|\[@\])$/i;

/** The text with each URL cut down to its host, and each e-mail address to its domain. */
export function searchText(text: string): string {
  let [result, from] = ['', 0];
  for (const found of findIndicators(text)) {
    const before = text.slice(from, found.start);
    result += (AT.test(before) ? before.replace(/\S+$/, '') : before) + (hostOf(found) ?? found).value;
    from = found.end;
  }
  return (result + text.slice(from)).replace(/\s+/g, ' ').trim();
}

function wordRule(word: string, own: Own): GuardRule | undefined {
  const isOwn = own.ownDomains.some((domain) =>
    `.${word.toLowerCase().replace(/\[\.\]/g, '.')}.`.includes(`.${domain}.`),
  );
  if (isOwn) return 'own-domain';
  const rule = readIndicators(word)
    .map((indicator) => guard(indicator, own))
    .find(Boolean);
  return rule === 'internal-name' && (FILE_NAME.test(word) || DETECTION_NAME.test(word)) ? undefined : rule;
}

/** What may be sent of a search's text, or the word and the rule that keep it here. */
export function guardSearch(typed: string, own: Own): { text: string } | { text: string; rule: GuardRule } {
  for (const found of findIndicators(typed)) {
    const rule = guard(found, own);
    if (rule) return { text: typed.slice(found.start, found.end), rule };
  }
  const text = searchText(typed);
  for (const word of text.split(/[\s,;:"'<>=@\\/|*]+/).map((each) => each.replace(/^[(.]+|[).:!?]+$/g, ''))) {
    const rule = wordRule(word, own);
    if (rule) return { text: word, rule };
  }
  return { text };
}
