// Writes the public API out twice: as a listing that CI compares, and as the manual's reference.
import { readCApi } from './c.mjs';
import { readTypeScriptApi } from './typescript.mjs';

/**
 * @typedef {{ signature: string, doc: string }} Member
 * @typedef {Member & { name: string, members: Member[] }} Item
 * @typedef {{ entry: string, title: string, doc: string, items: Item[] }} Section
 */

export const LISTING = 'tests/package/api.txt';

const PAGES = [
  { entry: 'tickloom', file: 'core.md', title: '`tickloom`', language: 'ts' },
  { entry: 'tickloom/phaser', file: 'phaser.md', title: '`tickloom/phaser`', language: 'ts' },
  { entry: 'tickloom/rot', file: 'rot.md', title: '`tickloom/rot`', language: 'ts' },
  { entry: 'c', file: 'c.md', title: 'C', language: 'c' },
];
const NOTICE = '<!-- Written by `npm run api` from the doc comments. -->';

/** Each line stands alone, so that one that goes missing is one broken promise. @param {Section[]} sections */
function listing(sections) {
  return sections.flatMap(({ entry, title, items }) =>
    items.flatMap(({ name, signature, members }) => {
      const owner = `${entry === 'c' ? title : entry} ${name}`;
      const role = entry === 'c' ? '' : ` (${title.toLowerCase()})`;
      const lines = members.map((member) => `${owner}: ${member.signature}`);
      // The order of a C struct's fields is part of it.
      const ordered = entry === 'c' ? lines.map((line, index) => `${line} [${index}]`) : lines.sort();
      return [`${owner}${role} = ${signature}`, ...ordered];
    }),
  );
}

/** @param {string} code */
const inline = (code) => (code.includes('`') ? `\`\` ${code} \`\`` : `\`${code}\``);

/** @param {Member[]} members */
function memberList(members) {
  // An accessor's setter says nothing that its getter's line cannot.
  const setters = members.flatMap(({ signature }) => /^set (\w+)\(/.exec(signature)?.[1] ?? []);
  const getters = members.flatMap(({ signature }) => /^get (\w+)\(/.exec(signature)?.[1] ?? []);
  return members
    .filter(({ signature }) => !getters.some((name) => signature.startsWith(`set ${name}(`)))
    .map(({ signature, doc }) => {
      const shown = signature.replace(/^get (\w+)\(\)/, (_, name) =>
        setters.includes(name) ? name : `readonly ${name}`,
      );
      return `- ${inline(shown)}${doc && `  \n  ${doc.replace(/\s+/g, ' ')}`}`;
    })
    .join('\n');
}

/**
 * @param {Section} section
 * @param {string} language
 */
function sectionText({ title, doc, items }, language) {
  const blocks = items.flatMap((item, index) => [
    item.name === items[index - 1]?.name ? '' : `### ${item.name}`,
    `\`\`\`${language}\n${item.signature}\n\`\`\``,
    item.doc,
    memberList(item.members),
  ]);
  return [`## ${title}`, doc, ...blocks].filter(Boolean).join('\n\n');
}

/** The text of every generated file, by its path. Expects dist/ to be built with its declarations. */
export async function apiFiles() {
  const sections = [...(await readTypeScriptApi()), ...readCApi()].filter(({ items }) => items.length > 0);
  const files = new Map([[LISTING, listing(sections).join('\n')]]);
  const index = ['# API reference', NOTICE];
  for (const { entry, file, title, language } of PAGES) {
    const own = sections.filter((section) => section.entry === entry);
    files.set(
      `docs/api/${file}`,
      [`# ${title}`, NOTICE, ...own.map((part) => sectionText(part, language))].join('\n\n'),
    );

    const listed = own.flatMap((part) =>
      entry === 'c' ? part.title : part.title === 'Values' ? part.items.map(({ name }) => name) : [],
    );
    const links = [...new Set(listed)].map(
      (name) => `[${name}](${file}#${name.toLowerCase().replace(/\W/g, '')})`,
    );
    index.push(`## [${title}](${file})`, links.join(' · '));
  }
  files.set('docs/api/README.md', index.join('\n\n'));
  return new Map([...files].map(([path, text]) => [path, `${text}\n`]));
}

/**
 * @param {string} text
 * @param {string} other
 */
export function linesOnlyIn(text, other) {
  const others = new Set(other.split(/\r?\n/));
  return text.split(/\r?\n/).filter((line) => !others.has(line));
}
