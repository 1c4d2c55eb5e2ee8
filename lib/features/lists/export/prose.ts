// Makes free text safe to export. Reasons, notes and names come from pages, files and the service, so every export
// treats them as untrusted.

const HIDDEN = /[^\P{Cc}\t\n\r]|[\p{Bidi_Control}\p{Cs}\u200b\u2060\ufeff]/gu;
// Nearly all text is plain ASCII, and this test is several times faster than `HIDDEN`.
const PLAIN = /^[ -~\n]*$/;
const LINE_BREAKS = /[\t\n\r\u2028\u2029]+/g;
const DOTTED = /[\p{L}\p{M}\p{N}_.-]+/gu;
// Leaves `9.8`, `1.2.3` and `e.g.` alone.
const HAS_SUFFIX = /\.\p{L}[\p{L}\p{M}]|www\./iu;

/** Replaces characters that would reorder or hide text with their code, such as `[U+202E]`. Line breaks are kept. */
export const visible = (text: string): string =>
  PLAIN.test(text)
    ? text
    : text.replace(HIDDEN, (hidden) => `[U+${hidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}]`);

export const oneLine = (text: string): string => visible(text).replace(LINE_BREAKS, ' ').trim();

/** Keeps a full stop at the end of a sentence, and a dot that is already defanged. */
export const defangDots = (text: string): string => text.replace(/\.(?=[^.])/g, '[.]');

const isIpv6 = (run: string): boolean => /\w/.test(run) && (run.includes('::') || run.split(':').length > 6);

function defangScheme(scheme: string): string {
  if (/^(?:hxxps?|fxp)$/i.test(scheme)) return `${scheme}://`;
  return /^(?:https?|ftp)$/i.test(scheme) ? `${scheme.replace(/t/gi, 'x')}://` : `${scheme}[://]`;
}

/**
 * Defangs anything that looks like a link. The finder is too strict for this: it knows that `invoice.zip` is a file,
 * but a mail client turns it into a link.
 */
export const defangProse = (text: string): string =>
  text
    .replace(/([a-z]{0,6}):\/\//gi, (whole, scheme: string, at: number) =>
      text[at + whole.length] === ']' ? whole : defangScheme(scheme),
    )
    .replace(/\d{1,3}(?:\.\d{1,3}){3,}/g, defangDots)
    .replace(DOTTED, (name) => (HAS_SUFFIX.test(name) ? defangDots(name) : name))
    .replace(/(?<!\w)[\da-f]{0,4}(?::[\da-f]{0,4}){2,8}(?![\w:])/gi, (run) =>
      isIpv6(run) ? run.replaceAll(':', '[:]') : run,
    )
    // Outlook turns the path of a file share into a link.
    .replace(/(?<!\S)\\\\(?=\w)/g, '[\\\\]');

export const utcMinute = (time: number): string => `${new Date(time).toISOString().slice(0, 16).replace('T', ' ')} UTC`;

/** A place such as `mail.eml › From`, without the file that the list is named after. */
export const placeIn = (listName: string, source: string): string =>
  source.startsWith(`${listName} › `) ? source.slice(`${listName} › `.length) : source;
