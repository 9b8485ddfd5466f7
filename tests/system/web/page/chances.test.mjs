// The Probability tab, and how chances are written.
import assert from "node:assert/strict";

import { cellSays, desktopTest, field, follow, pageTest, runCurl, shows, square, textOf } from "../support/browser.mjs";

pageTest("a click, the slider, the URL and the curl command", {}, async (page) => {
  await square(page, "a1").click();
  await page.getByRole("slider", { name: "Moves" }).fill("2");
  await shows(page, "#fraction", "3 / 16");
  await shows(page, "#legend", "18.8%");
  await page.getByRole("img", { name: "Survival curve, from 100% to 18.75%" }).waitFor();
  await field(page, "Where it ends").check();
  await cellSays(page, "a1, start, 3.125%");
  await page.reload();
  await shows(page, "#headline", "18.75%");
  assert.equal(runCurl(await textOf(page, "#curl")).probability, 0.1875);

  await field(page, "k").fill("1000000000000");
  await shows(page, "#headline", "About 10⁻¹²⁴¹⁶⁷");
  assert.ok(await field(page, "k").evaluate((box) => box.scrollWidth <= box.clientWidth), "k is cut off");
});

desktopTest("tiny and nearly certain chances are never rounded to 0% or 100%", {}, async (page) => {
  const cases = [
    ["k=30", "0.008957%", /0\.00571%\s*0\.0282%/],
    ["k=3000", "1.49 × 10⁻³⁷³", /\(0\.952\s*4\.69\) × 10⁻³⁷³/],
    ["k=1000000&heat=distribution", "About 10⁻¹²⁴¹⁶⁸", /0\.203\s*1\) × the highest/],
    ["rows=27&columns=27&from=13.13&k=7", "99.9", /99\.9\d*%/],
    ["rows=27&columns=27&from=13.13&k=6", /^100%$/, /100%/],
    ["rows=201&columns=201&from=100.100&k=51", "Almost 100%", /Almost 100%/],
    ["rows=3&columns=3&from=1.1&k=1", /^0%$/, /25%/],
  ];
  for (const [hash, headline, legend] of cases) {
    await follow(page, hash);
    await shows(page, "#headline", headline);
    await shows(page, "#legend", legend);
  }
  await follow(page, "rows=2&columns=2");
  await shows(page, "#note", "The chance is 0% on every square.");
});

desktopTest("numbers are written in one style, and round the right way", {}, async (page) => {
  const written = await page.evaluate(async () => {
    const { countedInFull, formatChance, styleFor } = await import("./web/numbers.js");
    const chance = (value) => ({ log10: Math.log10(value) });
    const cells = (...values) => values.map((value) => styleFor(Math.log10(values[0])).cell(chance(value))).join(" ");
    return [
      formatChance(chance(9.9999e-12)),
      formatChance(chance(2097071 / 2097152)),
      cells(1.2e-4, 9e-5, 1e-9),
      cells(0.999, 0.5, 0.00004),
      cells(9e-5, 9.99e-6, 1e-12),
      countedInFull("9".repeat(400), "way"),
    ];
  });
  assert.deepEqual(written, [
    "1.00 × 10⁻¹¹",
    "99.996%",
    "0.012% 0.009% <0.001%",
    ">99% 50% <0.01%",
    "9 1 <0.01",
    "about 1.00 × 10⁴⁰⁰ ways",
  ]);
});

pageTest("the walk that never leaves", { hash: "k=1" }, async (page) => {
  await field(page, /Only legal moves/).check();
  await square(page, "a1").click();
  await shows(
    page,
    "#words",
    /0%.*is back on a1 after 1 legal move\. Try another number of moves\. It takes 168 moves on average to return/s,
  );
  await field(page, "The end").check();
  await square(page, "b3").click();
  await shows(page, "#words", /50%.*from a1 stands on b3.*33\.8 moves.*1\.786%/s);
  await cellSays(page, "c2, 50%");
  assert.equal(runCurl(await textOf(page, "#curl")).probability, 0.5);
  await field(page, /^Piece/).selectOption("camel");
  await shows(page, "#detail", "It can never get to b3.");
  await follow(page, "walk=true&rows=41&columns=41&from=0.0&goal=20.40&k=20");
  await shows(page, "#headline", "Almost 0%");
  await follow(page, "walk=true&rows=3&columns=3&from=1.1");
  await shows(page, "#detail", "The knight has no legal move from b2.");
});
