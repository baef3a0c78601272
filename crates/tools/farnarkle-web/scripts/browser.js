// What the tests, the benchmark and the screenshot share: the page, and a browser to show it.

import { execFileSync } from "node:child_process";

export const PAGE = new URL("../../../../target/farnarkle.html", import.meta.url).href;

/** Set CHROMIUM if it is not on the path by that name. */
export const LAUNCH = {
  executablePath:
    process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-quic"],
};
