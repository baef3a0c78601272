// Puts the module, the worker, the script and the styles into one HTML file.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const MOST_BYTES = 2_000_000;

/** @type {(entry: string, constants?: Record<string, string>) => string} */
function bundle(entry, constants = {}) {
  const define = Object.entries(constants).map(([name, text]) => [name, JSON.stringify(text)]);
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    define: Object.fromEntries(define),
    target: ["chrome111", "firefox121", "safari16.4"],
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

/** @type {(text: string) => string} */
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const MODULE = gzipSync(readFileSync("generated/bindings_bg.wasm"), { level: 9 }).toString(
  "base64",
);
const script = bundle("page/main.tsx", { WORKER: bundle("page/engine/worker.ts", { MODULE }) });
const style = bundle("page/styles/main.css");
// Nothing else may run, and nothing at all may be fetched.
const policy = `default-src 'none'; script-src ${hash(script)} 'wasm-unsafe-eval'; style-src ${hash(style)}; worker-src blob:; img-src data:`;
const page = readFileSync("page/index.html", "utf8")
  .replace("POLICY", policy)
  .replace("<style></style>", () => `<style>${style}</style>`)
  .replace("<script></script>", () => `<script>${script}</script>`);

const [path, size] = [String(process.argv[2]), Buffer.byteLength(page)];
try {
  if (size >= MOST_BYTES)
    throw new Error(`it has ${size} bytes, and must have under ${MOST_BYTES}`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.part`, page);
  renameSync(`${path}.part`, path);
  console.log(`Wrote ${path} (${(size / 1e6).toFixed(2)} MB)`);
} catch (error) {
  rmSync(`${path}.part`, { force: true });
  console.error(`Cannot write ${path}: ${error instanceof Error ? error.message : error}`);
  process.exit(2);
}
