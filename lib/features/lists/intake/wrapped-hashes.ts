const WRAPPED = /(?<![\w.-])[\da-f]{8,63}(?:[ \t]*\n[ \t]*[\da-f]{1,63}(?![\w.-]))+/gi;
const MAY_BE_WRAPPED = /\n(?<=[\da-f]{8}[ \t]*\n)[ \t]*[\da-f]/i;
const LENGTHS = new Set([32, 40, 64]);

/** Joins the pieces of a run of lines from its start. Lines that are each a whole hash stay apart. */
function joinRun(run: string): string {
  const pieces = run.split(/\s+/);
  const lines: string[] = [];
  for (let at = 0; at < pieces.length; at++) {
    let [joined, count] = [pieces[at]!, 0];
    for (let more = 1, text = joined; at + more < pieces.length && text.length < 64; more++) {
      const piece = pieces[at + more]!;
      // A piece that is longer than the first, or that is a whole hash or a number, starts something else.
      if (
        piece.length > pieces[at]!.length ||
        LENGTHS.has(piece.length) ||
        (LENGTHS.has(text.length) && !/\D/.test(piece))
      )
        break;
      text += piece;
      if (LENGTHS.has(text.length)) [joined, count] = [text, more];
      if (piece.length < pieces[at]!.length) break;
    }
    lines.push(joined);
    at += count;
  }
  return lines.join('\n');
}

/** The finder drops the pieces of a wrapped hash that has no label. In a list or a cell, they can be joined instead. */
export const joinWrappedHashes = (text: string): string =>
  MAY_BE_WRAPPED.test(text) ? text.replace(WRAPPED, joinRun) : text;
