// The state is the module's because the build calls `addStyles` while each chunk is evaluated,
// before anything could be handed to it.
const texts: string[] = [];
let sheet: CSSStyleSheet | undefined;

/** Called for every imported CSS file. Widgets already on the page get the new rules too. */
export function addStyles(text: string): void {
  texts.push(text);
  sheet?.replaceSync(texts.join('\n'));
}

/** The one sheet that every widget adopts. A strict CSP allows it, but not a `<style>`. */
export function sharedSheet(): CSSStyleSheet {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(texts.join('\n'));
  }
  return sheet;
}
