// Undoes what mail, logs and line wrapping do to a value.
import { applyReplacements, NO_EDITS, type Edited, type Replacement } from './edits';
import { quotedPrintableEscapes } from './quoted-printable';
import { gapsInWrappedHashes } from './wrapped-hashes';

const MAY_BE_ESCAPED = /=3D|=\r?\n|#01[125]|\(0\)|[Mm][Dd]5|[Hh][Aa][-_ ]?[12]/;
const SHORT_TEXT = 200;
// Syslog writes a tab, a line feed and a carriage return in octal. A hash can start with the same digits.
const SYSLOG_ESCAPE = /#(?!(?:[\da-f]{32}|[\da-f]{40}|[\da-f]{64})\b)01[125]/gi;
// Windows DNS logs write the length of each label before it: `(3)cdn(7)example(3)com(0)`.
const COUNTED_NAME = /(?:\(\d\d?\)[\w-]{1,63}){2,40}\(0\)/g;
const COUNTED_LABEL = /\((\d+)\)([\w-]+)/g;

function syslogEscapes(text: string): Replacement[] {
  if (!text.includes('#01')) return [];
  return [...text.matchAll(SYSLOG_ESCAPE)].map(({ index, 0: escape }) => [
    index,
    index + escape.length,
    escape === '#011' ? '\t' : '\n',
  ]);
}

function countedNames(text: string): Replacement[] {
  if (!text.includes('(0)')) return [];
  return [...text.matchAll(COUNTED_NAME)].flatMap(({ index, 0: name }): Replacement[] => {
    const labels = [...name.matchAll(COUNTED_LABEL)];
    if (labels.some(([, length, label]) => Number(length) !== label!.length)) return [];
    // The name is written defanged, which tells the scan that it is a host whatever its suffix.
    return [[index, index + name.length, labels.map(([, , label]) => label).join('[.]')]];
  });
}

export function unescape(text: string): Edited {
  if (text.length < SHORT_TEXT && !MAY_BE_ESCAPED.test(text)) return { text, edits: NO_EDITS };
  const replacements = [quotedPrintableEscapes, syslogEscapes, countedNames, gapsInWrappedHashes].flatMap((find) =>
    find(text),
  );
  return applyReplacements(
    text,
    replacements.toSorted((a, b) => a[0] - b[0]),
  );
}
