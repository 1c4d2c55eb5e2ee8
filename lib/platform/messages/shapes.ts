// The shapes that several messages share. The table of messages is in `lib/worker/messages`.
import { z } from 'zod';
import { indicatorSchema as indicator, LONGEST_VALUE } from '@/lib/intel/schemas';

const LARGEST_BATCH = 2000;

export const text = z.string().max(LONGEST_VALUE);
export const indicators = z.array(indicator).max(LARGEST_BATCH);

/**
 * What the user did. `known` never spends: it shows what is known, and keeps an open card up to date. `step` is a hover
 * by keyboard.
 */
export const action = z.enum(['hover', 'step', 'click', 'refresh', 'compromise', 'known', 'auto']);
export type Action = z.output<typeof action>;

/** What a mark stands for. With no indicator, it is an encoded command, or the page cut the value short. */
const subject = z.object({
  written: text,
  indicator: indicator.optional(),
  isEncoded: z.boolean().optional(),
  /** The link wrapper that the indicator came out of. */
  via: text.optional(),
  /** The indicator is a link's target, and this is what the link reads. */
  linkText: z.object({ text, names: indicator.optional() }).optional(),
  /** The indicator is a link's text, and this is where the link goes. */
  linkTarget: indicator.optional(),
});
export type Subject = z.output<typeof subject>;

const box = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
export type Box = z.output<typeof box>;

/** Where a card opens and how it looks. It stands beside `box` if that is as wide as a column of values. */
const placing = z.object({ box, isBeside: z.boolean(), theme: z.enum(['light', 'dark']) });
export type Placing = z.output<typeof placing>;

const cardContent = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('one'), subject, action }),
  z.object({
    kind: z.literal('list'),
    from: z.enum(['selection', 'link', 'page']),
    action,
    indicators,
    total: z.int(),
    decoded: z.array(z.object({ encoding: text, text })).optional(),
  }),
]);
export type CardContent = z.output<typeof cardContent>;

/** A card closes when the pointer leaves only if the `pointer` opened it, and takes the focus only on a `command`. */
const opener = z.enum(['pointer', 'command', 'panel']);
export type Opener = z.output<typeof opener>;

/** A frame too small for its card has the top frame draw it. `place` is the frame's index in the top window. */
export const relayed = z.discriminatedUnion('step', [
  z.object({ step: z.literal('open'), content: cardContent, placing, place: z.int(), opener }),
  z.object({ step: z.enum(['stay', 'leave', 'close', 'escape']) }),
]);
export type Relayed = z.output<typeof relayed>;

export const destination = z.discriminatedUnion('page', [
  z.object({ page: z.enum(['options', 'sources', 'files']) }),
  z.object({ page: z.enum(['lookup', 'hunt', 'reports', 'ignore', 'team']), indicator }),
  z.object({ page: z.literal('bulk'), from: z.enum(['page', 'selection']) }),
  z.object({ page: z.literal('pivot'), name: text, indicator }),
]);
export type Destination = z.output<typeof destination>;
