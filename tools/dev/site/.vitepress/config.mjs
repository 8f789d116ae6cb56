// The site mirrors the repository, so that the manual's links work in both.
import { join } from 'node:path';
import { defineConfig } from 'vitepress';
import { ROOT } from '../../../lib/system.mjs';
import { demoPlugins, listDemos } from '../demos.mjs';
import { PUBLIC } from '../folders.mjs';
import { builtLibrary, liveLibrary } from '../library.mjs';
import { adaptLinks, sidebar } from '../manual.mjs';

/** In development VitePress fills the head only after the browser has asked for a favicon.ico. */
const earlyIcon = {
  name: 'early-icon',
  transformIndexHtml: () => [{ tag: 'link', attrs: { rel: 'icon', href: '/icon.svg' } }],
};

export default ({ command }) =>
  defineConfig({
    title: 'tickloom',
    description:
      'Coroutines, arcade physics, roguelike turns and background tasks for Phaser and rot.js games',
    appearance: 'force-dark',
    srcDir: ROOT,
    srcExclude: ['{build,dist,site,src,tests,web}/**'],
    cacheDir: join(ROOT, 'build', 'vitepress'),
    rewrites: { 'README.md': 'index.md', 'tools/dev/site/pages/:page*': ':page*' },
    // Its cache would go on showing a demo's source as it was before an edit.
    markdown: { cache: false, config: adaptLinks, theme: 'github-dark-default' },

    transformPageData(page, { siteConfig }) {
      page.frontmatter.head = [['link', { rel: 'icon', href: `${siteConfig.site.base}icon.svg` }]];
      page.title = page.params?.title ?? page.title;
    },

    themeConfig: {
      logo: '/icon.svg',
      search: { provider: 'local' },
      outline: [2, 3],
      nav: [
        { text: 'Manual', link: '/', activeMatch: '^/(docs/|CHANGELOG|$)' },
        { text: 'Demos', link: '/demos/', activeMatch: '^/demos/' },
        { text: 'API reference', link: '/api/index.html', target: '_self' },
      ],
      sidebar: sidebar(),
      demos: listDemos(),
    },

    vite: {
      publicDir: PUBLIC,
      plugins: [demoPlugins(command === 'serve' ? liveLibrary() : builtLibrary()), earlyIcon],
      optimizeDeps: { entries: ['web/demos/*/main.ts'] },
      server: { watch: { ignored: ['build', 'dist', 'site'].map((folder) => join(ROOT, folder, '**')) } },
      // inspect() shows generators by name.
      esbuild: { keepNames: true },
      build: {
        target: 'es2022',
        chunkSizeWarningLimit: Infinity,
        // Bundling Phaser would take longer than all the rest. This path starts from assets/chunks/.
        rollupOptions: { external: ['phaser'], output: { paths: { phaser: '../../phaser.js' } } },
      },
    },
  });
