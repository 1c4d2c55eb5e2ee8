// Reads MISP's reply to a search, and to a check of its warning lists.
import { z } from 'zod';
import { readValue, type Indicator } from '@/lib/finder';
import type { Verdict } from '@/lib/intel/findings';
import { severityRank } from '@/lib/intel/verdict';
import { counted } from '@/lib/intel/counted';
import { day, facts, link, sections, table, verdictCell } from '@/lib/sources/kit/blocks';
import { count, epoch, list, orMissing, record, scalar, text } from '@/lib/sources/kit/fields';
import type { Reading } from '@/lib/sources/kit/further-source';
import { labelsOf, withoutFragment } from '@/lib/sources/kit/parts';

const LONGEST_TITLE = 60;
const MOST_SIGHTINGS = 50;
const SIGHTINGS = ['Seen', 'False positive', 'Expired'];
/** The strictest first. White and clear do not restrict sharing. */
const TLPS = ['TLP:RED', 'TLP:AMBER+STRICT', 'TLP:AMBER', 'TLP:GREEN'];

const isSet = z
  .unknown()
  .optional()
  .transform((flag) => flag === true || flag === 1 || flag === '1');
const named = record({ name: text }).transform((each) => each?.name);

const attributeSchema = z.object({
  value: z.string(),
  type: text,
  category: text,
  comment: text,
  to_ids: isSet,
  deleted: isSet,
  timestamp: epoch,
  Tag: list(named),
  Sighting: list(record({ type: count, date_sighting: epoch, Organisation: named })),
  warnings: list(record({ warninglist_name: text })),
  Event: record({ id: count, info: text, date: text, threat_level_id: scalar, Orgc: named, Tag: list(named) }),
});
type Attribute = z.output<typeof attributeSchema>;

const searchSchema = orMissing(z.object({ response: z.object({ Attribute: z.array(orMissing(attributeSchema)) }) }));
const warningListsSchema = orMissing(z.record(z.string(), z.array(named)));

/** A type such as `domain|ip` has two values. A file's name or a port is not the value that was asked. */
function isExact({ type = '', value }: Attribute, subject: Indicator): boolean {
  const kinds = type === 'malware-sample' ? ['filename', 'md5'] : type.split('|');
  return (kinds.length > 1 ? value.split('|') : [value]).some((half, at) => {
    const listed = kinds[at] === 'filename' || kinds[at] === 'port' ? undefined : readValue(half);
    return listed?.type === subject.type && withoutFragment(listed) === withoutFragment(subject);
  });
}

const isDisputed = ({ warnings, Sighting }: Attribute) =>
  warnings.length > 0 || Sighting.some(({ type }) => type === 1);

function verdictOf(attribute: Attribute): Verdict {
  if (!attribute.to_ids || attribute.type === 'vulnerability') return 'unknown';
  const isRated = ['1', '2', '3'].includes(attribute.Event?.threat_level_id ?? '');
  return isRated && !isDisputed(attribute) ? 'malicious' : 'suspicious';
}

const tagsOf = ({ Tag, Event }: Attribute) => [...new Set([...Tag, ...(Event?.Tag ?? [])])];

const reportOn = (attributes: Attribute[], warningLists: string[], address: string) =>
  sections({
    '': [
      table(attributes, (attribute) => {
        const { id, info = 'An event', date, Orgc } = attribute.Event ?? {};
        return {
          Event: link(id === undefined ? undefined : `${address}/events/view/${id}`, info),
          Says: verdictCell(verdictOf(attribute)),
          From: [Orgc, date].flatMap((each) => each ?? []),
          Attribute: [attribute.category, attribute.type, attribute.comment].flatMap((each) => each ?? []),
          Tags: tagsOf(attribute),
        };
      }),
      table(
        attributes.flatMap(({ Sighting }) => Sighting).slice(0, MOST_SIGHTINGS),
        (each) => ({ Date: day(each.date_sighting), Kind: SIGHTINGS[each.type ?? 0], By: each.Organisation }),
        'Sightings',
      ),
      facts({ 'Warning lists': warningLists, Page: link(`${address}/`, 'Open MISP') }),
    ],
  });

function readAttributes(attributes: Attribute[]): Reading {
  const [lead] = attributes;
  if (!lead) return 'nothing';
  const tags = attributes.flatMap(tagsOf);
  const tlp = TLPS.find((level) => tags.some((tag) => tag.toUpperCase().replaceAll(/[\s"]/g, '') === level));
  const names = tags.flatMap((tag) => /^misp-galaxy:[^=]+="?([^"]+)/.exec(tag)?.[1] ?? []);
  const warningLists = [
    ...new Set(attributes.flatMap(({ warnings }) => warnings.flatMap((each) => each.warninglist_name ?? []))),
  ];
  const events = new Set(attributes.map(({ Event }) => Event?.id)).size;
  const sightings = attributes.flatMap(({ Sighting }) => Sighting).filter(({ type }) => !type).length;
  const title = lead.Event?.info ?? 'An event';
  const detail = [
    `“${title.length > LONGEST_TITLE ? `${title.slice(0, LONGEST_TITLE).toWellFormed()}…` : title}”`,
    events > 1 && `${events - 1} more`,
    sightings > 0 && counted(sightings, 'sighting'),
    isDisputed(lead) && 'disputed',
  ];
  return {
    verdict: verdictOf(lead),
    labels: [
      ...labelsOf('name', ...names, ...tags.filter((tag) => !tag.includes(':'))),
      ...labelsOf('neutral', ...warningLists),
    ],
    reasons: [{ labels: [], updatedAt: lead.timestamp, expired: false }],
    facts: { detail: detail.filter(Boolean).join(', '), tlp },
    report: (address) => reportOn(attributes, warningLists, address),
  };
}

function readWarningLists(body: unknown, subject: Indicator): Reading | undefined {
  const names = warningListsSchema.parse(body)?.[withoutFragment(subject)]?.flatMap((name) => name ?? []);
  if (!names?.length) return undefined;
  return {
    labels: labelsOf('neutral', ...names),
    facts: { detail: 'on a warning list' },
    report: (address) => reportOn([], names, address),
  };
}

export function read(body: unknown, subject: Indicator): Reading | undefined {
  const found = searchSchema.parse(body)?.response.Attribute;
  if (!found) return readWarningLists(body, subject);
  const exact = found.flatMap((each) => (each && !each.deleted && isExact(each, subject) ? each : []));
  // An attribute that cannot be read may be the very one that was asked for.
  if (!exact.length && found.includes(undefined)) return undefined;
  const newest = exact.toSorted((a, b) => (b.timestamp ?? 0) - (a.timestamp ?? 0));
  return readAttributes(newest.toSorted((a, b) => severityRank(verdictOf(a)) - severityRank(verdictOf(b))));
}
