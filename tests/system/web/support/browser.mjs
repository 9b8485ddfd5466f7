// Uses the explorer in a real browser, against the real server. TEST_BROWSER=firefox chooses Firefox.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

import axe from "axe-core";
import playwright from "playwright-core";

import { startServer } from "./server.mjs";

export const IS_FIREFOX = process.env.TEST_BROWSER === "firefox";

const DESKTOP = { viewport: { width: 1280, height: 800 } };
const PHONE = { viewport: { width: 375, height: 553 }, ...(!IS_FIREFOX && { isMobile: true, hasTouch: true }) };

export let server;
export let browser;

function launch() {
  const finder = fileURLToPath(new URL("../../../../config/find-browser.sh", import.meta.url));
  const executablePath = execFileSync(finder, [IS_FIREFOX ? "firefox" : "chromium"], { encoding: "utf8" }).trim();

  // Playwright's usual Firefox is a patched one. This launcher drives a stock one, through WebDriver BiDi.
  if (IS_FIREFOX) return playwright._bidiFirefox.launch({ executablePath });
  const args = ["--disable-background-networking", "--disable-component-update"];
  return playwright.chromium.launch({ executablePath, args });
}

before(async () => {
  [server, browser] = await Promise.all([startServer(), launch()]);
});

after(async () => {
  await browser?.close();
  await server?.stop();
});

export async function expectAccessible(page) {
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"], preload: false }));
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}

/** Serves on a free loopback port until the tests end. */
export async function listen(handler) {
  const other = createServer(handler).listen(0, "127.0.0.1");
  await once(other, "listening");
  other.unref();
  return `http://127.0.0.1:${other.address().port}`;
}

