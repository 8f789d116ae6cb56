// What VitePress must know of the manual: the order of its pages, and where its links lead.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFiles } from '../../lib/sources.mjs';
import { ROOT } from '../../lib/system.mjs';

/** The pages of docs/, by section. */
const SECTIONS = {
  Start: ['installing', 'choosing'],
  Scripts: ['coroutines', 'c-coroutines', 'building-c', 'sequences'],
  Physics: [
    'arcade',
    'scene-groups',
    'physics',
    'belts',
    'crowds',
    'slopes',
    'queries',
    'snapshots',
    'rewind',
  ],
  Roguelikes: ['turns', 'animations', 'saves', 'paths'],
  'Long work': ['tasks', 'jobs'],
  Reference: ['limits', 'performance'],
};

/** @param {string} page */
function itemFor(page) {
  const text = /^# (.*)/.exec(readFileSync(join(ROOT, page), 'utf8'))?.[1] ?? page;
  return { text, link: `/${page.replace(/\.md$/, '')}` };
}

/** A page that no section names is listed all the same. */
export function sidebar() {
  const unplaced = new Set(listFiles('docs', /\.md$/));
  /** @param {string[]} pages */
  const place = (pages) => pages.filter((page) => unplaced.delete(page)).map(itemFor);
  const sections = Object.entries(SECTIONS).map(([text, names]) => ({
    text,
    items: place(names.map((name) => `docs/${name}.md`)),
  }));
  const internals = place([...unplaced].filter((page) => page.startsWith('docs/internals/')));
  sections[0].items.unshift({ text: 'Overview', link: '/' });
  sections[sections.length - 1].items.push(...place([...unplaced]), itemFor('CHANGELOG.md'));
  return [...sections, { text: 'Internals', collapsed: true, items: internals }];
}

/**
 * A link to a demo's folder leads to its page. One to another file that the site lacks becomes plain text.
 * @param {import('vitepress').MarkdownRenderer} markdown
 */
export function adaptLinks(markdown) {
  markdown.core.ruler.push('repository-links', ({ tokens }) => {
    const inline = tokens.flatMap(({ children }) => children ?? []);
    inline.forEach((token, index) => {
      const target = token.type === 'link_open' && token.attrGet('href');
      if (!target) return;
      const demo = /\bweb\/demos\/([\w-]+)\/?$/.exec(target)?.[1];
      if (demo) {
        token.attrSet('href', `/demos/${demo}.md`);
      } else if (/^(\.\.\/)*((src|tests|tools|web|cmake)\/|LICENSE$)/.test(target)) {
        const close = inline.find(({ type }, at) => at > index && type === 'link_close');
        for (const end of [token, close]) Object.assign(end ?? {}, { type: 'text', content: '' });
      } else {
        token.attrSet('href', target.replace(/\bREADME\.md/, 'index.md'));
      }
    });
  });
}
