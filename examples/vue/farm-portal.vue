<script setup>
import { ref } from 'vue';

const props = defineProps({
  server: String,
  token: String,
  device: { type: String, default: 'house-1' },
});
const house = ref(props.device);
</script>

<template>
  <farm-provider :server="server" :token="token" style="display: grid; gap: 1rem">
    <h1>Choose an alarm to see its house</h1>
    <farm-alerts @farm-alert-select="house = $event.detail.alert.device_id ?? house" />
    <farm-device-card :device-id="house" />
    <farm-health-card :device-id="house" />
  </farm-provider>
</template>
