<script setup>
import { useData, withBase } from 'vitepress';
import { onMounted, onUnmounted } from 'vue';
import { openStage } from '/web/demos/shared/stage.ts';
import '/web/demos/shared/stage.css';

const { name } = defineProps({ name: String });
const { demos } = useData().theme.value;
const demo = demos.find((each) => each.name === name);
const programs = import.meta.glob('/web/demos/*/main.ts');
const styles = import.meta.glob('/web/demos/*/style.css', { query: '?inline', import: 'default' });

// A game changes Phaser and the library for good, so each has a load of the page to itself.
onMounted(() => {
  if (document.body.dataset.state) return;
  openStage(programs[`/web/demos/${name}/main.ts`], styles[`/web/demos/${name}/style.css`]);
});
onUnmounted(() => location.reload());
</script>

<template>
  <main class="demo">
    <nav aria-label="Demos">
      <a
        v-for="each in demos"
        :key="each.name"
        :href="withBase(`/demos/${each.name}.html`)"
        :aria-current="each === demo ? 'page' : undefined"
        >{{ each.name }}</a
      >
    </nav>
    <section class="play">
      <h1>{{ demo.title }}</h1>
      <p>{{ demo.blurb }}</p>
      <div id="game"></div>
      <div id="controls"></div>
    </section>
    <section class="source vp-doc" aria-label="Source code"><slot /></section>
  </main>
</template>

<style scoped>
.demo {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-items: start;
  gap: 8px 20px;
  padding: 4px clamp(12px, 1.6vw, 24px) 20px;
}

@media (min-width: 1200px) {
  .demo {
    /* The source is 84 columns wide. */
    grid-template-columns: minmax(0, 1100px) 640px;
    justify-content: center;
  }
}

nav {
  display: flex;
  flex-wrap: wrap;
  grid-column: 1 / -1;
  gap: 0 18px;
  color: var(--vp-c-text-2);
  font-size: 14px;
  line-height: 32px;
}

nav :is(:hover, [aria-current]) {
  color: var(--vp-c-brand-1);
}

h1 {
  font-size: 22px;
  font-weight: 600;
  line-height: 1.4;
}

p {
  color: var(--vp-c-text-2);
  font-size: 15px;
}

.source {
  --vp-code-font-size: 12px;
  --vp-code-line-height: 1.5;
}

.source :deep(.vp-code-group) {
  margin: 0;
}

.source :deep(.tabs) {
  flex-wrap: wrap;
  margin: 0;
  padding: 0 4px;
}

.source :deep(.tabs label) {
  padding: 0 8px;
  font-size: 13px;
  line-height: 36px;
}

.source :deep(div[class*='language-']) {
  margin: 0;
}

.source :deep([class*='language-'] pre) {
  max-height: calc(100vh - 195px);
  padding: 12px 0;
  overflow-y: auto;
}

.source :deep([class*='language-'] code) {
  width: auto;
  padding: 0 8px 0 12px;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
</style>
