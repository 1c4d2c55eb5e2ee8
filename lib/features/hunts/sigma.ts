// Writes a hunt as Sigma rules. A rule has one log source, so each kind of value gets rules of its own.
import { isHashKind, KIND_LABELS, valueCount, type Group, type Hunt, type HuntKind, type Language } from './language';
import { hostInUrlPatterns, patternsOf, type Pattern } from './patterns';

/** A rule has no limit, but the query that it is converted to has. */
const MAX_VALUES = 1000;
const AUTO = 'auto';

/** The log source and the fields for a kind, when the user has named only the other of the two. */
const GENERIC: Record<HuntKind, { category: string; fields: string[] }> = {
  ip: { category: 'firewall', fields: ['src_ip', 'dst_ip'] },
  domain: { category: 'dns', fields: ['query'] },
  url: { category: 'proxy', fields: ['c-uri'] },
  md5: { category: 'process_creation', fields: ['Hashes'] },
  sha1: { category: 'process_creation', fields: ['Hashes'] },
  sha256: { category: 'process_creation', fields: ['Hashes'] },
  cve: { category: 'antivirus', fields: ['Signature|contains'] },
};

const SOURCE = /^(?:(category|product|service) ?[=:] ?)?([a-z\d_-]+)$/;
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\ufeff\ufffe\uffff]/gu;

