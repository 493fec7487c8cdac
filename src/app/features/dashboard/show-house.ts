export function sectionId(houseId: string): string {
  return `house-${encodeURIComponent(houseId)}`;
}

/** Takes the eye and the keyboard to a house's section. */
export function showHouse(houseId: string | null): void {
  const section = houseId === null ? null : document.getElementById(sectionId(houseId));
  section?.focus({ preventScroll: true });
  section?.scrollIntoView();
}
