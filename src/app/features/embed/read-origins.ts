export interface TypedOrigins {
  origins: string[];
  /** The first entry that is no website. */
  unreadable: string | undefined;
}

function originOf(site: string): string | null {
  try {
    const url = new URL(site.includes('://') ? site : `https://${site}`);
    return /^https?:$/.test(url.protocol) && !/[*%]/.test(url.host) ? url.origin : null;
  } catch {
    return null;
  }
}

/** People paste whole addresses and leave out `https://`. Only the origin of each counts. */
export function readOrigins(text: string): TypedOrigins {
  const sites = text.split(/[\s,;،]+/).filter(Boolean);
  return {
    origins: [...new Set(sites.flatMap((site) => originOf(site) ?? []))],
    unreadable: sites.find((site) => !originOf(site)),
  };
}
