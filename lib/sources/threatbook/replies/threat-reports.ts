import { z } from 'zod';
import { isReportId, type ReportHead, type ReportPage, type ThreatReport } from '@/lib/intel/threat-reports';
import { code, day, facts, link, paragraph, parts, sections, table, technique, value } from '../report/blocks';
import { count, isObject, list, longText, payload, record, scalar, scalars, texts, time } from './fields';

const organisations = list(record({ ...scalars('org_name', 'website'), org_industry: texts, hq_region: texts }));
const targetFields = {
  organizations: texts,
  regions: texts,
  industries: texts,
  products: texts,
  target_orgs: organisations,
};

const head = z.object({
  ...scalars('id', 'title', 'summary', 'severity', 'source'),
  published_time: time,
  threat_type: texts,
  // A list in a search, and an object of lists in a report.
  tags: z.preprocess((given) => (isObject(given) ? Object.values(given).flat() : given), texts),
  ...targetFields,
});

function readHead(item: unknown): ReportHead | undefined {
  const wire = head.parse(isObject(item) ? item : {});
  const { id, title, summary, severity, source } = wire;
  if (!title && !id) return undefined;
  const named = wire.target_orgs.flatMap(({ org_name }) => org_name ?? []);
  return {
    id: id && isReportId(id) ? id : undefined,
    title: title ?? `Report ${id}`,
    summary,
    severity,
    source,
    publishedAt: wire.published_time,
    tags: [...new Set([...wire.threat_type, ...wire.tags])],
    targets: [...new Set([...wire.organizations, ...named, ...wire.products, ...wire.industries, ...wire.regions])],
  };
}

export function readReportPage(body: unknown): ReportPage | undefined {
  const fields = payload(body);
  const { total, cursor } = z.object({ total: count, cursor: scalar }).parse(fields);
  if (!Array.isArray(fields.items)) return total === 0 ? { reports: [], total } : undefined;
  const reports = fields.items.flatMap((item) => readHead(item) ?? []);
  return { reports, total, nextCursor: reports.length ? cursor : undefined };
}

/** The documentation shows no item of these lists, so an object gives whichever of its texts there are. */
const values = list(
  z.union([
    z.string().min(1),
    z.record(z.string(), scalar).transform((item) => parts(' ', ...Object.values(item))),
    scalar,
  ]),
);
const advice = list(record(scalars('name', 'desc', 'type')));
const listings = list(record(scalars('description', 'type', 'script_type', 'code')));

const detail = z.object({
  ...scalars('category', 'event_time'),
  update_time: time,
  targets: record(targetFields),
  target_orgs: organisations,
  tags: record({ threat_actors: texts, virus_family: texts, attack_tools: texts }),
  impacts: advice,
  mitigations: advice,
  ttps: list(record(scalars('tactic', 'technique_id', 'technique', 'technique_desc'))),
  iocs: record({ ip: values, domain: values, hash: values, url: values }),
  cves: list(record(scalars('cve_id', 'name'))),
  rules: listings,
  malicious_commands: listings,
  malicious_scripts: listings,
  malcious_file: texts,
  malicious_file: texts,
  reference_link: list(longText),
});

const listed = (all: z.output<typeof listings>) =>
  all.map((each) => paragraph(code(each.code), parts(': ', each.type ?? each.script_type, each.description)));

export function readReport(body: unknown, raw: string): ThreatReport | undefined {
  const about = readHead(payload(body));
  if (!about) return undefined;
  const wire = detail.parse(payload(body));
  const { targets, tags, iocs } = wire;
  const kinds = Object.entries({ 'IP address': iocs?.ip, Domain: iocs?.domain, URL: iocs?.url, Hash: iocs?.hash });
  const indicators = kinds.flatMap(([type, all = []]) => all.map((indicator) => ({ type, indicator })));
  const content = sections({
    Summary: [
      paragraph(about.summary),
      facts({
        Category: wire.category,
        Happened: wire.event_time?.startsWith('1970') ? undefined : wire.event_time,
        Updated: day(wire.update_time),
        Actors: tags?.threat_actors,
        Malware: tags?.virus_family,
        Tools: tags?.attack_tools,
      }),
    ],
    Indicators: [
      table(indicators, ({ type, indicator }) => ({ Indicator: value(indicator), Type: type })),
      table([...wire.malcious_file, ...wire.malicious_file], (name) => ({ Name: code(name) }), 'Files'),
    ],
    CVEs: [table(wire.cves, ({ cve_id, name }) => ({ Id: value(cve_id), Name: name }))],
    Targets: [
      facts({
        Industries: targets?.industries,
        Regions: targets?.regions,
        Products: targets?.products,
        Organisations: targets?.organizations,
      }),
      table([...wire.target_orgs, ...(targets?.target_orgs ?? [])], (each) => ({
        Organisation: each.org_name,
        Site: value(each.website),
        Industry: each.org_industry,
        'Based in': each.hq_region,
      })),
    ],
    Impact: [table(wire.impacts, ({ name, desc }) => ({ Impact: name, Detail: desc }))],
    Techniques: [
      table(wire.ttps, (each) => ({
        Tactic: each.tactic,
        Technique: technique(each.technique_id, each.technique),
        Use: each.technique_desc,
      })),
    ],
    'Detection rules': listed(wire.rules),
    'Commands and scripts': listed([...wire.malicious_commands, ...wire.malicious_scripts]),
    Mitigations: [table(wire.mitigations, ({ name, desc }) => ({ Measure: name, Detail: desc }))],
    References: [table(wire.reference_link, (url) => ({ Link: link(url) }))],
  });
  return {
    ...about,
    sections: content,
    indicators: [...indicators.map(({ indicator }) => indicator), ...wire.cves.map(({ cve_id }) => cve_id)].filter(
      (each) => each !== undefined,
    ),
    raw,
  };
}
