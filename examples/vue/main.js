import 'farm-climate/widgets';
import { createApp } from 'vue';
import FarmPortal from './farm-portal.vue';

const link = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
createApp(FarmPortal, link).mount('#root');
