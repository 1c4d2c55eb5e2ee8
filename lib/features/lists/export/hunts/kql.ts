// Writes a hunt in Microsoft's KQL, for the tables of Defender and Sentinel. Each product has only some of the tables
// and columns.
import { headingOf, formatList, quoted, type Hunt, type Language } from './language';

// Sentinel calls the time `TimeGenerated`, and Defender `Timestamp`.
const TIME = 'column_ifexists("TimeGenerated", column_ifexists("Timestamp", datetime(null)))';

/** KQL keywords are in lower case, so a name that starts with a capital needs no quotes. */
const table = (name: string): string => (/^[A-Z][\w*]*$/.test(name) ? name : `[${quoted(name)}]`);

function write({ scopes, span, remarks, groups }: Hunt): string {
  const inRange =
    'days' in span
      ? `LoupeTime >= ago(${span.days}d)`
      : `(LoupeTime >= datetime(${span.start.toISOString()}) and LoupeTime < datetime(${span.end.toISOString()}))`;
  const conditions = groups.flatMap(({ kind, fields }) =>
    fields.map((field) => `tostring(column_ifexists(${quoted(field)}, "")) in~ (loupe_${kind})`),
  );
  // The query has no blank lines, because the editors run only the block that contains the cursor.
  return [
    ...remarks.map((remark) => `// ${remark}`),
    '// Set the time picker to cover this range. A table or column that does not exist is skipped.',
    ...groups.flatMap((group) => [
      `// ${headingOf(group)}`,
      `let loupe_${group.kind} = dynamic([${formatList(group.values.map(quoted), '')}]);`,
    ]),
    `union isfuzzy=true withsource=LoupeTable ${scopes.map(table).join(', ')}`,
    `| extend LoupeTime = ${TIME}`,
    // An inventory table, such as the one for vulnerabilities, has no time column.
    `| where isnull(LoupeTime) or ${inRange}`,
    `| where ${conditions.join('\n  or ')}`,
  ].join('\n');
}

export const kql: Language = {
  name: 'Microsoft KQL',
  defaults: {
    scope:
      'DeviceNetworkEvents, DeviceFileEvents, DeviceProcessEvents, DeviceTvmSoftwareVulnerabilities, CommonSecurityLog, DnsEvents',
    ip: 'RemoteIP, SourceIP, DestinationIP',
    domain: 'RemoteUrl, DestinationHostName, Name',
    url: 'RemoteUrl, FileOriginUrl, RequestURL',
    md5: 'MD5, FileHash',
    sha1: 'SHA1, FileHash',
    sha256: 'SHA256, FileHash',
    cve: 'CveId',
  },
  scope: {
    noun: 'table',
    form: /^(?:[A-Z][\w*]*|[\p{L}\p{N}_ .-]+)$/u,
    hint: 'Give the name alone, such as DnsEvents or Device*.',
  },
  field: { form: /^[\p{L}\p{N}_ .-]+$/u, hint: 'Use letters, digits, spaces and _ . -.' },
  write,
};
