// The full report on an indicator: everything that a reply holds, as sections that any view can draw.
import type { Finding, Label, Question } from './findings';

/**
 * A `value` is known to be a host or a hash, even where it does not look like one. Indicators become links there, and in
 * `code` and `prose`. Names stay text, and so does an `id` that only looks like a file's hash.
 */
export type Cell = { text: string; look?: 'value' | 'code' | 'prose' | 'id' | 'bad' | 'good'; href?: string };

/** One item of intelligence, and when it held. */
export type Sighting = {
  labels: Label[];
  source?: string;
  confidence?: number;
  from?: number;
  to?: number;
  expired: boolean;
};

/** A row of the process tree, in the order in which the tree is read. */
export type Process = { depth: number; name: string; pid?: string; command?: string };

export type Block = { caption?: string } & (
  | { kind: 'facts'; rows: { name: string; cell: Cell }[] }
  | { kind: 'table'; columns: string[]; rows: (Cell | null)[][] }
  | { kind: 'text'; cell: Cell }
  | { kind: 'labels'; labels: Label[] }
  | { kind: 'timeline'; sightings: Sighting[] }
  | { kind: 'tree'; processes: Process[] }
);

export type Section = { title: string; blocks: Block[] };

/** A sandbox environment that has run a file. */
export type Run = { id: string; name: string };

/** What a source reads from one raw reply. `name` is that of the part of the source that answered. */
export type ReplyReport = { name: string; sections: Section[]; runs?: Run[] };

/** One answer in full. A reply that the cache no longer holds, or that was too large to keep, has no `report`. */
export type ReportPart = { question: Question; report?: ReplyReport };

export type FullReport = {
  parts: ReportPart[];
  /** The sandbox environments that ran a file, and the one that the source shows by itself. */
  runs?: { usual?: string; all: Run[] };
  offersPorts: boolean;
  /** The finding on the open ports or on the chosen run, if the user has asked for either. */
  extra?: Finding;
};

export const mapBlocks = (sections: Section[], change: (block: Block) => Block): Section[] =>
  sections.map(({ title, blocks }) => ({ title, blocks: blocks.map(change) }));

/** The sections without the links that `mayOpen` refuses. Their text stays. */
export function withSafeLinks(sections: Section[], mayOpen: (href: string) => boolean): Section[] {
  const safe = (cell: Cell): Cell =>
    cell.href === undefined || mayOpen(cell.href) ? cell : { ...cell, href: undefined };
  return mapBlocks(sections, (block) => {
    if (block.kind === 'text') return { ...block, cell: safe(block.cell) };
    if (block.kind === 'facts')
      return { ...block, rows: block.rows.map(({ name, cell }) => ({ name, cell: safe(cell) })) };
    return block.kind === 'table'
      ? { ...block, rows: block.rows.map((row) => row.map((cell) => cell && safe(cell))) }
      : block;
  });
}
