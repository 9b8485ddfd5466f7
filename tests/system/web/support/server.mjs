// Runs the real knightd on a free loopback port.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";

const PATIENCE_MS = 30_000;
const LOG_KEPT = 4000;

/**
 * Starts the binary that $KNIGHTD names. Its port is read from the log, so leave the level at info.
 * @param {...string} flags
 * @returns {Promise<{url: string, stop: () => Promise<void>}>} `stop` asserts a clean exit.
 */
export async function startServer(...flags) {
  assert.ok(process.env.KNIGHTD, "KNIGHTD must name the server's binary");
  const unsettled = Object.entries(process.env).filter(([name]) => !name.startsWith("KNIGHTD_"));
  const child = spawn(process.env.KNIGHTD, ["--port", "0", ...flags], {
    env: Object.fromEntries(unsettled),
    stdio: ["ignore", "ignore", "pipe"],
  });
  const kill = () => child.kill("SIGKILL");
  process.once("exit", kill);

  let log = "";
  const ended = new Promise((resolve) => {
    child.once("error", (error) => resolve(error.message));
    child.once("close", (status, signal) => resolve(signal ?? status));
  }).finally(() => process.off("exit", kill));
  const listening = new Promise((resolve) => {
    child.stderr.setEncoding("utf8").on("data", (text) => {
      log = log.slice(-LOG_KEPT) + text;
      const port = /listening on http:\S+:(\d+)\D/.exec(log)?.[1];
      if (port) resolve(port);
    });
  });
  const orKill = (promise) => {
    const timer = setTimeout(kill, PATIENCE_MS);
    return promise.finally(() => clearTimeout(timer));
  };

  const port = await orKill(Promise.race([listening, ended.then(() => null)]));
  if (!port) assert.fail(`knightd did not start (${await ended}):\n${log}`);
  return {
    url: `http://127.0.0.1:${port}`,
    async stop() {
      child.kill("SIGTERM");
      const status = await orKill(ended);
      assert.equal(status, 0, `knightd ended with ${status}:\n${log}`);
    },
  };
}

/**
 * The URL of a server that lasts as long as one test.
 * @param {import("node:test").TestContext} t
 * @param {...string} flags
 */
export async function serve(t, ...flags) {
  const server = await startServer(...flags);
  t.after(server.stop);
  return server.url;
}
