// Patterns for the text around a name that shows whether the name is a host or code.
import { matchesAt } from './characters';
import type { Name } from './name-evidence';

const HOST_KEY =
  '(?:domains?|host(?:name)?s?|fqdns?|(?:server|domain|host|query|question|dns|common)[_. -]?name|' +
  '(?<![a-z])(?:q|rr|c)name|(?<![a-z])(?:sni|cn|dns|c2s?|c&c|cnc|helo|ehlo|query|urls?|site|server|referr?er))';

// Matches `domain=shop.pl`, `"host": "shop.pl"`, `Host: shop.pl` and `<domain>shop.pl`. An `=` with spaces and no quote
// after it is code. In STIX and MISP, the word `value` comes between the key and the name.
const AFTER_KEY = new RegExp(
  `(?<=${HOST_KEY}(?:(?::|",\\s{0,24}")value)?(?:\\\\?["']|\\*\\*)?` +
    `(?:[=>]|\\s?:(?:\\*\\*)?[ \\t]{0,24}|\\s?=[=~]?\\s?(?=\\\\?["'[]))\\[?(?:\\\\?["'\`])?)`,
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

/** Whether the name is the value of a key that holds hosts. */
export const followsHostKey = (text: string, { written, start }: Name): boolean =>
  matchesAt(AFTER_KEY, text, start) && !OWN_OBJECT.test(written);

/** Whether the sentence, command or DNS record around the name treats it as a host. */
export const isDescribedAsHost = (text: string, { start, end }: Name): boolean =>
  matchesAt(HOST_PHRASE_BEFORE, text, start) || matchesAt(HOST_PHRASE_AFTER, text, end);
