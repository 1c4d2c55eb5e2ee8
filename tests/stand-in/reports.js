// Invented threat reports, and the two list endpoints, which refuse any filter that the service does not have.
import { day } from './details.js';
import { FILES } from './stories.js';

const CAMPAIGN = {
  id: '9001',
  title: 'Invoice lures deliver ExampleLoader to European hospitals',
  summary:
    'Since spring, Example Panda has mailed workbooks that fetch ExampleLoader from login.example[.]net. The loader then starts a Cobalt Strike beacon, and in two cases the group went on through an unpatched gateway.',
  category: 'Incident Analysis',
  source: 'ThreatBook Lab',
  severity: 'Critical',
  published_time: `${day(2)}T00:00:00Z`,
  event_time: day(60).slice(0, 7),
  threat_type: ['Phishing'],
  tags: { threat_actors: ['Example Panda'], virus_family: ['ExampleLoader'], attack_tools: ['Cobalt Strike'] },
  targets: {
    organizations: ['Example Clinic'],
    regions: ['France'],
    industries: ['Healthcare'],
    products: ['Example Gateway'],
  },
  target_orgs: [
    { org_name: 'Example Clinic', website: 'clinic.example.org', org_industry: ['Healthcare'], hq_region: ['FR'] },
  ],
  ttps: [
    {
      tactic: 'Initial Access',
      technique_id: 'T1566.001',
      technique: 'Spearphishing Attachment',
      technique_desc: 'The workbook poses as an unpaid invoice.',
    },
  ],
  mitigations: [{ name: 'Block macros from the internet', desc: 'The workbook does nothing without them.' }],
  iocs: {
    ip: ['203.0.113.44'],
    domain: ['beacon.example.org', 'login.example.net'],
    hash: [FILES.loader.sha256],
    url: [],
  },
  cves: [{ cve_id: 'CVE-2031-1044', name: 'Example Gateway runs commands from a header' }],
  rules: [
    {
      type: 'YARA',
      description: 'The loader’s user agent',
      code: 'rule example_loader {\n  strings: $a = "ExampleLoader/1.0"\n  condition: $a\n}',
    },
  ],
  reference_link: ['https://lab.example.com/invoice-lures'],
};

const roundUp = (at) => ({
  id: String(8000 - at),
  title: `Weekly round-up ${44 - at}`,
  summary: 'An invented digest of the week’s attacks, patches and arrests.',
  category: 'Security News',
  source: 'Open Source ',
  severity: at % 4 ? 'Low' : 'High',
  published_time: `${day(7 * at + 5)}T00:00:00Z`,
  threat_type: [],
  tags: {},
  targets: {},
});

const REPORTS = [CAMPAIGN, ...Array.from({ length: 44 }, (_, at) => roundUp(at))];

const among = (read) => ({
  type: 'list',
  test: (report, wanted) => [read(report) ?? []].flat(2).some((each) => wanted.includes(each)),
});
const having = (test) => ({ type: 'boolean', test: (report, wanted) => !wanted || test(report) });

/** Each filter: its name in v3, its name in v2, and what it selects. */
const FILTERS = [
  [
    'query',
    'query',
    { type: 'string', test: (report, words) => JSON.stringify(report).toLowerCase().includes(words.toLowerCase()) },
  ],
  ['threat_type_list', 'threat_type', among((report) => report.threat_type)],
  ['severity_list', 'severity', among((report) => report.severity.toLowerCase())],
  ['category_list', 'category', among((report) => report.category)],
  ['threat_actor_list', 'threat_actor', among((report) => report.tags.threat_actors)],
  ['target_region_list', 'target_region', among((report) => report.targets.regions)],
  ['target_region_code', undefined, among((report) => report.target_orgs?.map((org) => org.hq_region))],
  ['target_industry_list', 'target_industry', among((report) => report.targets.industries)],
  ['target_org_list', 'target_org', among((report) => report.targets.organizations)],
  ['target_product_list', 'target_product', among((report) => report.targets.products)],
  ['industry_of_target_org', undefined, among((report) => report.target_orgs?.map((org) => org.org_industry))],
  ['hq_region_of_target_org', undefined, among((report) => report.target_orgs?.map((org) => org.hq_region))],
  ['has_iocs', 'has_iocs', having((report) => report.iocs)],
  ['has_cves', 'has_cves', having((report) => report.cves)],
  ['has_rules', 'has_rules', having((report) => report.rules)],
  ['from_tb_lab', 'from_tb_lab', having((report) => report.source === 'ThreatBook Lab')],
  ['published_from', 'published_from', { type: 'time', test: (report, time) => report.published_time >= time }],
  ['published_to', 'published_to', { type: 'time', test: (report, time) => report.published_time <= time }],
  ['limit', 'limit', { type: 'number', test: () => true }],
  ['cursor', 'cursor', { type: 'string', test: () => true }],
];

function fits(type, given) {
  if (type === 'list') return Array.isArray(given) && given.every((each) => typeof each === 'string');
  return type === 'time' ? /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/.test(given) : typeof given === type;
}

const listed = ({ id, title, summary, source, severity, published_time, threat_type, tags, targets }) => ({
  id,
  title,
  summary,
  source,
  severity,
  published_time,
  threat_type,
  tags: Object.values(tags).flat(),
  ...targets,
});

export function searchReports(body) {
  const asked = Object.entries(body).map(([name, given]) => ({
    name,
    given,
    filter: FILTERS.find(([v3]) => v3 === name)?.[2],
  }));
  const wrong = asked.find(({ filter, given }) => !filter || !fits(filter.type, given));
  if (wrong) return { status: 400, msg: `Invalid parameter:${wrong.name}` };
  const found = REPORTS.filter((report) => asked.every(({ filter, given }) => filter.test(report, given)));
  if (!found.length) return { status: 204, raw: '' };
  const from = Number(body.cursor?.replace('after-', '') ?? 0);
  const items = found.slice(from, from + (body.limit ?? 20)).map(listed);
  const end = from + items.length;
  return {
    data: { total: found.length, limit: items.length, cursor: end < found.length ? `after-${end}` : '', items },
  };
}

const FROM_QUERY = {
  list: (text) => text.split(','),
  boolean: (text) => ({ true: true, false: false })[text],
  number: Number,
};

export function searchOlderReports(parameters) {
  const fields = Object.entries(parameters).map(([name, text]) => {
    const [v3 = `${name} in v2`, , { type } = {}] = FILTERS.find(([, v2]) => v2 === name) ?? [];
    return [v3, (FROM_QUERY[type] ?? String)(text)];
  });
  return searchReports(Object.fromEntries(fields));
}

export function reportById(id) {
  const report = REPORTS.find((each) => each.id === id);
  return report ? { data: report } : { status: 204, raw: '' };
}
