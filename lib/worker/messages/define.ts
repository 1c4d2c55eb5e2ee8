// How a message is defined. A screen is the popup, the side panel, the options page or the workbench. Not even a screen
// can read a key back. A frame is a content script, which lives in a stranger's process.
import { z } from 'zod';
import { text } from '@/lib/platform/messages/shapes';
import type { Frame } from '../frame-requests';

type Handler<Request, Sender, Reply> = { handle(request: Request, sender: Sender): Reply | Promise<Reply> }['handle'];
type Screen = { isPrivate: boolean };
type RequestOf<Shape extends z.ZodRawShape> = keyof Shape extends never ? unknown : z.output<z.ZodObject<Shape>>;

export type Message<Request = unknown, Reply = unknown> = {
  schema: z.ZodType;
  fromScreen?: Handler<Request, Screen, Reply>;
  fromFrame?: Handler<Request, Frame, Reply>;
};

export const message = <Shape extends z.ZodRawShape, Reply>(
  shape: Shape,
  handlers: Omit<Message<RequestOf<Shape>, Reply>, 'schema'>,
): Message<RequestOf<Shape>, Reply> => ({
  schema: z.object(shape),
  ...handlers,
});
export const screen = <Shape extends z.ZodRawShape, Reply>(
  shape: Shape,
  fromScreen: Handler<RequestOf<Shape>, Screen, Reply>,
) => message(shape, { fromScreen });
export const frame = <Shape extends z.ZodRawShape, Reply>(
  shape: Shape,
  fromFrame: Handler<RequestOf<Shape>, Frame, Reply>,
) => message(shape, { fromFrame });

export const anyone = <Shape extends z.ZodRawShape, Reply>(
  shape: Shape,
  handle: Handler<RequestOf<Shape>, Screen, Reply>,
) => message(shape, { fromScreen: handle, fromFrame: handle });

export const id = text;
export const flag = z.boolean().optional();
export const sandbox = z
  .string()
  .regex(/^\w{1,64}$/)
  .optional();
