// Whatever is shown belongs to the settings shown, and a reply that is no answer is called what it is.
import assert from "node:assert/strict";

import {
  button,
  desktopTest,
  field,
  follow,
  labels,
  pageTest,
  press,
  settled,
  shows,
  square,
  tab,
  textOf,
} from "../support/browser.mjs";

async function expectNothingLeft(page) {
  assert.doesNotMatch(
    `${await textOf(page, "#detail")} ${await textOf(page, "#fraction")} ${await textOf(page, "#legend")} ${await labels(page)}`,
    /%|\/|move \d/,
  );
  assert.equal(await page.locator("#curve-line").getAttribute("d"), "");
  assert.equal(await page.locator("#svg").isVisible(), false);
}

pageTest(
  "an answer does not outlive its question, while waiting or after Cancel",
  { hash: "k=59" },
  async (page, line) => {
    await shows(page, "#detail", "59 random moves");
    await settled(page);
    const release = line.hold();
    await field(page, "k").fill("590");
    await shows(page, "#headline", "Working…");
    await shows(page, "#curl", '"k":590');
    await expectNothingLeft(page);
    await press(page, "Cancel");
    await shows(page, "#headline", "Cancelled");
    await expectNothingLeft(page);
    release();
    await press(page, "Try again");
    await shows(page, "#detail", "590 random moves");
  },
);

pageTest("a value that is no size leaves nothing of the last answer", {}, async (page) => {
  for (const text of ["500", "", "8.5", "0"]) {
    await field(page, "Rows").fill("9");
    await shows(page, "#fraction", "/");
    await field(page, "Rows").fill(text);
    await shows(page, "#error", "Rows must be a whole number from 1 to 300.");
    await expectNothingLeft(page);
    assert.equal(await textOf(page, "#curl"), "");
  }
  await field(page, "Columns").fill("9");
  assert.deepEqual(
    [await field(page, "Rows").inputValue(), await field(page, "Rows").getAttribute("aria-invalid")],
    ["0", "true"],
  );
});

pageTest(
  "another piece takes the tour away, and a newer question abandons the older",
  { hash: "tab=tour" },
  async (page, line) => {
    await press(page, "Watch");
    const release = line.hold();
    await field(page, /^Piece/).selectOption("zebra");
    await shows(page, "#headline", "Working…");
    await page.getByRole("progressbar").waitFor();
    await expectNothingLeft(page);
    assert.ok(await button(page, "Watch").isDisabled());
    await tab(page, "Path");
    await shows(page, "#curl", "/path");
    for (let tries = 0; line.abandoned === 0 && tries < 500; tries++) await page.waitForTimeout(10);
    assert.ok(line.abandoned > 0, "the older question is still open");
    release();
    await shows(page, "#detail", "from b1 to h8");
    assert.equal(await page.getByRole("progressbar").count(), 0);
  },
);

desktopTest("a map that is refused says why, and the number still comes", { hash: "k=7" }, async (page) => {
  await follow(page, "rows=300&columns=300&piece=antelope&k=1000000000000&heat=distribution&from=150.150");
  await shows(page, "#headline", "about 10^-");
  await page.evaluate(() => {
    const send = fetch;
    const problem = JSON.stringify({ code: "too_large", detail: "See --work-limit." });
    const refusal = () =>
      new Response(problem, { status: 422, headers: { "Content-Type": "application/problem+json" } });
    globalThis.fetch = async (route, options) => (options.body.includes("by_start") ? refusal() : send(route, options));
  });
  await follow(page, "k=8");
  await shows(page, "#note", "There is no heat map. It is more work than the server allows.");
  await shows(page, "#detail", "after 8 random moves");
  assert.doesNotMatch(await textOf(page, "#curl"), /by_start/);
});

pageTest("a reply that is not from knightd is called so", { hash: "tab=path" }, async (page, line) => {
  const replies = [
    [200, "text/html", "<!doctype html><title>Log in</title>", "not from knightd"],
    [502, "text/html", "<h1>Bad gateway</h1>", "status 502"],
    [413, "text/html", "<h1>Too large</h1>", "too long for a proxy"],
    [200, "application/json", "<html>", "not an answer from knightd"],
    [200, "application/json", "null", "not an answer from knightd"],
    [200, "application/json", '{"ok": true}', "A proxy may have changed it"],
  ];
  for (const [index, [status, type, body, message]] of replies.entries()) {
    line.fault = (request, response) => response.writeHead(status, { "Content-Type": type }).end(body);
    await field(page, "Target").fill(`a${index + 1}`);
    await settled(page);
    await shows(page, "#error", message);
  }
  line.fault = (request) => request.destroy();
  await square(page, "d4").click();
  await shows(page, "#error", "The server cannot be reached.");
  line.fault = null;
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await shows(page, "#detail", "from d4");
});

desktopTest("input events that change nothing ask nothing", { hash: "tab=tour&mode=check" }, async (page) => {
  const questions = await field(page, /Paste a grid/).evaluate((box) => {
    const sent = [];
    const send = fetch;
    globalThis.fetch = (route, options) => {
      sent.push(JSON.parse(options.body).text);
      return send(route, options);
    };
    box.value = "a1\nb3";
    for (let count = 0; count < 3; count++) box.dispatchEvent(new Event("input"));
    return sent;
  });
  assert.deepEqual(questions, ["a1\nb3"]);
  await shows(page, "#headline", "Not finished");
});

desktopTest("a board that is blank for a mistake takes no moves", { hash: "tab=tour&mode=play" }, async (page) => {
  await field(page, "Rows").fill("");
  await square(page, "a1").click();
  await field(page, "Rows").fill("8");
  await shows(page, "#headline", "Your move");
});

desktopTest("the map by start stays while another start is awaited", {}, async (page, line) => {
  await settled(page);
  await shows(page, "#legend", "27%");
  line.hold();
  await square(page, "d4").click();
  await shows(page, "#headline", "Working…");
  await shows(page, "#legend", "27%");
});
