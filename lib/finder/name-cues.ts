// Patterns for the text around a name that shows whether the name is a host or code.
import { matchesAt } from './characters';
import type { Name } from './name-evidence';

const HOST_KEY =
  '(?:domains?|host(?:name)?s?|fqdns?|(?:server|domain|host|query|question|dns|common)[_. -]?name|' +
  '(?<![a-z])(?:q|rr|c)name|(?<![a-z])(?:sni|cn|dns|c2s?|c&c|cnc|helo|ehlo|query|urls?|site|server|referr?er))';

/**
 * A pattern for a key and what stands between it and its value: `domain=`, `"host": "`, `Host: ` and `<domain>`. An `=`
 * with spaces and no quote after it is code. In STIX and MISP, the word `value` comes between the key and the name.
 */
export const afterKey = (key: string): string =>
  `${key}(?:(?::|",\\s{0,24}")value)?(?:\\\\?["']|\\*\\*)?` +
  `(?:[=>]|&gt;|\\s?:(?:\\*\\*)?[ \\t]{0,24}|\\s?=[=~]?\\s?(?=\\\\?["'[]))\\[?(?:\\\\?["'\`])?`;

const AFTER_KEY = new RegExp(`(?<=${afterKey(HOST_KEY)})`, 'iy');
// These keys also hold file names.
const AFTER_INDICATOR_KEY = new RegExp(
  `(?<=${afterKey('(?:indicator|(?<![a-z])ioc|observable)s?(?:[_.]?value)?')})`,
  'iy',
);

const TYPE_CELL = '"?(?:domain(?:[_ -](?:name|suffix))?|hostname|fqdn)"?';
const CELL_BREAK = ' {0,24}[\\t,;|] {0,24}';
const DECLARED_AS_HOST = new RegExp(
  [
    // A row with a cell that names the type.
    `(?<=(?:^|[\\n\\t,;|]|- ) {0,24}${TYPE_CELL}${CELL_BREAK}["\`]?)`,
    `(?<=(?:^|[\\n\\t,;|]) {0,24}"?)[\\w.-]{1,253}"?${CELL_BREAK}${TYPE_CELL} {0,24}(?:[\\r\\n\\t,;|]|$)`,
    // Block lists: Adblock, a hosts file, dnsmasq, Unbound and BIND.
    '(?<=\\|\\|)[\\w.-]{1,253}(?:[$^]|/\\S{0,200}\\^)',
    '(?<=(?:^|\\n)(?:0\\.0\\.0\\.0|127\\.0\\.0\\.1)[ \\t]{1,24}|(?:address|server|local)=/|\\bzone:? ")',
    // OpenIOC.
    '(?<=(?:/(?:Host(?:Name)?|RecordName)|Network/DNS)"[^<]{0,80}<Content[^>]{0,60}>)',
  ].join('|'),
  'iy',
);

const HEADING = new RegExp(`${HOST_KEY}$`, 'i');

/** Whether a column with this heading holds hosts. */
export const isHostKey = (heading: string): boolean => /^[\w.]+(?: \w+)?$/.test(heading) && HEADING.test(heading);

const HOST_PHRASE_BEFORE = new RegExp(
  '(?<=(?:' +
    // A noun, or a heading over a list.
    `(?:domains?|hostnames?|fqdns?|\\b(?:c2s?|c&c|website|site|host))(?: names?| servers?)?(?: is| was| are| at| for)?[:*]{0,3}|` +
    // A setting.
    '(?:domain|host|server|name|c2) =|' +
    // A verb whose object is always a host.
    '\\b(?:(?:connect|beacon|resolv|redirect|exfiltrat|call|talk)\\w{0,5}(?: out| back| home)?|traffic|requests?) to|' +
    '\\b(?:(?:quer(?:y|ies)|lookups?) (?:for|of)|hosted (?:on|at)|(?:download|serv|fetch|retriev)ed from|communicat\\w{1,4} with|resolv(?:e[sd]?|ing))|' +
    '\\b(?:queried|contact(?:s|ed)|visit(?:s|ed)?|sinkholed?|registered)|' +
    // A command, or a DNS record.
    '\\b(?:(?:ns)?lookup|nc|telnet|ssh|dig|ping|whois|traceroute|curl|wget|cname|query\\[\\w{1,5}\\]|A{1,4}\\?)' +
    ')[\\s*•-]{1,8}["\'`(]?)',
  'iy',
);

const HOST_PHRASE_AFTER =
  /\.?["'`]?[\s,]{1,8}(?:resolv(?:e[sd]|ing) to|(?:wa|i)s registered|has address|Address(?:es)?:|(?:\d{1,6}\s{1,8})?(?:IN\s|C_INTERNET)|(?:A|AAAA|CNAME|NXDOMAIN)(?:[\t,]|\s\d))/y;

// These match an operator, a keyword, a call or the start of a chain before the name, or an operator after it. Prose
// and logs also use `-`, `>` and `*` between spaces, so those count only next to another operand.
const AFTER_CODE =
  /(?<=(?: [=!<>+-]?==?| [?<]|\w \*|&&|\|\||\?\?|\) =>|\{\{|\b(?:return|import|elif)|\w\.(?!com|net|org)[a-z]{1,20} [-+>]) !?|\w\((?:[^()\n"']{0,60}, )?|[$=]\{|[)\]?]\.|[[({ ]\.\.\.)/y;
const BEFORE_CODE =
  / ?(?:[-+!<>]?=(?!>)|&&)| (?:\|\||[?+<]|import|[->] (?:\d{1,4}[;)]|\w{1,20}\.\w{1,20}[;)]))(?![^ \n])|\?\./y;

export const isOperand = (text: string, { start, end }: Name): boolean =>
  matchesAt(AFTER_CODE, text, start) || matchesAt(BEFORE_CODE, text, end);

// A program's own objects are never hosts, whatever they are assigned to.
const OWN_OBJECT = /^(?:this|self|cls|args|opts|options|config|cfg|req|request|window|location|url|props|params)\./;

/** Whether a key, a type or the syntax of a block list says that the name is a host. */
export function isDeclaredHost(text: string, { written, kind, start }: Name): boolean {
  if (matchesAt(DECLARED_AS_HOST, text, start)) return true;
  const followsKey =
    matchesAt(AFTER_KEY, text, start) || (kind !== 'file' && matchesAt(AFTER_INDICATOR_KEY, text, start));
  return followsKey && !OWN_OBJECT.test(written);
}

/** Whether the sentence, command or DNS record around the name treats it as a host. */
export const isDescribedAsHost = (text: string, { start, end }: Name): boolean =>
  matchesAt(HOST_PHRASE_BEFORE, text, start) || matchesAt(HOST_PHRASE_AFTER, text, end);
