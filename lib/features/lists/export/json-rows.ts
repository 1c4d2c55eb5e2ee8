/** Writes JSON with one row per line. This works well with `grep` and `diff`, and is half the size of indented JSON. */
export function jsonWithRows(head: object, key: string, rows: readonly object[]): string {
  const opening = JSON.stringify(head, undefined, 2).slice(0, -'\n}'.length);
  const body = rows.map((row) => `\n    ${JSON.stringify(row)}`).join(',');
  return `${opening},\n  ${JSON.stringify(key)}: [${body}\n  ]\n}\n`;
}
