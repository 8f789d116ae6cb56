<script setup>
import { useData, withBase } from 'vitepress';

const { theme } = useData();
const thumbnails = import.meta.glob('/web/demos/*/thumbnail.jpg', { eager: true, import: 'default' });
</script>

<template>
  <main class="gallery">
    <h1>Demos</h1>
    <a
      v-for="{ name, title, blurb } in theme.demos"
      :key="name"
      class="card"
      :href="withBase(`/demos/${name}.html`)"
    >
      <img :src="thumbnails[`/web/demos/${name}/thumbnail.jpg`]" alt="" />
      <h2>{{ title }}</h2>
      <p>{{ blurb }}</p>
    </a>
  </main>
</template>

<style scoped>
.gallery {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(100%, 290px), 1fr));
  gap: 20px;
  max-width: 1400px;
  margin: auto;
  padding: 24px clamp(12px, 2.5vw, 32px);
}

h1 {
  grid-column: 1 / -1;
  font-size: 28px;
  font-weight: 600;
}

.card {
  overflow: hidden;
  border: 1px solid var(--vp-c-divider);
  border-radius: 12px;
  background: var(--vp-c-bg-alt);
}

.card:hover {
  border-color: var(--vp-c-brand-1);
}

img {
  width: 100%;
  aspect-ratio: 8 / 5;
  object-fit: contain;
  border-bottom: 1px solid var(--vp-c-divider);
}

h2 {
  padding: 14px 16px 4px;
  font-weight: 600;
}

p {
  padding: 0 16px 16px;
  color: var(--vp-c-text-2);
  font-size: 14px;
}
</style>
