export function sectionId(deviceId: string): string {
  return `device-${encodeURIComponent(deviceId)}`;
}

/** Takes the eye and the keyboard to a device's section. */
export function showDevice(deviceId: string | null): void {
  const section = deviceId === null ? null : document.getElementById(sectionId(deviceId));
  section?.focus({ preventScroll: true });
  section?.scrollIntoView();
}
