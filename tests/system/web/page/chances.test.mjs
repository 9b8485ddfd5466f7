// The Probability tab, and how chances are written.
import assert from "node:assert/strict";

import {
  button,
  cellSays,
  desktopTest,
  field,
  follow,
  pageTest,
  press,
  runCurl,
  server,
  tab,
  shows,
  square,
  textOf,
} from "../support/browser.mjs";

pageTest("a click, the slider, the URL and the curl command", {}, async (page) => {
  await square(page, "a1").click();
  await page.getByRole("slider", { name: "Moves" }).fill("2");
  await shows(page, "#fraction", "3 / 16");
  await shows(page, "#legend", "18.8%");
  await page.getByRole("img", { name: "Survival curve, from 100% to 18.8%" }).waitFor();
  await field(page, "Where it ends").check();
  await cellSays(page, "a1, start, 3.13%");
  await page.reload();
  await shows(page, "#headline", "18.8%");
  assert.equal(runCurl(await textOf(page, "#curl")).probability, 0.1875);

  await field(page, "k").fill("1000000000000");
  await shows(page, "#headline", "about 10^-124167");
  assert.ok(await field(page, "k").evaluate((box) => box.scrollWidth <= box.clientWidth), "k is cut off");
});

desktopTest("tiny and nearly certain chances are never rounded to 0% or 100%", {}, async (page) => {
  const cases = [
    ["k=30", "0.00896%", /0\.0057%\s*0\.0282%/],
    ["k=3000", "1.49 × 10^-373", /\(0\.952\s*4\.69\) × 10\^-373/],
    ["k=1000000&heat=distribution", "about 10^-124168", /0\.203\s*1\) × about 10\^-124/],
    ["rows=27&columns=27&from=13.13&k=7", "over 99.9%", />99\.9%/],
    ["rows=27&columns=27&from=13.13&k=6", /^100%$/, /100%/],
    ["rows=201&columns=201&from=100.100&k=51", "over 99.9%", />99\.9%/],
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

desktopTest("the page writes every chance as the server's pictures do", {}, async (page) => {
  const questions = [0, 1, 2, 3, 7, 12, 21, 22, 30, 38, 39, 46, 47, 90, 3000, 805_000, 806_000].flatMap((k) =>
    ["by_start", "distribution"].map((heat) => ({ n: 8, k, heat })),
  );
  for (const { n, k, heat } of [
    ...questions,
    { n: 15, k: 4, heat: "by_start" },
    { n: 20, k: 9, heat: "distribution" },
  ]) {
    const picture = await (
      await fetch(`${server.url}/probability?n=${n}&k=${k}&from=0,0&include=${heat}&format=text`)
    ).text();
    await follow(page, `v=3&rows=${n}&columns=${n}&k=${k}&from=0.0&heat=${heat}`);
    assert.equal(
      await textOf(page, "#headline"),
      /\sis\s(.*)\.$/s.exec(picture.split("\n\n")[0])[1].replaceAll("\n", " "),
      `k=${k}`,
    );
    const cells = await page.evaluate(async () => {
      const { rows, textAt } = (await import("./web/panels/probability.js")).probability.view().picture;
      return Array.from({ length: rows * rows }, (_, index) => textAt([Math.floor(index / rows), index % rows]));
    });
    const printed = [...picture.matchAll(/^ *\d+ \|(.*)$/gm)].flatMap(([, row]) => row.match(/[^\s()]+/g));
    assert.deepEqual(
      cells.filter(Boolean),
      printed.filter((cell) => !["0", "."].includes(cell)),
      `k=${k} ${heat}`,
    );
  }
});

desktopTest(
  "a headline does not change with the heat map, and a huge count is rounded",
  { hash: "k=20" },
  async (page) => {
    await shows(page, "#headline", "0.156%");
    await field(page, "Where it ends").check();
    await shows(page, "#legend", "Chance of ending here");
    await shows(page, "#headline", "0.156%");
    const count = await page.evaluate(async () =>
      (await import("./web/numbers.js")).countedInFull("9".repeat(400), "way"),
    );
    assert.equal(count, "about 1 × 10^400 ways");
  },
);

desktopTest("the page has the pictures' colours", { hash: "tab=path" }, async (page) => {
  await shows(page, "#headline", "5 moves");
  const svg = await (await fetch(`${server.url}/path?from=b1&to=h8&include=distances&format=svg`)).text();
  const painted = await page.locator("#canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const counts = new Map();
    for (let at = 0; at < data.length; at += 4) {
      const colour = `#${(2 ** 24 + (data[at] << 16) + (data[at + 1] << 8) + data[at + 2]).toString(16).slice(1)}`;
      counts.set(colour, (counts.get(colour) ?? 0) + 1);
    }
    return [...counts].filter(([, count]) => count > 300).map(([colour]) => colour);
  });

  // The start, the target, the route, and both ends of the heat map.
  for (const colour of ["#0b7a43", "#5b21b6", "#2458b3", "#fffae6", "#c44412"])
    assert.ok(painted.includes(colour) && svg.includes(colour), colour);
});

pageTest("the walk that never leaves", { hash: "k=1" }, async (page) => {
  await field(page, /Only legal moves/).check();
  await square(page, "a1").click();
  await shows(page, "#headline", "168 moves");
  await shows(page, "#detail", "to return to a1. It cannot be there after exactly 1 legal move.");
  await field(page, "The end").check();
  await square(page, "b3").click();
  await shows(page, "#words", /33\.8 moves.*from a1 to b3.*is 50%.*1\.79%/s);
  await cellSays(page, "c2, 50%");
  assert.equal(runCurl(await textOf(page, "#curl")).probability, 0.5);
  await field(page, /^Piece/).selectOption("camel");
  await shows(page, "#words", /Never\s+The camel cannot get from a1 to b3\./);
  await follow(page, "walk=true&rows=3&columns=3&from=1.1");
  await shows(page, "#detail", "The knight has no legal move from b2.");
});

pageTest(
  "the walk has the blocked squares of Path, and can block more",
  { hash: "tab=path&from=7.0&k=1" },
  async (page) => {
    await field(page, "Blocks squares").check();
    await square(page, "b3").click();
    await tab(page, "Probability");
    await shows(page, "#detail", "The squares that you blocked do not count here.");
    await field(page, /Only legal moves/).check();
    await shows(page, "#headline", "324 moves");
    await cellSays(page, "c2, 100%");
    await cellSays(page, "b3, blocked, 0%");
    await field(page, "Blocks").check();
    await square(page, "c2").click();
    await shows(page, "#headline", "It cannot move");
    await press(page, "Clear");
    await shows(page, "#headline", "168 moves");
    assert.ok(await button(page, "Clear").isDisabled());
  },
);

desktopTest("a walk's chance is 0% only where it is impossible", {}, async (page) => {
  const cases = {
    "rows=41&columns=41&from=0.0&goal=20.40&k=20": "is under 0.00001%",
    "rows=150&columns=150&from=0.0&goal=74.148&k=74": "is under 0.00001%",
    "rows=150&columns=150&from=0.0&goal=74.148&k=75": "It cannot be there",
    "rows=150&columns=150&from=0.0&goal=74.148&k=72": "It cannot be there",
    "rows=40&columns=40&from=0.0&goal=39.39&k=40&piece=king": "is under 0.00001%",
    "piece=king&k=1": "It cannot be there",
  };
  for (const [hash, text] of Object.entries(cases)) {
    await follow(page, `walk=true&${hash}`);
    await shows(page, "#detail", text);
  }
});
