import { h, render } from 'preact';
import { afterEach, expect, test, vi } from 'vitest';
import { send } from '@/lib/platform/messages/send';
import { useSettings } from '@/components/ui/use-settings';

vi.mock('@/lib/platform/messages/send', () => ({ send: vi.fn(), messageOf: String }));

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** A screen that draws nothing, so it needs no DOM. */
function openScreen() {
  vi.useFakeTimers();
  vi.stubGlobal('document', {});
  const [root, screen] = [{}, {}];
  const Screen = ({ status }) => void Object.assign(screen, useSettings(status));
  screen.hear = (settings) => render(h(Screen, { status: { settings } }), root);
  screen.hear({ keepsHistory: false });
  return screen;
}

test('a status from just before a change was stored does not undo it, and a later one counts', async () => {
  const screen = openScreen();
  send.mockResolvedValue({});
  screen.change({ keepsHistory: true });
  screen.hear({ keepsHistory: false });
  await vi.runAllTimersAsync();
  expect(screen.settings).toEqual({ keepsHistory: true });

  screen.hear({ keepsHistory: false });
  await vi.runAllTimersAsync();
  expect(screen.settings).toEqual({ keepsHistory: false });
});

test('a change that the worker refuses is taken back', async () => {
  const screen = openScreen();
  send.mockRejectedValue('The disk is full.');
  screen.change({ keepsHistory: true });
  await vi.runAllTimersAsync();
  expect(screen).toMatchObject({ settings: { keepsHistory: false }, error: 'The disk is full.' });
});

test('a change tells the worker what was shown, also while an earlier one is under way', async () => {
  const screen = openScreen();
  screen.hear({ keepsHistory: false, ignored: [] });
  send.mockReturnValue(new Promise(() => undefined));
  screen.change({ ignored: ['a'] });
  await vi.runAllTimersAsync();
  screen.change({ ignored: ['a', 'b'] });
  expect(send).toHaveBeenLastCalledWith({
    type: 'change-settings',
    changes: { ignored: ['a', 'b'] },
    seen: { ignored: ['a'] },
  });
});
