/**
 * Runs in the page. Lists text that is too small, outside the safe margin, outside the box that it
 * belongs to, or on top of other text.
 */
export function layoutFaults(): string[] {
  const BOXES =
    '.metric-tile, .fit, .slide-cell, .tile, .floor-walls, .house-strip > li, .farm-chips > li, .badge, .notice, .wall-header-row, footer, main';
  const shortSide = Math.min(innerWidth, innerHeight);
  const faults: string[] = [];
  const lines: { name: string; node: Node; rect: DOMRect }[] = [];
  const sizeOf = (element: Element) => Number.parseFloat(getComputedStyle(element).fontSize);
  const isInside = (inner: DOMRect, outer: DOMRect) =>
    inner.left >= outer.left - 1 &&
    inner.right <= outer.right + 1 &&
    inner.top >= outer.top - 1 &&
    inner.bottom <= outer.bottom + 1;
  const safe = new DOMRect(
    innerWidth * 0.025,
    innerHeight * 0.025,
    innerWidth * 0.95,
    innerHeight * 0.95,
  );

  function isForScreenReaders(element: Element | null): boolean {
    if (!element) return false;
    return (
      getComputedStyle(element).clipPath !== 'none' || isForScreenReaders(element.parentElement)
    );
  }

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const parent = node.parentElement;
    if (!parent?.checkVisibility() || !node.textContent?.trim() || isForScreenReaders(parent))
      continue;
    const name = `"${node.textContent.slice(0, 24)}" in .${parent.closest('[class]')?.className}`;
    const size = sizeOf(parent);
    if (size < shortSide / 50) faults.push(`${name} is too small: ${size}px`);

    const range = document.createRange();
    range.selectNodeContents(node);
    for (const { x, y, width, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const rect = new DOMRect(x, y + (height - size * 0.8) / 2, width, size * 0.8);
      if (width === 0) continue;
      lines.push({ name, node, rect });
      if (!isInside(rect, safe)) faults.push(`${name} is outside the safe margin`);
      // The charts' credit has a line of its own under them.
      const first = parent.closest('.chart-credit')
        ? parent.closest('main')
        : parent.closest(BOXES);
      for (let box = first; box; box = box.parentElement?.closest(BOXES) ?? null) {
        if (!isInside(rect, box.getBoundingClientRect()))
          faults.push(`${name} leaves .${box.className}`);
      }
    }
  }

  for (const [index, a] of lines.entries()) {
    for (const b of lines.slice(index + 1)) {
      const across = Math.min(a.rect.right, b.rect.right) - Math.max(a.rect.left, b.rect.left);
      const down = Math.min(a.rect.bottom, b.rect.bottom) - Math.max(a.rect.top, b.rect.top);
      // Digits in cells of one width may lean into each other by a hair.
      const isOneNumber = a.node.parentElement?.closest('.quantity')?.contains(b.node);
      if (across > 2 && down > 1 && !isOneNumber) faults.push(`${a.name} overlaps ${b.name}`);
    }
  }

  for (const canvas of document.querySelectorAll('.chart-canvas')) {
    if (Math.round(sizeOf(canvas)) < shortSide / 50) faults.push("A chart's text is too small");
  }
  const { scrollWidth, scrollHeight } = document.body;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push('The page scrolls');
  return [...new Set(faults)];
}
