// What the tests, the benchmark and the screenshot share: the page, and a browser to show it.

import { spawnSync } from "node:child_process";

export const PAGE = new URL("../../../../target/farnarkle.html", import.meta.url).href;

const onPath = () =>
  spawnSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).stdout.trim();
const executablePath = process.env.CHROMIUM || onPath();
if (!executablePath) {
  console.error("This needs Chromium. Put it on the PATH as chromium, or name it in CHROMIUM.");
  process.exit(2);
}
export const LAUNCH = { executablePath, args: ["--disable-quic"] };
