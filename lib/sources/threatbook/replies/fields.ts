// Field readers that never fail: an absent, null or odd optional field reads as missing and costs no verdict.
import { z } from 'zod';
import type { Verdict } from '@/lib/intel/findings';

const LONGEST_TEXT = 300;

const orMissing = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

export const record = <Shape extends z.ZodRawShape>(shape: Shape) => orMissing(z.object(shape));

export const longText = orMissing(z.string().trim().min(1));
export const text = longText.transform((value) => value?.slice(0, LONGEST_TEXT));
export const flag = orMissing(z.boolean());
export const count = orMissing(z.union([z.number(), z.string().regex(/^\d+$/).transform(Number)]));

/** A text or a number, as text. */
export const scalar = orMissing(z.union([z.string().trim().min(1), z.number().transform(String)]));

export const scalars = <Name extends string>(...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, scalar])) as Record<Name, typeof scalar>;

export const dictionary = <Value extends z.ZodType>(value: Value) => z.record(z.string(), value).catch({});

export function parseJson(written: string): unknown {
  try {
    return JSON.parse(written);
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

/** Times carry no zone and are read as UTC. The service writes "no time" as a day in 1970. */
export const time = text.transform((value) => {
  const [, day, clock = '00:00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d:\d\d)(?:\.\d+)?(Z|[+-]\d\d:\d\d)?)?$/.exec(value ?? '') ?? [];
  const at = Date.parse(`${day}T${clock}${zone}`);
  return at >= Date.UTC(1971, 0) ? at : undefined;
});

/** `12/28`: how many engines flagged something. */
export const ratio = text.transform((value) => {
  const [, flagged, total] = /^(\d+)\s*\/\s*([1-9]\d*)$/.exec(value ?? '') ?? [];
  return total ? { flagged: Number(flagged), total: Number(total) } : undefined;
});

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