/** Always adds quotes. Otherwise YAML would read a hash such as `123e456` as a number. */
function yaml(text: string): string {
  if (text.search(UNPRINTABLE) < 0) return `'${text.replaceAll("'", "''")}'`;
  return JSON.stringify(text).replace(UNPRINTABLE, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

const literal = (value: string): string => yaml(value.replace(/[\\*?]/g, '\\$&'));

/** All the fields of a selection must match, and any of a field's values. A rule matches if any selection does. */
type Selection = [field: string, values: string[]][];
type Rule = { source: Record<string, string>; selections: Selection[] };

function selectionsOf(field: string, patterns: Pattern[]): Selection[] {
  const byModifier = Map.groupBy(patterns, ({ before, after }) =>
    before ? (after ? '|contains' : '|endswith') : after ? '|startswith' : '',
  );
  return [...byModifier].map(([modifier, some]) => [[field + modifier, some.map(({ text }) => text)]]);
}

function inField(group: Group, field: string): Selection[] {
  const { kind, values } = group;
  if (field.includes('|')) return [[[field, values]]];
  // The pipelines choose the column for a hash by this prefix.
  const prefix = isHashKind(kind) && field === 'Hashes' ? `${kind.toUpperCase()}=` : '';
  return selectionsOf(
    field,
    values.flatMap((value) => patternsOf(group, prefix + value)),
  );
}

const asHostOfUrl = ({ values }: Group, field: string): Selection[] =>
  selectionsOf(field, values.flatMap(hostInUrlPatterns));

/** Most proxies log the host and the path apart. */
const asHostAndPath = ({ values }: Group): Selection[] =>
  [...Map.groupBy(values, (url) => url.slice(0, url.indexOf('/')))].map(([host, urls]) => [
    ['cs-host', [host.replace(/:\d+$/, '')]],
    ['c-uri', urls.map((url) => url.slice(host.length))],
  ]);

/** The log sources and fields that the pipelines for Defender, Sentinel, Splunk and Elastic know. */
function standardRules(group: Group): Rule[] {
  const onWindows = (category: string, ...selections: Selection[][]): Rule => ({
    source: { category, product: 'windows' },
    selections: selections.flat(),
  });
  const inProxy = (...selections: Selection[][]): Rule => ({
    source: { category: 'proxy' },
    selections: selections.flat(),
  });
  const inProxyUrls = () => inProxy(inField({ ...group, kind: 'domain' }, 'cs-host'), asHostOfUrl(group, 'c-uri'));
  switch (group.kind) {
    case 'ip':
      return [
        onWindows('network_connection', inField(group, 'SourceIp'), inField(group, 'DestinationIp')),
        ...(group.urlFields.length ? [inProxyUrls()] : []),
      ];
    case 'domain':
      // Defender's column for this field can hold a whole URL.
      return [
        onWindows('network_connection', asHostOfUrl(group, 'DestinationHostname')),
        onWindows('dns_query', inField(group, 'QueryName')),
        inProxyUrls(),
      ];
    case 'url':
      return [inProxy(inField(group, 'c-uri'), asHostAndPath(group))];
    case 'cve':
      return [{ source: { category: 'antivirus' }, selections: inField(group, 'Signature|contains') }];
    default:
      return [onWindows('process_creation', inField(group, 'Hashes'))];
  }
}

function rulesOf(scopes: string[], group: Group): Rule[] {
  const source: Rule['source'] = {};
  for (const scope of scopes) {
    const [, key = 'category', value = ''] = SOURCE.exec(scope)!;
    if (key in source) throw new Error(`A Sigma log source has only one ${key}.`);
    source[key] = value;
  }
  if (source.category === AUTO && scopes.length === 1 && group.fields.join() === AUTO) return standardRules(group);
  const generic = GENERIC[group.kind];
  if (source.category === AUTO) source.category = generic.category;
  const fields = group.fields.flatMap((field) => (field === AUTO ? generic.fields : field));
  return fields.length ? [{ source, selections: fields.flatMap((field) => inField(group, field)) }] : [];
}

const sourceWords = ({ source }: Rule): string => Object.values(source).join(' ');

function textOf({ name, now, span }: Hunt, kind: HuntKind, rule: Rule): string {
  const entry = ([field, values]: Selection[number]) =>
    `${yaml(field)}:\n${values.map((value) => `        - ${literal(value)}`).join('\n')}`;
  return [
    `title: ${yaml(`${name} - ${KIND_LABELS[kind]} in ${sourceWords(rule)}`.slice(0, 256))}`,
    `id: ${crypto.randomUUID()}`,
    'status: experimental',
    `description: ${yaml(`Hunts for listed ${KIND_LABELS[kind]}. Run it over ${span.words}.`)}`,
    'author: IOC Loupe',
    `date: ${new Date(now).toISOString().slice(0, 10)}`,
    'logsource:',
    ...Object.entries(rule.source).map(([key, value]) => `  ${key}: ${yaml(value)}`),
    'detection:',
    '  selection:',
    ...rule.selections.map((selection) => `    - ${selection.map(entry).join('\n      ')}`),
    '  condition: selection',
    'level: medium',
  ].join('\n');
}

function write(hunt: Hunt): string {
  const rules = hunt.groups.flatMap((group) => rulesOf(hunt.scopes, group).map((rule) => ({ kind: group.kind, rule })));
  return [
    ...hunt.remarks.map((remark) => `# ${remark}`),
    `# Searches the log sources ${[...new Set(rules.map(({ rule }) => sourceWords(rule)))].join(', ')}.`,
    '# No pipeline knows every log source. Have the converter skip the rules that it does not support.',
    '# A Sigma rule has no time range. Set it in the tool that runs the rule.',
    rules.map(({ kind, rule }) => textOf(hunt, kind, rule)).join('\n---\n'),
  ].join('\n');
}

export const sigma: Language = {
  name: 'Sigma',
  fileEnding: 'yml',
  defaults: {
    scope: 'category=auto',
    ip: AUTO,
    domain: AUTO,
    url: AUTO,
    md5: AUTO,
    sha1: AUTO,
    sha256: AUTO,
    cve: AUTO,
  },
  scope: {
    noun: 'log source',
    form: SOURCE,
    hint: 'Write it as category=proxy, product=windows or service=sysmon. With category=auto, each type gets its own.',
  },
  field: {
    form: /^[\w@][\w@. -]*(?:\|(?:contains|startswith|endswith))?$/,
    hint: 'Use letters, digits and _ @ . -, and after them |contains, |startswith or |endswith if needed.',
  },
  write,
  load: (hunt) => valueCount(hunt) / MAX_VALUES,
};
