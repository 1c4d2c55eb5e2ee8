// iCalendar (RFC 5545). Long lines are folded, also in the middle of a link.
import { readHtml } from './html';
import { bytesOfBase64, type Piece } from './piece';

const PROPERTY = /^([\w-]+)((?:"[^"]*"|[^":])*):(.*)/;
/** These name the guests and the program, which are not indicators. */
const SKIPPED = /^(?:ATTENDEE|UID|PRODID|TZURL|RELATED-TO)$/i;

export const isCalendar = (text: string): boolean => /^\s*BEGIN:VCALENDAR/i.test(text);

function attachment(parameters: string, base64: string): Piece {
  const [, name = 'attachment'] = /FILENAME="?([^";]+)/i.exec(parameters) ?? [];
  try {
    return { kind: 'file', name, bytes: bytesOfBase64(base64) };
  } catch {
    return { kind: 'remark', text: `has a damaged attachment, ${name}.` };
  }
}

export function* readCalendar(calendar: string): Generator<Piece> {
  for (const line of calendar.replace(/\n[ \t]/g, '').split('\n')) {
    const [, name = '', parameters = '', value = line] = PROPERTY.exec(line) ?? [];
    const text = value.replace(/\\([\\,;nN])/g, (_, sign: string) => (/n/i.test(sign) ? '\n' : sign));
    if (SKIPPED.test(name)) continue;
    if (/ENCODING=BASE64/i.test(parameters)) yield attachment(parameters, value);
    else if (/text\/html/i.test(parameters)) yield* readHtml(text);
    else yield { kind: 'text', text };
  }
}
