// Writes a hunt in Microsoft's KQL, for the tables of Defender and Sentinel. Each product has only some of the tables
// and columns.
import {
  headingOf,
  formatList,
  quoted,
  suffixPatterns,
  valueCount,
  type Group,
  type Hunt,
  type Language,
} from './language';
import { spellingsOf } from './patterns';

/** `has_any` ignores the values after this many. */
const MAX_VALUES = 10_000;
/** Our own limit, which keeps a part small enough to paste into an editor. */
const MAX_QUERY_LENGTH = 1_000_000;
/** Defender calls the time `Timestamp`, and Sentinel `TimeGenerated`. */
const TIMES = ['Timestamp', 'TimeGenerated'].map((name) => `column_ifexists("${name}", datetime(null))`);

/** KQL keywords are in lower case, so a name that starts with a capital needs no quotes. */
const table = (name: string): string => (/^[A-Z][\w*]*$/.test(name) ? name : `[${quoted(name)}]`);

const column = (field: string): string => `tostring(column_ifexists(${quoted(field)}, ""))`;

const hasHosts = ({ kind, urlFields }: Group): boolean => kind === 'domain' || urlFields.length > 0;

function definitionsOf(group: Group): string[] {
  const { kind, values } = group;
  const list = `let loupe_${kind} = dynamic([${formatList((kind === 'url' ? values.flatMap(spellingsOf) : values).map(quoted), '')}]);`;
  const tests = suffixPatterns(values).map(
    (pattern) => `extract(${quoted(pattern)}, 1, tolower(text)) in (loupe_${kind})`,
  );
  const test = `let is_loupe_${kind} = (text: string) {\n  ${tests.join('\n  or ')}\n};`;
  return [`// ${headingOf(group)}`, list, ...(hasHosts(group) ? [test] : [])];
}

/** `has_any` uses the index, ignores case, and finds a value among others in one text. */
function conditionsOf({ kind, fields, urlFields }: Group): string[] {
  const list = `(loupe_${kind})`;
  if (kind === 'url') return fields.map((field) => `tostring(split(${column(field)}, "#")[0]) in~ ${list}`);
  const asHost = (field: string) => `(${column(field)} has_any ${list} and is_loupe_${kind}(${column(field)}))`;
  if (kind === 'domain') return [...new Set([...fields, ...urlFields])].map(asHost);
  return [...fields.map((field) => `${column(field)} has_any ${list}`), ...urlFields.map(asHost)];
}

function write({ scopes, span, remarks, groups }: Hunt): string {
  const inRange = (time: string) =>
    'days' in span
      ? `${time} >= ago(${span.days}d)`
      : `(${time} >= datetime(${span.start.toISOString()}) and ${time} < datetime(${span.end.toISOString()}))`;
  // An inventory table, such as the one for vulnerabilities, has no time column.
  const hasNoTime = `(${TIMES.map((time) => `isnull(${time})`).join(' and ')})`;
  // The query has no blank lines, because the editors run only the block that contains the cursor.
  return [
    ...remarks.map((remark) => `// ${remark}`),
    `// Searches the tables ${scopes.join(', ')}.`,
    '// Set the time picker to cover this range. A table or column that does not exist is skipped.',
    ...groups.flatMap(definitionsOf),
    `union isfuzzy=true withsource=LoupeTable ${scopes.map(table).join(', ')}`,
    `| where ${[...TIMES.map(inRange), hasNoTime].join('\n  or ')}`,
    `| where ${groups.flatMap(conditionsOf).join('\n  or ')}`,
  ].join('\n');
}

export const kql: Language = {
  name: 'Microsoft KQL',
  fileEnding: 'kql',
  defaults: {
    scope:
      'DeviceNetworkEvents, DeviceFileEvents, DeviceProcessEvents, DeviceTvmSoftwareVulnerabilities, EmailEvents, EmailUrlInfo, EmailAttachmentInfo, UrlClickEvents, CommonSecurityLog, DnsEvents',
    ip: 'RemoteIP, SourceIP, DestinationIP, IPAddresses, FileOriginIP, SenderIPv4, SenderIPv6',
    domain: 'DestinationHostName, Name, SenderFromDomain, SenderMailFromDomain',
    url: 'RemoteUrl, FileOriginUrl, RequestURL, Url',
    md5: 'MD5, InitiatingProcessMD5, FileHash',
    sha1: 'SHA1, InitiatingProcessSHA1, FileHash',
    sha256: 'SHA256, InitiatingProcessSHA256, FileHash',
    cve: 'CveId',
  },
  scope: {
    noun: 'table',
    form: /^(?:[A-Z][\w*]*|[\p{L}\p{N}_ .-]+)$/u,
    hint: 'Give the name alone, such as DnsEvents or Device*.',
  },
  field: { form: /^[\p{L}\p{N}_ .-]+$/u, hint: 'Use letters, digits, spaces and _ . -.' },
  write,
  load: (hunt, query) => Math.max(valueCount(hunt) / MAX_VALUES, query.length / MAX_QUERY_LENGTH),
};
