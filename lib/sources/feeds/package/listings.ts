import type { Listing } from '../contents';
import type { Indicator } from '@/lib/finder';
import { keyOf } from '@/lib/intel/indicator';
import type { ObjectVerdict } from './verdict';
import { readPattern } from './pattern';
import {
  dateOf,
  idOf,
  isRecord,
  isRevoked,
  listOf,
  MAX_NAME_LENGTH,
  textOf,
  timeOf,
  type StixObject,
} from './properties';
import { readCve, readHash, readObservable } from './values';

/** The STIX types that contain a value directly and are not indicators. */
export const VALUE_TYPES = new Set(['domain-name', 'ipv4-addr', 'ipv6-addr', 'url', 'file', 'vulnerability']);

function directValuesOf({ type, value, hashes, name, external_references }: StixObject) {
  if (type === 'file') {
    return Object.entries(isRecord(hashes) ? hashes : {}).map(([algorithm, hash]) =>
      typeof hash === 'string' ? readHash(algorithm, hash) : undefined,
    );
  }
  if (type === 'vulnerability') {
    const ids = listOf(external_references).slice(0, 100).filter(isRecord);
    return [readCve(name) ?? ids.map(({ external_id }) => readCve(external_id)).find(Boolean)];
  }
  return typeof value === 'string' ? [readObservable(type as string, value)] : [];
}

function valuesOf(object: StixObject): Iterable<Indicator> {
  if (object.type !== 'indicator') return directValuesOf(object).filter((value) => value !== undefined);
  const { pattern, pattern_type } = object;
  // STIX 2.0 has no `pattern_type`.
  const isStix = typeof pattern_type !== 'string' || /^stix/i.test(pattern_type);
  return isStix && typeof pattern === 'string' ? readPattern(pattern) : [];
}

/** One listing for each distinct value of an indicator, an observable or a vulnerability. */
export function* listingsOf(
  object: StixObject,
  { verdict, inbound, outbound, labels }: ObjectVerdict,
): Generator<Listing> {
  const id = idOf(object.id);
  const date = dateOf(object);
  const validUntil = timeOf(object.valid_until);
  const validFrom = timeOf(object.valid_from) ?? 0;
  const title = object.type === 'indicator' ? textOf(object.name, MAX_NAME_LENGTH) : undefined;
  const confidence =
    typeof object.confidence === 'string' ? Number(object.confidence.trim() || NaN) : object.confidence;
  const listed = new Set<string>();
  for (const indicator of valuesOf(object)) {
    const key = keyOf(indicator);
    if (listed.has(key)) continue;
    listed.add(key);
    const listing: Listing = { indicator, id: id ?? key, verdict, labels };
    if (inbound) listing.inbound = inbound;
    if (outbound) listing.outbound = outbound;
    if (typeof confidence === 'number' && confidence >= 0 && confidence <= 100) listing.confidence = confidence;
    if (date !== undefined) listing.date = date;
    if (validUntil !== undefined) listing.validUntil = validUntil;
    if (validFrom > Date.now()) listing.validFrom = validFrom;
    if (title && !title.includes(indicator.value)) listing.title = title;
    if (isRevoked(object)) listing.isRevoked = true;
    yield listing;
  }
}
