// One line of a list, or one cell or string, on its way to the finder.
import { addLine, eachLine, type Batch } from './batch';
import type { Role } from './role';
import { joinWrappedHashes } from './wrapped-hashes';

/** The heading itself is never shown to the finder, which might find something in it on every row. */
const CUES: Record<Role, string> = {
  listed: 'host: ',
  host: 'host: ',
  version: 'version: ',
  name: 'user: ',
  plain: '',
};

const SHORTEST_WITHOUT_SIGN = 'CVE-2031-1044'.length;
const SIGN = /[.:[({]/;
const URL_ALONE = /^(?:h[tx]{2}ps?|f[tx]p)\[?:\S+$/i;
// Indentation, a bullet or number, and Excel's two ways to keep a cell as text.
const LEAD = /^\s*(?:[-*•]\s+|\d{1,6}[.)]\s+|=(?=")|'(?!.*'))?/;
const COMMENT = /\s(?:#|\/\/|;\s)/;
const PLAIN_WORD = /(?:^|\s)[^\s.:]{1,12}(?:\s|$)/;

export const mayHoldIndicator = (text: string): boolean => text.length >= SHORTEST_WITHOUT_SIGN || SIGN.test(text);

/** Adds a line that is taken at its word if it holds nothing but values, and perhaps a comment. */
export function addListed(batch: Batch, line: string, cue = ''): void {
  const from = LEAD.exec(line)![0].length;
  const comment = line.search(COMMENT);
  const values = line.slice(from, comment < 0 ? undefined : comment).trimEnd();
  const length = PLAIN_WORD.test(values) ? 0 : values.length;
  addLine(batch, cue + line, cue.length + from, cue.length + from + length);
}

/** Adds a cell or a string. A URL that fills it ends where it ends, whatever its punctuation. */
export function addField(batch: Batch, text: string, role: Role): void {
  const cue = CUES[role];
  eachLine(joinWrappedHashes(text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text), (written) => {
    const line = written.trim();
    if (role === 'listed') addListed(batch, line, cue);
    else if (URL_ALONE.test(line)) addLine(batch, line, 0, line.length);
    else addLine(batch, cue + line);
  });
}

/** Keeps the finder from reading the next field as more of a list, or as the object of the last field's words. */
export const endField = (batch: Batch): void => addLine(batch, '~');
