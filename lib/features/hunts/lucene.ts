// Writes a hunt in Lucene's syntax, for Kibana, OpenSearch and Wazuh. It has the fields of the Elastic Common Schema and of
// Wazuh's alerts. A field that an index lacks matches nothing, and is no error.
import { isHashKind, type Group, type Hunt, type Language } from './language';
import { spellingsOf } from './patterns';

// The defaults of OpenSearch: `indices.query.bool.max_clause_count` and `index.max_regex_length`.
const MAX_CLAUSES = 1024;
const MAX_REGEX_LENGTH = 1000;
/** The clauses for the header, the time and the indices. */
const OTHER_CLAUSES = 24;
/** Sysmon's field with all of a file's hashes. */
const SEVERAL_HASHES = /hashes$/i;

const phrase = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;
const escaped = (text: string): string => text.replace(/[^\p{L}\p{N}_.@]/gu, '\\$&');
const inRegex = (text: string): string => text.replace(/[^a-z\d-]/gi, '\\$&');

/** As few regular expressions as can hold the texts. Each must match the whole field. */
function regexes(start: string, texts: string[], end: string): string[] {
  const room = MAX_REGEX_LENGTH - start.length - end.length - 2;
  const lists: string[] = [];
  for (const text of texts.map(inRegex)) {
    if (lists.length && lists.at(-1)!.length + text.length < room) lists[lists.length - 1] += `|${text}`;
    else lists.push(text);
  }
  return lists.map((list) => `/${start}(${list})${end}/`);
}

/** Keyword fields are compared in their exact case. */
function termsOf({ kind, values }: Group, field: string): string[] {
  if (kind === 'domain') return regexes('(.*\\.)?', values, '\\.?');
  if (kind === 'url') {
    const withFragment = (url: string) => ['http', 'https'].map((scheme) => `${escaped(`${scheme}://${url}#`)}*`);
    return values.flatMap((url) => [...spellingsOf(url).map(phrase), ...withFragment(url)]);
  }
  const spellings = isHashKind(kind) ? values.flatMap((hash) => [hash, hash.toUpperCase()]) : values;
  return SEVERAL_HASHES.test(field) ? regexes('(.*=)?', spellings, '(,.*)?') : spellings.map(phrase);
}

const clausesOf = ({ groups }: Hunt): [field: string, terms: string[]][] =>
  groups.flatMap((group) => [
    ...group.fields.map((field): [string, string[]] => [field, termsOf(group, field)]),
    ...group.urlFields.map((field): [string, string[]] => [
      field,
      regexes('([a-z]+:\\/\\/)?([^\\/?]*\\.)?', group.values, '(:[0-9]+)?([\\/?].*)?'),
    ]),
  ]);

function write(hunt: Hunt): string {
  const { scopes, span, remarks } = hunt;
  const time =
    'days' in span ? `[now-${span.days}d TO now]` : `["${span.start.toISOString()}" TO "${span.end.toISOString()}"}`;
  const isEverywhere = scopes.includes('*');
  const header = [...remarks, `Searches ${isEverywhere ? 'the indices of your data view' : scopes.join(', ')}.`];
  return [
    // The syntax has no comments, so the header is an id that no event has.
    `NOT _id:${phrase(header.join(' '))}`,
    `AND @timestamp:${time}`,
    ...(isEverywhere
      ? []
      : [`AND _index:(${scopes.map((scope) => escaped(scope).replaceAll('\\*', '*')).join(' OR ')})`]),
    `AND (\n  ${clausesOf(hunt)
      .map(([field, terms]) => `${escaped(field)}:(${terms.join(' OR ')})`)
      .join('\n  OR ')}\n)`,
  ].join('\n');
}

export const lucene: Language = {
  name: 'Lucene (Kibana, OpenSearch, Wazuh)',
  fileEnding: 'txt',
  defaults: {
    scope: '*',
    ip: 'source.ip, destination.ip, dns.resolved_ip, data.srcip, data.dstip, data.win.eventdata.destinationIp',
    domain: 'dns.question.name, url.domain, destination.domain, data.win.eventdata.queryName',
    url: 'url.full, url.original, data.url',
    md5: 'file.hash.md5, process.hash.md5, syscheck.md5_after, data.win.eventdata.hashes',
    sha1: 'file.hash.sha1, process.hash.sha1, syscheck.sha1_after, data.win.eventdata.hashes',
    sha256: 'file.hash.sha256, process.hash.sha256, syscheck.sha256_after, data.win.eventdata.hashes',
    cve: 'vulnerability.id, data.vulnerability.cve',
  },
  scope: {
    noun: 'index',
    form: /^[\w*.-]+$/,
    hint: 'Give the name alone, such as wazuh-alerts-*, or * for your data view.',
  },
  field: {
    form: /^(?!(?:AND|OR|NOT)$)[\p{L}\p{N}_@. -]+$/u,
    hint: 'Use letters, digits and _ @ -, with dots between.',
  },
  write,
  load: (hunt) => clausesOf(hunt).reduce((sum, [, terms]) => sum + terms.length, 0) / (MAX_CLAUSES - OTHER_CLAUSES),
};
