// A page for each demo, whose content is its source files as tabs.
import { listFiles } from '../../../../lib/sources.mjs';
import { listDemos } from '../../demos.mjs';

/** @param {string} name */
function sourceTabs(name) {
  const folder = `web/demos/${name}`;
  const files = new Set([`${folder}/main.ts`, ...listFiles(folder, /\.(ts|c|h)$/)]);
  const tabs = [...files].map((file) => `<<< @/${file}${file.endsWith('.h') ? '{c}' : ''}`);
  return ['::: code-group', ...tabs, ':::'].join('\n\n');
}

export default {
  paths: () =>
    listDemos().map(({ name, title }) => ({ params: { demo: name, title }, content: sourceTabs(name) })),
};
