import 'farm-climate/widgets';
import { createApp } from 'vue';
import FarmPortal from './farm-portal.vue';

const link = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
addEventListener('hashchange', () => location.reload());
createApp(FarmPortal, link).mount('#root');
