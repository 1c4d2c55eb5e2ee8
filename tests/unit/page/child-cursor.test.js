import { expect, test } from 'vitest';
import { createChildCursor, restorePosition, nextChild } from '@/lib/page/text/child-cursor';

function listOf(length) {
  const parent = {
    childNodes: [],
    get firstChild() {
      return parent.childNodes[0];
    },
  };
  const row = () => ({
    get parentNode() {
      return parent.childNodes.includes(this) ? parent : null;
    },
    get nextSibling() {
      return parent.childNodes[parent.childNodes.indexOf(this) + 1] ?? null;
    },
  });
  const replaceFirst = (count) => parent.childNodes.splice(0, count, ...Array.from({ length: count }, row));
  replaceFirst(length);
  return { parent, replaceFirst };
}

test.each([1, 3, 19, 50])('a walk of %i rows a slice reads all rows below 20 that keep being replaced', (perSlice) => {
  const { parent, replaceFirst } = listOf(100);
  const children = createChildCursor({ element: parent, context: {} });
  const read = new Set();
  for (let child = nextChild(children), count = 1; child && count < 1000; child = nextChild(children), count++) {
    read.add(child);
    if (count % perSlice) continue;
    replaceFirst(20);
    restorePosition(children);
  }
  expect(parent.childNodes.slice(20).filter((row) => !read.has(row)).length).toBe(0);
});
