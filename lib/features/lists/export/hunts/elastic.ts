// Writes a hunt in Elastic's ES|QL, with the fields of the Elastic Common Schema. Kibana's own KQL is not used, because
// it has no comments.
import { headingOf, formatList, quoted, type Group, type Hunt, type Language } from './language';

// By default, Elasticsearch accepts up to 65,536 terms in a list. It also rejects a statement longer than
// `MAX_QUERY_LENGTH`.
const MAX_LIST_LENGTH = 10_000;
const MAX_QUERY_LENGTH = 1_000_000;
const UNQUOTED_NAME =
  /^(?!(?:and|as|asc|by|desc|false|first|in|is|last|like|not|nulls?|on|or|rlike|true|with)$)(?:[a-z]|[_@]\w)\w*$/i;

const column = (field: string): string =>
  field
    .split('.')
    .map((part) => (UNQUOTED_NAME.test(part) ? part : `\`${part}\``))
    .join('.');

function conditionsOf(group: Group): string {
  const lists = Array.from({ length: Math.ceil(group.values.length / MAX_LIST_LENGTH) }, (_, at) =>
    formatList(group.values.slice(at * MAX_LIST_LENGTH, (at + 1) * MAX_LIST_LENGTH).map(quoted), '  '),
  );
  const conditions = group.fields.flatMap((field) => lists.map((list) => `${column(field)} IN (${list})`));
  return `// ${headingOf(group)}\n  ${conditions.join(' OR ')}`;
}

function write({ scopes, span, remarks, groups }: Hunt): string {
  const moment = (time: Date) => `TO_DATETIME("${time.toISOString()}")`;
  const inRange =
    'days' in span
      ? `@timestamp >= NOW() - ${span.days} days`
      : `@timestamp >= ${moment(span.start)} AND @timestamp < ${moment(span.end)}`;
  const query = [
    ...remarks.map((remark) => `// ${remark}`),
    '// Set the time picker to cover this range. If a column is unknown to your indices, take it out.',
    `FROM ${scopes.join(', ')}`,
    `| WHERE ${inRange}`,
    `| WHERE\n  ${groups.map(conditionsOf).join('\n  OR ')}`,
    '| SORT @timestamp DESC',
    '| LIMIT 10000',
  ].join('\n');
  if (query.length > MAX_QUERY_LENGTH) {
    const parts = Math.ceil(query.length / MAX_QUERY_LENGTH);
    throw new Error(
      `Elastic takes a query of up to 1,000,000 characters. Choose the rows in ${parts} or more parts, or name fewer fields.`,
    );
  }
  return query;
}

export const elastic: Language = {
  name: 'Elastic ES|QL',
  // ES|QL compares only fields with a single value, so `related.ip` and similar fields cannot be used.
  defaults: {
    scope: 'logs-*',
    ip: 'source.ip, destination.ip',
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
};
