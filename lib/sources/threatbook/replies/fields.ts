// Field schemas that never fail: an absent, null or malformed field reads as missing. One schema reads both the verdict
// and the full report, so nothing in it may fail or throw, or a field that only the report shows would cost the verdict.
import { z } from 'zod';
import type { Indicator } from '@/lib/finder';
import type { Assessment, Verdict } from '@/lib/intel/findings';

/** An assessment without the time of the check. `hashes` are all the hashes of a file. */
export type Reading = Omit<Assessment, 'checkedAt'> & { hashes?: Indicator[] };

const LONGEST_TEXT = 300;

export const orMissing = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

export const record = <Shape extends z.ZodRawShape>(shape: Shape) => orMissing(z.object(shape));

export const longText = orMissing(z.string().trim().min(1));
/** For fields that go into an assessment, which is stored and so must stay small. */
export const text = longText.transform((value) => value?.slice(0, LONGEST_TEXT));
export const flag = orMissing(z.boolean());
export const count = orMissing(z.union([z.number(), z.string().regex(/^\d+$/).transform(Number)]));

/** A string or a number, as a string. */
export const scalar = orMissing(z.union([z.string().trim().min(1), z.number().transform(String)]));

export const scalars = <Name extends string>(...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, scalar])) as Record<Name, typeof scalar>;

export const dictionary = <Value extends z.ZodType>(value: Value) => z.record(z.string(), value).catch({});

export function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** Keeps the readable items. A lone item counts as a list of one. */
export const list = <Item extends z.ZodType>(item: Item) =>
  z
    .preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item))
    .transform((items) => items.filter((each): each is NonNullable<z.output<Item>> => each !== undefined))
    .prefault([]);

export const texts = list(text);

/** A time without a zone is read as UTC. The service writes a missing time as a day in 1970. */
export const time = text.transform((value) => {
  const [, day, clock = '00:00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d:\d\d)(?:\.\d+)?(Z|[+-]\d\d:\d\d)?)?$/.exec(value ?? '') ?? [];
  const at = Date.parse(`${day}T${clock}${zone}`);
  return at >= Date.UTC(1971, 0) ? at : undefined;
});

/** Reads `12/28` as 12 of 28 engines. */
export function parseRatio(ratio = ''): { flagged: number; total: number } | undefined {
  const [, flagged, total] = /^(\d+)\s*\/\s*([1-9]\d*)$/.exec(ratio) ?? [];
  return total ? { flagged: Number(flagged), total: Number(total) } : undefined;
}

const VERDICTS = new Map<string | undefined, Verdict>([
  ['malicious', 'malicious'],
  ['suspicious', 'suspicious'],
  ['unknown', 'unknown'],
  ['benign', 'benign'],
  ['clean', 'benign'],
]);

export const verdict = text.transform((word) => VERDICTS.get(word?.toLowerCase()));

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The service puts some fields in `data` and some beside it, and its examples disagree on which. `data` wins. */
export function payload(body: unknown): Record<string, unknown> {
  if (!isObject(body)) return {};
  const inside = isObject(body.data) ? Object.entries(body.data).filter(([, value]) => value !== null) : [];
  return { ...body, ...Object.fromEntries(inside) };
}
