// A search is free text, and may hold what a lookup would never send.
import { findIndicators, readIndicators } from '@/lib/finder';
import type { Own } from './addresses';
import { guard } from './guard';
import { hostOf } from './indicator';
import type { GuardRule } from './findings';
import { unescaped } from './url-secrets';

/** A dotted word outside the public suffixes is taken for an internal host, unless it ends as a file's name does. */
const FILE_NAME =
  /\.(?:exe|dll|sys|scr|msi|bat|cmd|ps1|vb[se]|jse?|wsf|hta|lnk|jar|apk|elf|bin|dat|iso|img|rar|7z|gz|tar|pdf|rtf|txt|csv|log|tmp|ini|xml|json|html?|php|aspx?|ashx|jsp|(?:doc|xls|ppt)[xm]?|eml|msg|png|jpe?g|svg|chm|dmg|pkg)$/i;

/** Nor is a detection's name, such as `Trojan.Emotet`: nobody capitalises a host's last label. */
const DETECTION_NAME = /\.[A-Z][a-z]\w*$/;
const INTERNAL_LABEL = /\.(?:local|localdomain|corp|internal|intranet|lan|intra|home|private|localhost|arpa)(?:\.|$)/i;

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
  if (own.ownDomains.some((domain) => `.${word.toLowerCase()}.`.includes(`.${domain}.`))) return 'own-domain';
  // The start of an address, as in `10.1.2.*`, gives a network away too.
  const whole = word.replace(/^\d+\.\d+(?:\.\d+)?(?=(?:\.[*x])+$).*/i, (start) =>
    [...start.split('.').filter((part) => /\d/.test(part)), 0, 0].slice(0, 4).join('.'),
  );
  const rule = readIndicators(whole.replace(/^[*.]+|[*.]+$/g, ''))
    .map((indicator) => guard(indicator, own))
    .find(Boolean);
  const isOtherName = FILE_NAME.test(word) || DETECTION_NAME.test(word);
  return rule === 'internal-name' && isOtherName && !INTERNAL_LABEL.test(word) ? undefined : rule;
}

const wordsOf = (text: string) =>
  unescaped(text)
    .replace(/[[({](?:\.|dot)[\])}]|\\\./gi, '.')
    .match(/[\p{L}\p{N}_.*-]+/gu) ?? [];

/** `unsure` are the words that look like internal hosts but may be names of malware or files, such as `win.qakbot`. */
type Guarded = { text: string; unsure: string[] } | { text: string; rule: GuardRule };

/** What may be sent of a search's text, or the word and the rule that keep it here. */
export function guardSearch(typed: string, own: Own): Guarded {
  for (const found of findIndicators(typed)) {
    const rule = guard(found, own);
    if (rule) return { text: typed.slice(found.start, found.end), rule };
  }
  const text = searchText(typed);
  const unsure: string[] = [];
  for (const word of wordsOf(text).map((each) => each.replace(/^\.+|\.+$/g, ''))) {
    const rule = wordRule(word, own);
    if (rule === 'internal-name' && !INTERNAL_LABEL.test(word)) unsure.push(word);
    else if (rule) return { text: word, rule };
  }
  return { text, unsure };
}
