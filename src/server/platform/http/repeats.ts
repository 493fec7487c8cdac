import { createHash } from 'node:crypto';
import type { FastifyInstance, FastifyRequest } from 'fastify';

const MAX_KEPT_ANSWERS = 1000;
const MAX_ANSWER_LENGTH = 32_000;

interface Answer {
  status: number;
  body: string;
}

/** Only the same caller, making the same call with the same key, gets the same name. */
function nameOf({ headers, url, body }: FastifyRequest): string {
  const parts = [
    headers['idempotency-key'],
    headers.authorization,
    headers['x-farm-id'],
    url,
    body,
  ];
  return createHash('sha256').update(JSON.stringify(parts)).digest('base64');
}

/**
 * A POST that is sent again with its `Idempotency-Key` gets its first answer, and does nothing more.
 * Answers may hold new keys, so they are kept in memory only. One that failed is not kept.
 */
export function answerRepeatsOnce(api: FastifyInstance): void {
  const answers = new Map<string, Promise<Answer | null>>();
  const unanswered = new WeakMap<FastifyRequest, (answer: Answer | null) => void>();

  function begin(request: FastifyRequest, name: string): void {
    answers.set(name, new Promise((resolve) => unanswered.set(request, resolve)));
    const [oldest = ''] = answers.keys();
    if (answers.size > MAX_KEPT_ANSWERS) answers.delete(oldest);
  }

  api.addHook('preHandler', (request, reply, done) => {
    if (request.method !== 'POST' || !request.headers['idempotency-key']) return done();
    const name = nameOf(request);
    const earlier = answers.get(name) ?? Promise.resolve(null);
    begin(request, name);
    void earlier.then((answer) =>
      answer ? reply.status(answer.status).type('application/json').send(answer.body) : done(),
    );
  });

  api.addHook('onSend', (request, { statusCode: status }, body, done) => {
    const isKept = status < 300 && typeof body === 'string' && body.length <= MAX_ANSWER_LENGTH;
    unanswered.get(request)?.(isKept ? { status, body } : null);
    done();
  });
}
