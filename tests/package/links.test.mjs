import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { listFiles } from '../../tools/lib/sources.mjs';
import { ROOT } from '../../tools/lib/system.mjs';

const proseOf = (file) => readFileSync(file, 'utf8').replace(/```.*?```/gs, '');
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

function leadsSomewhere(link, page) {
  const [path, anchor] = link.split('#');
  const file = path ? join(page, '..', path) : page;
  if (!existsSync(file)) return false;
  return (
    !anchor || [...proseOf(file).matchAll(/^#+ (.*)/gm)].some(([, heading]) => anchorOf(heading) === anchor)
  );
}

test('every link in the manual leads to a file, and to its heading', () => {
  const links = ['README.md', ...listFiles('docs', /\.md$/)].flatMap((page) =>
    [...proseOf(join(ROOT, page)).matchAll(/\]\((?!https?:)([^)\s]+)\)/g)].map(([, link]) => ({
      page,
      link,
    })),
  );
  assert.ok(links.length > 50);
  assert.deepEqual(
    links.filter(({ page, link }) => !leadsSomewhere(link, join(ROOT, page))),
    [],
  );
});
