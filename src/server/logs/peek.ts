/** The first items of a stream, and the whole stream with those items still in it. */
export async function peek<T>(
  stream: AsyncGenerator<T>,
  count: number,
): Promise<{ first: T[]; all: AsyncGenerator<T> }> {
  const first: T[] = [];
  while (first.length < count) {
    const next = await stream.next();
    if (next.done) break;
    first.push(next.value);
  }
  async function* all(): AsyncGenerator<T> {
    yield* first;
    yield* stream;
  }
  return { first, all: all() };
}
