// Runs our crates, away from the thread that draws the page.

import init, * as bindings from "../../generated/bindings";
import type { Reply, Request } from "./messages";

/** Gzipped, in base 64. The build puts it here. */
declare const MODULE: string;
const PROGRESS_GAP_MS = 100;

const reply = (message: Reply) => postMessage(message);

let last = { stage: "", time: 0 };
function reportProgress(progress: bindings.Progress) {
  const time = performance.now();
  if (progress.stage !== last.stage || time > last.time + PROGRESS_GAP_MS) {
    last = { stage: progress.stage, time };
    reply({ progress });
  }
}
Object.assign(globalThis, { reportProgress });

async function start() {
  const text = atob(MODULE);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const stream = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  await init({ module_or_path: await new Response(stream).arrayBuffer() });
}
const started = start();

self.onmessage = async ({ data: { name, question } }: MessageEvent<Request>) => {
  try {
    await started;
  } catch (cause) {
    const needs = "WebAssembly with SIMD, as in Chrome 111, Firefox 121 or Safari 16.4";
    return reply({
      error: `this browser cannot run the page, which needs ${needs} (${cause})`,
      isFatal: true,
    });
  }
  try {
    const [functions, start] = [{ ...bindings }, performance.now()];
    reply({ answer: functions[name](question as never), workMs: performance.now() - start });
  } catch (cause) {
    // Rust's own messages come as plain errors. Anything else is a trap.
    const isFatal = !(cause instanceof Error && cause.name === "Error");
    const error = isFatal
      ? `the work stopped, perhaps for lack of memory (${cause})`
      : cause.message;
    reply({ error, isFatal });
  }
};
