/** JSON with one row a line: fit for `grep` and `diff`, and half the size of the indented form. */
export function jsonWithRows(head: object, key: string, rows: readonly object[]): string {
  const opening = JSON.stringify(head, undefined, 2).slice(0, -'\n}'.length);
  const body = rows.map((row) => `\n    ${JSON.stringify(row)}`).join(',');
  return `${opening},\n  ${JSON.stringify(key)}: [${body}\n  ]\n}\n`;
}
