// Patterns for text that declares a dotted name to be something other than a host: a user, a file or a field.
import { BACKSLASH, SLASH, codeAt, matchesAt } from './characters';
import { afterKey } from './name-cues';
import type { Name } from './name-evidence';
import { isObject } from './name-shape';

const USER_KEY =
  '(?:user(?:[_. -]?(?:name|id|login))?|(?<![a-z])(?:usr|uid|logname|acct)|(?:account|login|logon|display)[_. -]?(?:name|id))';
// These can also hold a host, as in `login: portal.example.de`.
const PERSON_KEY =
  '(?<![a-z])(?:login|account|owner|author|actor|principal|assignee|analyst|caller|employee|member|operator|identity|' +
  '(?:creat|updat|modifi|report|request|open|clos|approv)ed[_. -]?by|assigned[_. -]?to)';
const FILE_KEY =
  '(?:file(?:[_. -]?name)?s?|(?<![a-z])fname|attachments?(?:[_. -]?name)?|(?:process|script)[_. -]?name)';

const AFTER_FILE_OR_USER_KEY = new RegExp(
  `(?<=${afterKey(`(?:${USER_KEY}|${FILE_KEY})`)}|Item/(?:FileName|Username)"[^<]{0,80}<Content[^>]{0,60}>)`,
  'iy',
);
const AFTER_PERSON_CUE = new RegExp(
  `(?<=${afterKey(PERSON_KEY)}(?:[\\w-]{1,15}\\\\)?|${afterKey(USER_KEY)}[\\w.-]{1,63}\\\\{1,2}[bnrt]?|` +
    '(?:\\buser(?:name)?|\\baccount|(?:password|publickey|/pam|login|logon) for|(?:logged|signed)[ -](?:in|on) as|' +
    '(?<![\\w.])su(?: -)?|\\bsudo(?:\\[\\d{1,7}\\])?: {0,8}|\\bassigned to|--user) ["\'`[(<]?|/(?:home|Users)/|(?<![\\w@\\]])[~@])',
  'iy',
);
// `CORP\jun.li`. In `CORP\tom.ng` the scan takes `\t` for a tab, so only capitals show that `CORP` is no ordinary word.
const AFTER_WINDOWS_DOMAIN =
  /(?<=(?<![\w\\/:.-])(?:[A-Za-z][\w.-]{1,62}\\{1,2}|(?:[A-Z][A-Z\d-]{1,14}|corp)\\[bnrt]))/y;
// OpenVPN's `user/192.0.2.1:80`, the user of a web server's log line, and of sshd's `user from 192.0.2.1`.
const BEFORE_USER_CUE = /\/[\d.]{7,15}:\d| \[\d\d\/[A-Z][a-z]{2}\/\d{4}:| (?:logged|signed) (?:in|on|out|off)\b/y;
const IN_APP_BUNDLE =
  /(?<=\.app)(?:\/(?:Contents|Wrapper|Frameworks|PlugIns|Info\.plist)\b|(?<=\/Applications\/[^\n:"]{1,120}))/y;

const HEADING = new RegExp(`^[\\w. -]{0,24}(?:${USER_KEY}|${PERSON_KEY}|${FILE_KEY})s?$`, 'i');

const KEY_END = /(\/[\w./-]{0,200})?\\?" ?:/y;
const SCALAR = '\\s{0,8}(?:"[^"\\n]{0,200}"|[\\w.+-]{1,30})\\s{0,8},\\s{0,80}';
// A key beside this one that is no host or address shows that the object is a record, and not a map from hosts to values.
const FIELD_NAME = '"(?![^"\\n]{1,200}\\.(?:[a-z]{2}|com|net|org|xyz|top|info|biz|\\d{1,3})")[^"\\n]{1,200}" ?:';
const BESIDE_FIELD = new RegExp(`(?<=${FIELD_NAME}${SCALAR}")|[^"]{1,260}" ?:${SCALAR}${FIELD_NAME}`, 'y');

/** Whether a column with this heading holds users or files. */
export const isUserOrFileKey = (heading: string): boolean => HEADING.test(heading);

/** Whether the name is the value of a key that holds users or files. */
export const followsUserOrFileKey = (text: string, { start }: Name): boolean =>
  matchesAt(AFTER_FILE_OR_USER_KEY, text, start);

/** Whether the text around a name such as `jun.li` shows that it is a person. */
export function isUser(text: string, { written, kind, start, end }: Name): boolean {
  if (kind === 'classic' || written.indexOf('.') !== written.lastIndexOf('.')) return false;
  const mayFollowDomain = codeAt(text, start - 1) === BACKSLASH || codeAt(text, start - 2) === BACKSLASH;
  if (mayFollowDomain && matchesAt(AFTER_WINDOWS_DOMAIN, text, start)) return true;
  if (matchesAt(BEFORE_USER_CUE, text, end)) return true;
  const hasPath = codeAt(text, end) === SLASH && codeAt(text, start - 1) !== SLASH;
  return !hasPath && matchesAt(AFTER_PERSON_CUE, text, start);
}

export const isAppBundle = (text: string, { end }: Name): boolean => matchesAt(IN_APP_BUNDLE, text, end);

/** Whether the name is a key in JSON that names a field. Some objects have hosts as their keys. */
export function isFieldKey(text: string, { written, lowerCase, kind, start, end }: Name): boolean {
  if (codeAt(text, start - 1) !== 0x22) return false;
  KEY_END.lastIndex = end;
  const match = KEY_END.exec(text);
  if (!match) return false;
  // Kubernetes and AWS put a name before the field: `example.io/arch`.
  if (match[1]) return !/\.\w+$/.test(match[1]);
  if (kind === 'classic') return false;
  return (
    written !== lowerCase ||
    written.includes('_') ||
    isObject(written.split('.')[0]!) ||
    matchesAt(BESIDE_FIELD, text, start)
  );
}
