// Splits a list that was typed, or pasted from a spreadsheet or a configuration file.

/** `faults` are for whoever wrote the list. `values` hold all that could be read, also from an entry with a fault. */
export type ListReading = { values: string[]; faults: string[] };

const COMMENT = /(?<=^|[\s,;])(?:#|\/\/).*/;
const BULLET = /^\s*[-*•]\s+/;
/** Text in round brackets, or a name with a colon at the start of the line. */
const REMARK = /\([^()]*\)|^[^:\t]+:\s/g;

/**
 * The lines that hold entries, without comments and remarks. In a spreadsheet's row, the cells that only name the entry
 * are left out, and so is a row of headings. `mayBeEntry` is generous, so that a mistyped entry is reported, not skipped.
 */
export function entryLines(typed: string, mayBeEntry: (text: string) => boolean): string[] {
  const lines = typed
    .replace(/[\u200b-\u200d\u2060]/g, '')
    .replace(/[[({](?:\.|dot)[\])}]/gi, '.')
    .split(/[\r\n]+/)
    .map((line) => line.replace(COMMENT, '').replace(BULLET, ''))
    .filter((line) => line.trim());
  return lines.flatMap((line, at) => {
    const bare = mayBeEntry(line) ? line.replace(REMARK, (remark) => (mayBeEntry(remark) ? remark : ' ')) : line;
    const cells = bare
      .replace(/["'“”‘’`<>]|^\s*\[(?=\s*["']|\s*$)|(?<=["']\s*|^\s*)\]\s*$/g, ' ')
      .split('\t')
      .flatMap((cell) => cell.trim() || []);
    const entries = cells.filter(mayBeEntry);
    const isHeading = at === 0 && lines.length > 1 && cells.length > 1;
    return entries.length ? entries.join('\t') : isHeading ? [] : cells.join(' ') || [];
  });
}

export function valuesOrThrow({ values, faults }: ListReading): string[] {
  if (faults.length) throw new Error(faults.slice(0, 3).join('\n'));
  return values;
}
