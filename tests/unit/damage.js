// Ways to damage a reply, field by field.

export const pathsIn = (value, above = []) =>
  Object.entries(value ?? {}).flatMap(([key, inner]) => [
    [...above, key],
    ...(typeof inner === 'object' ? pathsIn(inner, [...above, key]) : []),
  ]);

export function withValue(body, path, value) {
  const copy = structuredClone(body);
  path.slice(0, -1).reduce((inner, key) => inner[key], copy)[path.at(-1)] = value;
  return JSON.parse(JSON.stringify(copy));
}

export const ODD_VALUES = [undefined, null, '', 'odd', -1, 1e308, [], [null], {}, { constructor: 1 }];
