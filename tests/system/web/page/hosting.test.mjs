// The explorer behind a proxy, and other sites' pages that use the service.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { browser, desktopTest, listen, passOn, press, server, shows } from "../support/browser.mjs";

async function serveUnderPrefix() {
  const proxy = await listen((request, response) => {
    if (request.url.startsWith("/knight/")) passOn(request, response, request.url.slice("/knight".length));
    else response.writeHead(404).end();
  });
  return `${proxy}/knight/`;
}

desktopTest("it works under a proxy's path prefix", { url: serveUnderPrefix }, async (page) => {
  await shows(page, "#headline", "8.59%");
  await shows(page, "#curl", "/knight/probability");
  assert.match(await page.locator("#svg").evaluate((link) => link.href), /\/knight\/probability\?/);
});

test("a picture works in an img on another site", async (t) => {
  const page = await browser.newPage();
  t.after(() => page.close());
  const html = `<title>Worksheet</title><img src="${server.url}/tour?seed=7&format=svg">`;
  await page.goto(await listen((request, response) => response.setHeader("Content-Type", "text/html").end(html)));
  assert.ok((await page.locator("img").evaluate((image) => image.naturalWidth)) > 200);
});

test("its policy forbids inline scripts and other hosts", async () => {
  const policy = (await fetch(`${server.url}/`)).headers.get("Content-Security-Policy");
  assert.match(policy, /^default-src 'none'/);
  assert.doesNotMatch(policy, /unsafe|\*|https?:/);
});

test("a page on another origin can call the API and read its headers and errors", async () => {
  const page = await browser.newPage();
  await page.goto(
    await listen((request, response) =>
      response.writeHead(200, { "Content-Type": "text/html" }).end("<title>App</title>"),
    ),
  );
  const [good, bad] = await page.evaluate((url) => {
    const ask = async (body) => {
      const headers = { "Content-Type": "application/json", "X-Request-Id": "from-a-page" };
      const response = await fetch(`${url}/path`, { method: "POST", headers, body: JSON.stringify(body) });
      return {
        ...(await response.json()),
        id: response.headers.get("X-Request-Id"),
        cache: response.headers.get("Cache-Status"),
      };
    };
    return Promise.all([ask({ from: "a1", to: "h8" }), ask({ from: "z9", to: "h8" })]);
  }, server.url);
  assert.deepEqual(
    [good.distance, good.id, good.cache.startsWith("knightd;"), bad.code],
    [6, "from-a-page", true, "invalid_field"],
  );
  await page.close();
});

function serveTrainerGuide() {
  const guide = readFileSync(new URL("../../../../docs/trainer.md", import.meta.url), "utf8");
  const html = /```html\n(.*?)```/s.exec(guide)[1].replace("http://localhost:8080", server.url);
  return listen((request, response) => response.setHeader("Content-Type", "text/html").end(html));
}

test("the trainer guide's page gives hints, refuses a bad move, and grades", async (t) => {
  const page = await browser.newPage();
  t.after(() => page.close());
  const statusShows = (text) => page.locator("#status", { hasText: text }).waitFor();
  await page.goto(await serveTrainerGuide());
  const followHints = async (count) => {
    for (let remaining = count; remaining > 0; remaining--) {
      await statusShows(`${remaining} to go`);
      await press(page, "Hint");
      await page.locator("#board .hint").first().click();
    }
  };
  await statusShows("to go, and 0 wasted");
  const par = parseInt(await page.locator("#status").textContent());
  await press(page, "a2");
  await statusShows("Move 1 goes from a1 to a2");
  await press(page, "c2");
  await press(page, "a1");
  await statusShows("2 wasted");
  await followHints(par);
  await statusShows(`Done in ${par + 2} moves; ${par} would do. Move 1 was the first detour.`);
  assert.equal(await page.getByText("★").count(), 0);

  for (let move = 0; move < par + 2; move++) await press(page, "Undo");
  await statusShows(`${par} to go, and 0 wasted`);
  await followHints(par);
  await statusShows(`Perfect: ${par} moves.`);
});
