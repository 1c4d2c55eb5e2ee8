// Settings as a file. It never holds a key, a token or a password.
import { z } from 'zod';
import { templateFault } from './pivot-templates';
import { fileSettingsSchema, readSettings, type FileSettings, type Settings } from './schema';
import {
  MOST_SUBSCRIPTIONS,
  parseSubscription,
  sharedSubscriptionSchema,
  type SharedSubscription,
} from './subscriptions';
import { parseAddress, parseSite, withStoredForms } from './typed-values';

const FORMAT = 'ioc-loupe-settings';
const VERSION = 1;

export type Transfer = { address?: string; settings: FileSettings; subscriptions?: SharedSubscription[] };

export const settingsFile = ({ address, settings, subscriptions }: Transfer): string =>
  `${JSON.stringify({ format: FORMAT, version: VERSION, address, settings, subscriptions }, null, 2)}\n`;

const envelope = z.object({ format: z.literal(FORMAT), version: z.int() });
const content = z.object({
  address: z.string().optional(),
  settings: fileSettingsSchema,
  subscriptions: z.array(sharedSubscriptionSchema).max(MOST_SUBSCRIPTIONS).optional(),
});

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`It is not valid JSON (${error instanceof Error && error.message}).`, { cause: error });
  }
}

/** The settings that a file names. What it lacks inside one of them, such as one feed, stays as the user has it. */
export function changesIn({ settings }: Transfer, own: Settings): Partial<Settings> {
  return Object.fromEntries(Object.entries(readSettings(settings, own)).filter(([name]) => name in settings));
}

/** The file is taken whole or not at all. An error names what is wrong with it. */
export function readSettingsFile(text: string): Transfer {
  const json = parsed(text);
  const version = envelope.safeParse(json).data?.version;
  if (version === undefined) throw new Error('It is not a settings file of IOC Loupe.');
  if (version > VERSION) throw new Error('It is from a newer IOC Loupe. Update this one first.');
  const { data, error } = content.safeParse(json);
  if (error)
    throw new Error(
      error.issues
        .slice(0, 3)
        .map(({ path, message }) => `${path.join('.')}: ${message}.`)
        .join(' '),
    );
  const { sites, ownPivots = [] } = data.settings;
  for (const { name, template } of ownPivots)
    if (templateFault(template)) throw new Error(`The link “${name}”: ${templateFault(template)}`);
  const subscriptions = data.subscriptions?.map((each) => ({ ...each, address: parseSubscription(each).address }));
  const settings = {
    ...withStoredForms(data.settings),
    ...(sites && {
      sites: sites.map((rule) => ({
        ...rule,
        origin: rule.origin === 'file://' ? rule.origin : parseSite(rule.origin).origin,
      })),
    }),
  };
  return { address: data.address && parseAddress(data.address), settings, subscriptions };
}
