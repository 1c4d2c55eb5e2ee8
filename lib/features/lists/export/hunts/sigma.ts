// Writes a hunt as Sigma rules, with the fields of Sigma's taxonomy. A rule has one log source, so each kind of value
// gets its own rule.
import { KIND_LABELS, type Group, type Hunt, type HuntKind, type Language } from './language';

/** What `category=auto` stands for. */
const CATEGORIES: Record<HuntKind, string> = {
  ip: 'firewall',
  domain: 'dns',
  url: 'proxy',
  md5: 'process_creation',
  sha1: 'process_creation',
  sha256: 'process_creation',
  cve: 'antivirus',
};

const SOURCE = /^(?:(category|product|service) ?[=:] ?)?([a-z\d_-]+)$/;
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\ufeff\ufffe\uffff]/gu;

/** Always adds quotes. Otherwise YAML would read a hash such as `123e456` as a number. */
function yaml(text: string): string {
  if (text.search(UNPRINTABLE) < 0) return `'${text.replaceAll("'", "''")}'`;
  return JSON.stringify(text).replace(UNPRINTABLE, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

const literal = (value: string): string => yaml(value.replace(/[\\*?]/g, '\\$&'));

function logSource(scopes: string[], kind: HuntKind): string[] {
  const source = new Map<string, string>();
  for (const scope of scopes) {
    const [, key = 'category', value = ''] = SOURCE.exec(scope)!;
    if (source.has(key)) throw new Error(`A Sigma log source has only one ${key}.`);
    source.set(key, key === 'category' && value === 'auto' ? CATEGORIES[kind] : value);
  }
  return [...source].map(([key, value]) => `  ${key}: ${yaml(value)}`);
}

function ruleOf({ name, now, scopes, span }: Hunt, { kind, fields, values }: Group): string {
  const list = values.map((value) => `        - ${literal(value)}`).join('\n');
  return [
    `title: ${yaml(`${name} - ${KIND_LABELS[kind]}`)}`,
    `id: ${crypto.randomUUID()}`,
    'status: experimental',
    `description: ${yaml(`Hunts for listed ${KIND_LABELS[kind]}. Run it over ${span.words}.`)}`,
    'author: IOC Loupe',
    `date: ${new Date(now).toISOString().slice(0, 10)}`,
    'logsource:',
    ...logSource(scopes, kind),
    'detection:',
    // Each field gets its own map. In Sigma, a list matches if any map matches, but a map matches only if all its
    // fields do.
    '  selection:',
    ...fields.map((field) => `    - ${yaml(field)}:\n${list}`),
    '  condition: selection',
    'level: medium',
  ].join('\n');
}

const write = (hunt: Hunt): string =>
  [
    ...hunt.remarks.map((remark) => `# ${remark}`),
    '# A Sigma rule has no time range. Set it in the tool that runs the rule.',
    hunt.groups.map((group) => ruleOf(hunt, group)).join('\n---\n'),
  ].join('\n');

export const sigma: Language = {
  name: 'Sigma',
  defaults: {
    scope: 'category=auto',
    ip: 'src_ip, dst_ip',
    domain: 'query',
    url: 'c-uri',
    md5: 'Hashes|contains',
    sha1: 'Hashes|contains',
    sha256: 'Hashes|contains',
    cve: 'Signature|contains',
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
};
