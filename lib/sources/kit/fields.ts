// Field schemas that never fail: an absent, null or malformed field reads as missing. One schema reads both the verdict
// and the full report, so nothing in it may fail or throw, or a field that only the report shows would cost the verdict.
import { z } from 'zod';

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

/** A time without a zone is read as UTC. A day in 1970 stands for a missing time. */
export const time = text.transform((value) => {
  const [, day, clock = '00:00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d:\d\d)(?:\.\d+)?(?: UTC|(Z|[+-]\d\d:\d\d))?)?$/.exec(value ?? '') ?? [];
  const at = Date.parse(`${day}T${clock}${zone}`);
  return at >= Date.UTC(1971, 0) ? at : undefined;
});

/** A time that is given in seconds since 1970. */
export const epoch = count.transform((seconds) => seconds && seconds * 1000);

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