export function passOn(request, response, path = request.url) {
  const { method, headers } = request;
  request.pipe(
    forward(server.url + path, { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    ),
  );
}

/**
 * A line to the server that a test can spoil. While `line.fault` is set, it is given each question in the server's place.
 * `line.hold()` keeps questions back until the function that it returns is called.
 */
async function openLine() {
  const line = { fault: null, abandoned: 0 };
  line.hold = () => {
    const held = [];
    line.fault = (request, response) =>
      held.push([request, response.once("close", () => (line.abandoned += !response.writableEnded))]);
    return () => {
      line.fault = null;
      for (const [request, response] of held) if (!response.destroyed) passOn(request, response);
    };
  };
  line.url = await listen((request, response) =>
    (request.method === "POST" && line.fault ? line.fault : passOn)(request, response),
  );
  return line;
}

/** A new window takes longer than most tests, so they share one. Each has its own port, and so its own storage. */
const windows = new Map();

async function openWindow(options) {
  const page = await (await browser.newContext(options)).newPage();
  const faults = [];
  page.setDefaultTimeout(15_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (message) =>
      message.type() === "error" && !/Failed to load resource/.test(message.text()) && faults.push(message.text()),
  );
  page.on("request", (request) => request.url().startsWith("http://127.0.0.1:") || faults.push(request.url()));
  return { page, faults };
}

/** Uses a page, which must then have thrown no error, have kept to its host, and be accessible. */
function testAt(name, { hash = "", url, skip, ...options }, use) {
  test(name, { skip, timeout: 60_000 }, async () => {
    const key = JSON.stringify(options);
    if (!windows.has(key)) windows.set(key, await openWindow(options));
    const [{ page, faults }, line] = [windows.get(key), await openLine()];
    faults.length = 0;
    await page.goto(url ? await url() : `${line.url}/#${hash}`);
    await use(page, line);
    assert.deepEqual(faults, []);
    await expectAccessible(page);
  });
}

export const desktopTest = (name, options, use) => testAt(name, { ...DESKTOP, ...options }, use);
export const phoneTest = (name, options, use) => testAt(`${name} (phone)`, { ...PHONE, ...options }, use);

export function pageTest(name, options, use) {
  desktopTest(name, options, use);
  if (!IS_FIREFOX) phoneTest(name, options, use);
}

export const square = (page, name) =>
  page.locator(`[role=gridcell]:is([aria-label="${name}"], [aria-label^="${name},"])`);
export const cellSays = (page, label) => page.locator(`[role=gridcell][aria-label="${label}"]`).waitFor();
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => button(page, name).click();

/** Firefox's driver sends a double click as two first clicks, so there the second is made by hand. */
export async function doubleClick(target) {
  if (!IS_FIREFOX) return target.dblclick();
  await target.evaluate((element) => {
    const { x, y } = element.getBoundingClientRect();
    for (const detail of [1, 2])
      element.dispatchEvent(new MouseEvent("click", { bubbles: true, clientX: x, clientY: y, detail }));
  });
}

export const field = (page, name) =>
  page.getByLabel(name, { exact: typeof name === "string" }).filter({ visible: true });
export const tab = (page, name) => page.getByRole("tab", { name }).click();
export const textOf = (page, selector) => page.locator(selector).textContent();
export const labels = (page) =>
  page.locator("[role=gridcell]").evaluateAll((cells) => cells.map((cell) => cell.getAttribute("aria-label")));

export async function shows(page, selector, text) {
  await page
    .locator(`[aria-busy=false] ${selector}`, { hasText: text })
    .waitFor()
    .catch(async () => {
      assert.fail(
        `${selector} should show ${text}, but has: ${await textOf(page, selector)}\nThe answer is: ${await textOf(page, "#words")}`,
      );
    });
}

/** Waits until every question has its reply. */
export async function settled(page) {
  await page.locator("[aria-busy=false] #progress[hidden]").waitFor({ state: "attached" });
}

/** Loads a link in the open page, as the address bar would. */
export async function follow(page, hash) {
  await page.evaluate((fragment) => (location.hash = fragment), hash);
  await page.waitForFunction(() => new Promise((resolve) => setTimeout(resolve, 0, true)));
  await settled(page);
}

/** Runs the command that the page shows, or one that was copied from it. */
export function runCurl(command) {
  return JSON.parse(
    execFileSync("sh", {
      input: command.replace(/^curl '[^']*\/\/[^/]*/, `curl --silent '${server.url}`),
      maxBuffer: 1 << 26,
    }),
  );
}

export async function askServer(route, question) {
  return (await fetch(`${server.url}/${route}`, { method: "POST", body: JSON.stringify(question) })).json();
}

/** What a button puts on the clipboard. Browsers differ in whether a test may read the real one. */
export async function copied(page, id) {
  await page.evaluate(() => (navigator.clipboard.writeText = async (text) => (globalThis.copied = text)));
  await page.locator(id).click();
  return page.evaluate(() => globalThis.copied);
}

/** Opens a link as another person would, with nothing of this visit. */
export async function openAfresh(page, link) {
  await page.goto("about:blank");
  await page.goto(link);
  await settled(page);
}

/** The picture behind the link, whether that opens it or saves it. */
export async function linkedPicture(page) {
  if ((await textOf(page, "#svg")) === "Open as SVG")
    return (await fetch(await page.locator("#svg").evaluate((link) => link.href))).text();
  await page.evaluate(() => {
    globalThis.saved = new Promise((resolve) => (URL.createObjectURL = (blob) => resolve(blob.text())));
    HTMLAnchorElement.prototype.click = () => {};
  });
  await page.locator("#svg").click();
  return page.evaluate(() => globalThis.saved);
}

export const paste = (page, text) => page.locator("#text").fill(text);
export const openFile = (page, name, content) =>
  page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

/** Clicks the first square that is hinted at, and waits until the page has taken that move. */
export async function takeHint(page) {
  await page.locator("[aria-label*='the hint']").first().click();
  await page.locator("[aria-busy=false]:not(:has([aria-label*='the hint']))").waitFor();
}
