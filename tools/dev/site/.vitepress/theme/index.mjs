import DefaultTheme from 'vitepress/theme-without-fonts';
import DemoGallery from './DemoGallery.vue';
import DemoPage from './DemoPage.vue';
import './theme.css';

export default {
  extends: DefaultTheme,
  enhanceApp({ app }) {
    app.component('DemoGallery', DemoGallery).component('DemoPage', DemoPage);
  },
};
