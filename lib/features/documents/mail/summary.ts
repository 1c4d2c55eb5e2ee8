// What a list keeps of a mail to show above its rows. These are facts. The warning signs depend on the user's own
// domains, which can change, so they are worked out when the mail is shown.
import { z } from 'zod';
import { indicatorSchema } from '@/lib/intel/schemas';

const text = z.string();
const mailbox = z.object({ name: text, address: text });

/** One `Received` header: the address and the reverse-DNS name that the server `by` took the mail from. */
const hop = z.object({ address: indicatorSchema.optional(), name: text.optional(), by: text.optional() });
export type Hop = z.output<typeof hop>;

/** `hopsAbove` counts the servers that handled the mail after these results were written. */
const checks = z.object({
  server: text.optional(),
  hopsAbove: z.number(),
  spf: text.optional(),
  dkim: text.optional(),
  dmarc: text.optional(),
});
export type Checks = z.output<typeof checks>;

export const mailSummarySchema = z.object({
  source: text,
  /** How many mails or files this one is attached inside. */
  depth: z.number(),
  subject: text,
  from: z.array(mailbox),
  replyTo: z.array(mailbox),
  hops: z.array(hop),
  checks: checks.optional(),
  linkHosts: z.array(text),
  misleadingLinks: z.array(z.object({ shown: text, target: text })),
  /** The attachments that hold a QR code. The empty string stands for the body. */
  qrCodesIn: z.array(text),
  attachments: z.array(z.object({ name: text, size: z.number(), sha256: text })),
});
export type MailSummary = z.output<typeof mailSummarySchema>;
