// What a reader finds in a document. A reader knows its format and nothing of indicators or lists.
// Nothing in a document is rendered, run or fetched.

export type Piece = {
  /** Where it is in the document: a page or a sheet. */
  place?: string;
} & (
  | { kind: 'text' | 'qr-code'; text: string }
  /** Scripts and styles, where a dotted name is seldom a host. */
  | { kind: 'code'; text: string }
  | { kind: 'table'; rows: string[][] }
  /** A link that a reader clicks, with the text that it shows. */
  | { kind: 'link'; url: string; text?: string }
  /** An address that the document itself loads or sends to. */
  | { kind: 'target'; url: string }
  | { kind: 'file'; name: string; bytes: Uint8Array }
  /** Completes a sentence that starts with the name of the document and the place. */
  | { kind: 'remark'; text: string }
);

export type Pieces = AsyncIterable<Piece> | Iterable<Piece>;

/** Why a whole document cannot be read. The message completes "Its name is …". */
export class Unreadable extends Error {}

export const damaged = (what: string, cause?: unknown): Unreadable =>
  new Unreadable(`a damaged or incomplete ${what}. Save or download it again.`, { cause });

export const bytesOfBase64 = (base64: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
