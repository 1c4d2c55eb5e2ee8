// Writes a hunt in Elastic's ES|QL, with the fields of the Elastic Common Schema.
//
// `IN` does not match a field that has several values. So the values of all the fields are gathered in one column, which
// is expanded to one row for each.
import {
  headingOf,
  formatList,
  isHashKind,
  quoted,
  suffixPatterns,
  valueCount,
  type Group,
  type Hunt,
  type Language,
} from './language';
import { spellingsOf } from './patterns';

// By default, Elasticsearch accepts up to 65,536 terms in a list. It also rejects a statement longer than
// `MAX_QUERY_LENGTH`.
const MAX_LIST_LENGTH = 10_000;
const MAX_QUERY_LENGTH = 1_000_000;
/** Room for the title, which is written after the hunt is split. */
const HEADER_LENGTH = 200;
const UNQUOTED_NAME =
  /^(?!(?:and|as|asc|by|desc|false|first|in|is|last|like|not|nulls?|on|or|rlike|true|with)$)(?:[a-z]|[_@]\w)\w*$/i;

const column = (field: string): string =>
  field
    .split('.')
    .map((part) => (UNQUOTED_NAME.test(part) ? part : `\`${part}\``))
    .join('.');

/** The values of a field, with spaces between them. */
function textOf(field: string, { kind }: Group): string {
  const text = `COALESCE(MV_CONCAT(TO_STRING(${column(field)}), " "), "")`;
  // Sysmon writes `MD5=…,SHA256=…`, and some logs write several addresses in one text.
  return isHashKind(kind) || kind === 'ip' ? `REPLACE(${text}, "[,;=]", " ")` : text;
}

function conditionsOf(group: Group): string {
  const { kind, values, urlFields } = group;
  const isIn = (expression: string, some: string[]) =>
    `${expression} IN (${formatList(
      some.map((value) => quoted(value.toLowerCase())),
      '  ',
    )})`;
  const byLabels = () => [...Map.groupBy(values, (value) => value.split('.').length).values()];
  const asHosts = () =>
    byLabels().map((hosts) => isIn(`REPLACE(loupe_value, ${quoted(suffixPatterns(hosts)[0]!)}, "$1")`, hosts));
  const conditions =
    kind === 'url'
      ? [
          isIn(
            'REPLACE(loupe_value, "^[a-z]+://|#.*", "")',
            values.flatMap((url) => spellingsOf(url).filter((each) => !/^\w+:\/\//.test(each))),
          ),
        ]
      : kind === 'domain' || urlFields.length
        ? asHosts()
        : [isIn('loupe_value', values)];
  return `// ${headingOf(group)}\n  ${conditions.join(' OR ')}`;
}

function write({ scopes, span, remarks, groups }: Hunt): string {
  const moment = (time: Date) => `TO_DATETIME("${time.toISOString()}")`;
  const inRange =
    'days' in span
      ? `@timestamp >= NOW() - ${span.days} days`
      : `@timestamp >= ${moment(span.start)} AND @timestamp < ${moment(span.end)}`;
  const fields = new Set(groups.flatMap((group) => [...group.fields, ...group.urlFields]));
  const texts = new Set(
    groups.flatMap((group) => [
      ...group.fields.map((field) => textOf(field, group)),
      ...group.urlFields.map((field) => textOf(field, { ...group, kind: 'url' })),
    ]),
  );
  return [
    ...remarks.map((remark) => `// ${remark}`),
    `// Searches the indices ${scopes.join(', ')}. An event has one row for each value that matches.`,
    '// Set the time picker to cover this range. If a column is unknown to your indices, take it out of the hunt’s fields.',
    `FROM ${scopes.join(', ')}`,
    `| WHERE ${inRange}`,
    `| WHERE ${[...fields].map((field) => `${column(field)} IS NOT NULL`).join(' OR ')}`,
    `| EVAL loupe_value = MV_DEDUPE(SPLIT(TO_LOWER(CONCAT(${formatList(
      [...texts].map((text) => `${text}, " "`),
      '',
    )})), " "))`,
    '| MV_EXPAND loupe_value',
    `| WHERE\n  ${groups.map(conditionsOf).join('\n  OR ')}`,
    '| SORT @timestamp DESC',
    '| LIMIT 10000',
  ].join('\n');
}

export const elastic: Language = {
  name: 'Elastic ES|QL',
  fileEnding: 'esql',
  needsKnownFields: true,
  defaults: {
    scope: 'logs-*',
    ip: 'source.ip, destination.ip, dns.resolved_ip',
    domain: 'dns.question.name, url.domain, destination.domain',
    url: 'url.full, url.original',
    md5: 'file.hash.md5, process.hash.md5',
    sha1: 'file.hash.sha1, process.hash.sha1',
    sha256: 'file.hash.sha256, process.hash.sha256',
    cve: 'vulnerability.id',
  },
  scope: {
    noun: 'index',
    form: /^(?!metadata$)(?:[\w*-]+:)?[\w*.+-]+$/i,
    hint: 'Give the name alone, such as logs-* or remote:filebeat-*.',
  },
  field: {
    form: /^[\p{L}\p{N}_@ -]+(?:\.[\p{L}\p{N}_@ -]+)*$/u,
    hint: 'Use letters, digits and _ @ -, with dots between.',
  },
  write,
  load: (hunt, query) =>
    Math.max(valueCount(hunt) / MAX_LIST_LENGTH, (query.length + HEADER_LENGTH) / MAX_QUERY_LENGTH),
};
