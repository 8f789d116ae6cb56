// The HTML of the gallery and of each demo's page.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import highlighter from 'highlight.js/lib/core';
import c from 'highlight.js/lib/languages/c';
import typescript from 'highlight.js/lib/languages/typescript';
import { DEMOS } from './demos.mjs';

/** @typedef {import('./demos.mjs').Demo} Demo */

highlighter.registerLanguage('c', c);
highlighter.registerLanguage('ts', typescript);

const ICON = readFileSync(join(DEMOS, 'shared', 'icon.svg'), 'utf8').trim();

/** @param {string} text */
export const escapeHtml = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @param {{ title: string, description: string, head?: string, body: string }} parts */
function page({ title, description, head = '', body }) {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="description" content="${escapeHtml(description)}">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<link rel="stylesheet" href="/shared/site.css">
${head}
</head>
${body}
</html>
`;
}

/** @param {Demo} demo */
function card({ name, title, blurb, hasThumbnail }) {
  const picture = hasThumbnail
    ? `<img src="/${name}/thumbnail.jpg" alt="">`
    : '<div class="no-picture"></div>';
  return `<a class="card" href="${name}/">${picture}<h2>${escapeHtml(title)}</h2><p>${escapeHtml(blurb)}</p></a>`;
}

/** @param {Demo[]} demos */
export function galleryPage(demos) {
  const description =
    'Coroutines, arcade physics, roguelike turns and background tasks for Phaser and rot.js games, ' +
    'in one WebAssembly module.';
  const adoption = "import { install } from 'tickloom/phaser';\ninstall(Phaser);";
  return page({
    title: 'tickloom demos',
    description,
    body: `<body class="gallery">
<header>
<div><h1 class="brand">${ICON}tickloom</h1><p>${description} <a href="api/index.html">API reference</a></p></div>
<pre><code>${highlighter.highlight(adoption, { language: 'ts' }).value}</code></pre>
</header>
<main class="cards">${demos.map(card).join('\n')}</main>
</body>`,
  });
}

/** Radio buttons make the tabs, so they need no script. @param {Demo['sources']} sources */
function sourceTabs(sources) {
  const tabs = sources.map(({ name, text }, index) => {
    const { value } = highlighter.highlight(text, { language: name.endsWith('.ts') ? 'ts' : 'c' });
    return (
      `<input type="radio" name="source" id="source-${index}"${index === 0 ? ' checked' : ''}>` +
      `<label for="source-${index}">${escapeHtml(name)}</label><pre tabindex="0"><code>${value}</code></pre>`
    );
  });
  return `<section class="source" aria-label="Source code">${tabs.join('\n')}</section>`;
}

/**
 * @param {Demo} demo
 * @param {Demo[]} all
 */
export function demoPage(demo, all) {
  const links = all.map(
    ({ name }) => `<a href="../${name}/"${name === demo.name ? ' aria-current="page"' : ''}>${name}</a>`,
  );
  return page({
    title: `${demo.title} · tickloom`,
    description: demo.blurb,
    head: demo.hasStyle ? `<link rel="stylesheet" href="/${demo.name}/style.css">` : '',
    body: `<body class="demo" data-state="loading">
<header><a class="brand" href="../">${ICON}tickloom</a><nav>${links.join('')}</nav></header>
<main>
<section class="play">
<h1>${escapeHtml(demo.title)}</h1>
<p>${escapeHtml(demo.blurb)}</p>
<div id="game"></div>
<div id="controls"></div>
</section>
${sourceTabs(demo.sources)}
</main>
<script type="module">
import { openStage } from '/shared/stage.ts';
await openStage(() => import('/${demo.name}/main.ts'));
</script>
</body>`,
  });
}
