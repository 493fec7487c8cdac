// Sends a reading every few seconds, and keeps what the server has not taken until it has.
//   FARM_SERVER=http://127.0.0.1:8080 FARM_DEVICE_KEY=fcd_… node examples/device-sender/sender.js
import { setTimeout as sleep } from 'node:timers/promises';

const { FARM_SERVER, FARM_DEVICE_KEY, EVERY_SECONDS = '10' } = process.env;
if (!FARM_SERVER || !FARM_DEVICE_KEY) throw new Error('Set FARM_SERVER and FARM_DEVICE_KEY.');

const EVERY_MS = Number(EVERY_SECONDS) * 1000;
const MOST_A_CALL = 5000;
const MOST_KEPT = 100_000;
const LONGEST_PAUSE_MS = 30_000;

/** Oldest first. It is in memory: a device that may lose power should keep it in a file. */
const waiting = [];

/** Made-up values. Read your sensors here, and give null for one that fails. */
function readSensors() {
  return { temperature: 24 + Math.random(), humidity: 55 + Math.random() };
}

function measure() {
  // With its own time, a reading can be sent late, or twice, and is stored once where it belongs.
  waiting.push({ timestamp: new Date().toISOString(), ...readSensors() });
}

async function sendOldest() {
  const readings = waiting.slice(0, MOST_A_CALL);
  const response = await fetch(`${FARM_SERVER}/api/ingest`, {
    method: 'POST',
    headers: { authorization: `Bearer ${FARM_DEVICE_KEY}`, 'content-type': 'application/json' },
    body: JSON.stringify(readings),
    signal: AbortSignal.timeout(15_000),
  });
  const answer = await response.json();
  // After a 400 the same readings would be refused for ever. Anything else may pass.
  if (!response.ok && response.status !== 400) throw new Error(answer.message);
  waiting.splice(0, readings.length);

  if (!response.ok) return console.error(`Dropped ${readings.length}: ${answer.message}`);
  console.log(`Sent ${readings.length}`);
  for (const { message } of answer.rejected) console.error(`Rejected: ${message}`);
  // A real device restarts, or re-initialises its CO2 sensor.
  for (const { type } of answer.commands) console.log(`Command: ${type}`);
}

measure();
setInterval(measure, EVERY_MS);

for (let failures = 0; ; ) {
  try {
    while (waiting.length > 0) await sendOldest();
    failures = 0;
  } catch (error) {
    failures += 1;
    waiting.splice(0, waiting.length - MOST_KEPT);
    console.error(`Keeping ${waiting.length}: ${error.message}`);
  }
  // Longer after each failure, and uneven, so that a farm's devices do not all return at once.
  await sleep(Math.min(EVERY_MS * 2 ** failures, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2));
}
