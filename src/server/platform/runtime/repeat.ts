/** Work that the server does over and over, one pass at a time. */
interface Repeater {
  /** Settles when a pass that began after this call has ended. */
  run(): Promise<void>;
  /** Whether the last pass threw. */
  isFailing(): boolean;
  /** Settles when the pass in hand has ended. */
  stop(): Promise<void>;
}

/** `onFailure` hears of a fault when it begins, and not at each pass for as long as it lasts. */
export function repeat(
  pauseMs: number,
  pass: (stopped: AbortSignal) => Promise<void>,
  onFailure: (error: unknown) => void,
): Repeater {
  const stopping = new AbortController();
  let isFailing = false;
  let passes = Promise.resolve();
  let timer = setTimeout(tick);

  function run(): Promise<void> {
    passes = passes.then(async () => {
      try {
        await pass(stopping.signal);
        isFailing = false;
      } catch (error) {
        if (!isFailing) onFailure(error);
        isFailing = true;
      }
    });
    return passes;
  }

  async function tick(): Promise<void> {
    await run();
    if (!stopping.signal.aborted) timer = setTimeout(tick, pauseMs);
  }

  function stop(): Promise<void> {
    stopping.abort();
    clearTimeout(timer);
    return passes;
  }

  return { run, stop, isFailing: () => isFailing };
}
