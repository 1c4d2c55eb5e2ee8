import { z } from 'zod';
import { isReportId, type ReportHead, type ReportPage, type ThreatReport } from '@/lib/intel/threat-reports';
import {
  code,
  day,
  facts,
  link,
  paragraph,
  prose,
  joinUnique,
  sections,
  table,
  technique,
  value,
} from '@/lib/sources/kit/blocks';
import { count, list, longText, orMissing, record, scalar, scalars, texts, time } from '@/lib/sources/kit/fields';
import { payload } from './fields';

const organisations = list(record({ ...scalars('org_name', 'website'), org_industry: texts, hq_region: texts }));
const targetFields = {
  organizations: texts,
  regions: texts,
  industries: texts,
  products: texts,
  target_orgs: organisations,
};

const headSchema = z.object({
  ...scalars('id', 'title', 'summary', 'severity', 'source'),
  published_time: time,
  threat_type: texts,
  // A report groups its tags by kind. A search result has one list, which is read as a single group.
  tags: z.union([z.record(z.string(), texts), texts.transform((all): Record<string, string[]> => ({ all }))]),
  ...targetFields,
});
const pageSchema = z.object({ total: count, cursor: scalar, items: orMissing(z.array(orMissing(headSchema))) });

function readHead(reply: z.output<typeof headSchema>): ReportHead | undefined {
  const { id, title, summary, severity, source } = reply;
  if (!title && !id) return undefined;
  const named = reply.target_orgs.flatMap(({ org_name }) => org_name ?? []);
  return {
    id: id && isReportId(id) ? id : undefined,
    title: title ?? `Report ${id}`,
    summary,
    severity,
    source,
    publishedAt: reply.published_time,
    tags: [...new Set([...reply.threat_type, ...Object.values(reply.tags).flat()])],
    targets: [...new Set([...reply.organizations, ...named, ...reply.products, ...reply.industries, ...reply.regions])],
  };
}

export function readReportPage(body: unknown): ReportPage | undefined {
  const { total, cursor, items } = pageSchema.parse(payload(body));
  if (!items) return total === 0 ? { reports: [], total } : undefined;
  const reports = items.flatMap((item) => (item && readHead(item)) ?? []);
  // A page whose items are all unreadable must not look like a search without results.
  if (items.length && !reports.length) return undefined;
  return { reports, total, nextCursor: reports.length ? cursor : undefined };
}

/** The item type of the IOC lists is not documented. If an item is an object, its strings are joined. */
const iocList = list(
  z.union([
    z.string().min(1),
    z.record(z.string(), scalar).transform((item) => joinUnique(' ', ...Object.values(item))),
    scalar,
  ]),
);
const advice = list(record(scalars('name', 'desc', 'type')));
const snippets = list(record(scalars('description', 'type', 'script_type', 'code')));

const reportSchema = headSchema.extend({
  ...scalars('category', 'event_time'),
  update_time: time,
  targets: record(targetFields),
  impacts: advice,
  mitigations: advice,
  ttps: list(record(scalars('tactic', 'technique_id', 'technique', 'technique_desc'))),
  iocs: record({ ip: iocList, domain: iocList, hash: iocList, url: iocList }),
  cves: list(record(scalars('cve_id', 'name'))),
  rules: snippets,
  malicious_commands: snippets,
  malicious_scripts: snippets,
  malcious_file: texts,
  malicious_file: texts,
  reference_link: list(longText),
});

const snippetBlocks = (all: z.output<typeof snippets>) =>
  all.map((each) => paragraph(code(each.code), joinUnique(': ', each.type ?? each.script_type, each.description)));

export function readReport(body: unknown, raw: string): ThreatReport | undefined {
  const reply = reportSchema.parse(payload(body));
  const head = readHead(reply);
  if (!head) return undefined;
  const { targets, tags, iocs } = reply;
  const kinds = Object.entries({ 'IP address': iocs?.ip, Domain: iocs?.domain, URL: iocs?.url, Hash: iocs?.hash });
  const indicators = kinds.flatMap(([type, all = []]) => all.map((indicator) => ({ type, indicator })));
  const content = sections({
    Summary: [
      paragraph(head.summary),
      facts({
        Category: reply.category,
        Happened: reply.event_time?.startsWith('1970') ? undefined : reply.event_time,
        Updated: day(reply.update_time),
        Actors: tags.threat_actors,
        Malware: tags.virus_family,
        Tools: tags.attack_tools,
      }),
    ],
    Indicators: [
      table(indicators, ({ type, indicator }) => ({ Indicator: value(indicator), Type: type })),
      table([...reply.malcious_file, ...reply.malicious_file], (name) => ({ Name: code(name) }), 'Files'),
    ],
    CVEs: [table(reply.cves, ({ cve_id, name }) => ({ Id: value(cve_id), Name: name }))],
    Targets: [
      facts({
        Industries: targets?.industries,
        Regions: targets?.regions,
        Products: targets?.products,
        Organisations: targets?.organizations,
      }),
      table([...reply.target_orgs, ...(targets?.target_orgs ?? [])], (each) => ({
        Organisation: each.org_name,
        Site: value(each.website),
        Industry: each.org_industry,
        'Based in': each.hq_region,
      })),
    ],
    Impact: [table(reply.impacts, ({ name, desc }) => ({ Impact: name, Detail: prose(desc) }))],
    Techniques: [
      table(reply.ttps, (each) => ({
        Tactic: each.tactic,
        Technique: technique(each.technique_id, each.technique),
        Use: prose(each.technique_desc),
      })),
    ],
    'Detection rules': snippetBlocks(reply.rules),
    'Commands and scripts': snippetBlocks([...reply.malicious_commands, ...reply.malicious_scripts]),
    Mitigations: [table(reply.mitigations, ({ name, desc }) => ({ Measure: name, Detail: prose(desc) }))],
    References: [table(reply.reference_link, (url) => ({ Link: link(url) }))],
  });
  return {
    ...head,
    sections: content,
    indicators: [...indicators.map(({ indicator }) => indicator), ...reply.cves.map(({ cve_id }) => cve_id)].filter(
      (each) => each !== undefined,
    ),
    raw,
  };
}
