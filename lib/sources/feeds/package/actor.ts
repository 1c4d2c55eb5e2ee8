import type { Actor } from '../contents';
import { dateOf, isRevoked, LONGEST_NAME, textOf, textsOf, type StixObject } from './properties';

const MOST_ALIASES = 60;
const MOST_TRAITS = 12;

export const isActorType = (type: unknown): boolean => type === 'threat-actor' || type === 'intrusion-set';

export function actorOf(object: StixObject): Actor | undefined {
  const name = textOf(object.name, LONGEST_NAME);
  if (!name) return undefined;
  const aliases = textsOf([object.aliases], MOST_ALIASES, LONGEST_NAME).filter((alias) => alias !== name);
  // STIX 2.0 keeps an actor's types in `labels`.
  const types = object.threat_actor_types ?? object.labels;
  const motives = [object.primary_motivation, object.secondary_motivations, object.personal_motivations];
  const actor: Actor = { name, aliases, traits: textsOf([types, ...motives], MOST_TRAITS, LONGEST_NAME) };
  const date = dateOf(object);
  if (date !== undefined) actor.date = date;
  if (isRevoked(object)) actor.isRevoked = true;
  return actor;
}
