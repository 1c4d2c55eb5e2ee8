// The sites that an indicator can be opened in.

export const PIVOT_KINDS = ['ip', 'domain', 'hash', 'cve'] as const;
export type PivotKind = (typeof PIVOT_KINDS)[number];

export const HUNT_LANGUAGES = ['splunk', 'kql', 'elastic', 'lucene', 'sigma'] as const;
export type HuntLanguage = (typeof HUNT_LANGUAGES)[number];

/** A site that the user has added. With `{query}` in its template it is their SIEM, and `language` is that of the query. */
export type OwnPivot = { name: string; template: string; kinds: PivotKind[]; language?: HuntLanguage };

export const takesQuery = ({ template }: Pick<OwnPivot, 'template'>): boolean => template.includes('{query}');

/** A link that names no language gets the one that its address suggests. */
export function languageOf({ template, language }: Pick<OwnPivot, 'template' | 'language'>): HuntLanguage {
  if (language) return language;
  if (/esql/i.test(template)) return 'elastic';
  if (/lucene|kibana|opensearch|wazuh|\/app\/(?:discover|data-explorer)/i.test(template)) return 'lucene';
  return /microsoft|azure|sentinel|kusto|kql/i.test(template) ? 'kql' : 'splunk';
}

type Pivot = { name: string; templates: Partial<Record<PivotKind | 'sha256', string>> };

const same = (template: string, ...kinds: PivotKind[]) => Object.fromEntries(kinds.map((kind) => [kind, template]));

export const PIVOTS: readonly Pivot[] = [
  {
    name: 'ThreatBook',
    templates: {
      ...same('https://i.threatbook.io/research/{value}', 'ip', 'domain'),
      sha256: 'https://ati.threatbook.io/hash/{value}',
    },
  },
  {
    name: 'VirusTotal',
    templates: {
      ip: 'https://www.virustotal.com/gui/ip-address/{value}',
      domain: 'https://www.virustotal.com/gui/domain/{value}',
      hash: 'https://www.virustotal.com/gui/file/{value}',
    },
  },
  { name: 'urlscan', templates: { ip: 'https://urlscan.io/ip/{value}', domain: 'https://urlscan.io/domain/{value}' } },
  { name: 'AbuseIPDB', templates: { ip: 'https://www.abuseipdb.com/check/{value}' } },
  {
    name: 'Shodan',
    templates: { ip: 'https://www.shodan.io/host/{value}', domain: 'https://www.shodan.io/domain/{value}' },
  },
  { name: 'GreyNoise', templates: { ip: 'https://viz.greynoise.io/ip/{value}' } },
  {
    name: 'AlienVault OTX',
    templates: {
      ip: 'https://otx.alienvault.com/indicator/ip/{value}',
      domain: 'https://otx.alienvault.com/indicator/domain/{value}',
      hash: 'https://otx.alienvault.com/indicator/file/{value}',
      cve: 'https://otx.alienvault.com/indicator/cve/{value}',
    },
  },
  {
    name: 'Talos',
    templates: same('https://talosintelligence.com/reputation_center/lookup?search={value}', 'ip', 'domain'),
  },
  { name: 'crt.sh', templates: { domain: 'https://crt.sh/?q={value}' } },
  { name: 'MalwareBazaar', templates: { hash: 'https://bazaar.abuse.ch/browse.php?search={type}%3A{value}' } },
  { name: 'Hybrid Analysis', templates: { hash: 'https://www.hybrid-analysis.com/search?query={value}' } },
  { name: 'NVD', templates: { cve: 'https://nvd.nist.gov/vuln/detail/{value}' } },
  { name: 'CVE.org', templates: { cve: 'https://www.cve.org/CVERecord?id={value}' } },
];

export const isWebAddress = (href: string): boolean => /^https?:\/\//i.test(href) && URL.canParse(href);

/** What is wrong with a template, in words for whoever typed it. */
export function templateFault(template: string): string | undefined {
  const place = takesQuery({ template }) ? '{query}' : '{value}';
  if (!template.includes(place)) return 'The address needs {value} where the indicator goes, or {query} for a hunt.';
  if (place === '{query}' && /\{(?:value|type)\}/.test(template))
    return 'An address with {query} cannot also have {value} or {type}.';
  if (!isWebAddress(template.replaceAll(place, 'x'))) return 'The address must start with https:// or http://.';
  const host = (value: string) => new URL(template.replaceAll(place, value)).host;
  const isFixed = URL.canParse(template.replaceAll(place, 'y')) && host('x') === host('y');
  return isFixed ? undefined : `${place} cannot be part of the host: that would visit the indicator.`;
}
