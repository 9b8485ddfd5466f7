// A link holds what its view needs and nothing more, and old links still open.
import assert from "node:assert/strict";

import {
  cellSays,
  copied,
  desktopTest,
  field,
  follow,
  labels,
  openAfresh,
  pageTest,
  paste,
  press,
  settled,
  shows,
  square,
  tab,
  textOf,
} from "../support/browser.mjs";

const TOUR = "1 4 7 10\n12 9 2 5\n3 6 11 8";

const PANELS = {
  probability: ["Probability"],
  walk: ["Probability", /Only legal moves/],
  path: ["Path", "Find one"],
  judge: ["Path", "Check yours"],
  practise: ["Path", "Practise"],
  build: ["Tour", "Build one"],
  check: ["Tour", "Check yours"],
  play: ["Tour", "Play"],
  puzzle: ["Puzzle", "Play one"],
  solve: ["Puzzle", "Solve yours"],
};

/** Something other than the default in every setting that a link may need. */
const EVERYTHING = String(
  new URLSearchParams({
    v: 3,
    ...{
      rows: 7,
      columns: 9,
      piece: "king",
      from: "1.1",
      to: "5.5",
      blocked: "2.2",
      k: 9,
      heat: "distribution",
      goal: "3.3",
    },
    ...{ path_text: "Ann\n(2,2) (3,2)", path_start: "1.1", path_end: "1.2", pairs: "xy1" },
    ...{ drill: "pawns", drill_from: "7.0", targets: "2.2_3.5", start: "0.1", end: "0.2", closed: true, seed: 5 },
    ...{ text: `Ben\n${TOUR}\n\n0 3 6\n5 - 1\n2 7 4`, holes: true, text_closed: true, shown_tour: 1, read_as: "grid" },
    ...{ moves: "0.0_0.1", game_rows: 3, game_columns: 4, game_piece: "wazir", game_closed: true },
    ...{ puzzle_rows: 5, puzzle_columns: 4, puzzle_piece: "king", level: "hard", puzzle_seed: 8 },
    ...{ clues_text: "Cyril\n1 . .\n. 5 .", clues_piece: "king", clues_closed: true, clues_rows: 2, clues_columns: 3 },
  }),
);

async function snapshot(page) {
  await settled(page);
  return [await textOf(page, "#headline"), await textOf(page, "#curl"), await labels(page)];
}

pageTest("every view's link shows the same to others, and holds no other view's paste", {}, async (page) => {
  for (const [panel, [name, mode]] of Object.entries(PANELS)) {
    await follow(page, EVERYTHING);
    await tab(page, name);
    if (mode) await field(page, mode).check();
    const [seen, link] = [await snapshot(page), await copied(page, "#copy-link")];
    assert.doesNotMatch(seen[0], /No answer/, panel);
    assert.equal(link, page.url(), panel);
    const pupils = ["Ann", "Ben", "Cyril"].filter((pupil) => link.includes(pupil));
    assert.deepEqual(pupils, { judge: ["Ann"], check: ["Ben"], solve: ["Cyril"] }[panel] ?? [], panel);
    await openAfresh(page, link);
    assert.deepEqual(await snapshot(page), seen, panel);
  }
});

pageTest(
  "a paste stays out of the address, and still survives a reload",
  { hash: "tab=tour&mode=check" },
  async (page) => {
    await paste(page, `Ann\n${TOUR}`);
    await tab(page, "Path");
    await field(page, "Practise").check();
    assert.equal(new URL(page.url()).hash, "#v=3&tab=path&path_mode=practise");
    await page.reload();
    await tab(page, "Tour");
    await shows(page, "#words", /A valid open tour.*Ann/s);
  },
);

pageTest(
  "a drill that was played is sent unplayed",
  { hash: "tab=path&path_mode=practise&targets=5.2" },
  async (page) => {
    await square(page, "c3").click();
    await page.reload();
    await shows(page, "#headline", "Perfect");
    await openAfresh(page, await copied(page, "#copy-link"));
    await shows(page, "#headline", "Take 1 star");
  },
);

desktopTest("without a clipboard, the link is shown and selected", { hash: "k=3" }, async (page) => {
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await press(page, "Copy link");
  assert.equal(await page.evaluate(() => String(getSelection()).trim()), page.url());
  await field(page, "k").fill("4");
  await page.locator("#link").waitFor({ state: "hidden" });
});

desktopTest("a long drag ends with its last value in the address and in Back", {}, async (page) => {
  const { x, y, width, height } = await page.getByRole("slider", { name: "Moves" }).boundingBox();
  const moveTo = (k, steps) => page.mouse.move(x + 8 + ((width - 16) * k) / 60, y + height / 2, { steps });
  await moveTo(6, 1);
  await page.mouse.down();
  for (const k of [0, 30, 0, 30, 10]) await moveTo(k, 30);
  await page.mouse.up();
  const k = await field(page, "k").inputValue();
  assert.equal(await page.evaluate(() => location.hash), `#v=3&k=${k}`);

  // The next step comes while the last value is still waiting to be written.
  await page.evaluate(() => {
    const box = document.querySelector("[type=number][data-setting=k]");
    for (const value of [41, 42, 43]) Object.assign(box, { value }).dispatchEvent(new Event("input"));
    document.getElementById("tab-path").click();
  });
  await page.evaluate(() => history.back());
  await shows(page, "#detail", "after 43 random moves");
});

desktopTest("links of version 2 show what they showed", {}, async (page) => {
  const text = `text=${encodeURIComponent(TOUR)}`;
  const links = {
    "tab=tour": "from b1",
    "tab=tour&rows=6&columns=6": "from b1",
    "tab=tour&rows=5&columns=5&reachable=true&piece=camel": "of 12 squares from b1",
    "tab=tour&rows=5&columns=5": "An open tour",
    "tab=tour&rows=5&columns=5&from=4.1": /No tour\s+from b1/,
    "tab=tour&rows=6&columns=6&from=0.0&end=9.9&pick=target": "from a6 to f1",
    "walk=true&rows=5&columns=5&from=0.0&goal=7.7": "from a5 to e1",
    [`tab=tour&mode=check&closed=true&${text}`]: "A tour, but not closed",
    [`tab=tour&mode=check&piece=zebra&${text}`]: "moves 3 along one axis",
    "tab=tour&mode=play&rows=5&columns=5&closed=true": "No tour exists here",
    "tab=tour&mode=play&closed=true&piece=zebra&moves=4.0&game_rows=5&game_columns=5": "304 ways",
    "tab=tour&mode=play&rows=6&moves=4.0&game_rows=5&game_aside=true": "Undo brings back your last game.",
    "tab=path&path_mode=practise&targets=5.2&attempt=5.2": "Perfect: 1 move",
  };
  for (const [hash, words] of Object.entries(links)) {
    await follow(page, hash);
    await shows(page, "#words", words);
    await page.reload();
    await shows(page, "#words", words);
  }

  await follow(page, "walk=true&pick=target");
  assert.ok(await field(page, "The end").isChecked());

  // What such a link held for the other tabs is kept, but leaves the address.
  await follow(page, `tab=path&blocked=3.3&mode=check&${text}`);
  await cellSays(page, "d5, blocked");
  assert.equal(await page.evaluate(() => location.hash), "#v=3&tab=path&blocked=3.3");
  await tab(page, "Tour");
  await shows(page, "#headline", "A valid open tour");
});

desktopTest("the address is kept up even if the browser has no room for the state", {}, async (page) => {
  await page.evaluate(() => {
    const push = history.pushState.bind(history);
    history.pushState = (state, ...rest) => (state ? JSON.parse("too large") : push(state, ...rest));
  });
  await tab(page, "Path");
  assert.equal(await page.evaluate(() => location.hash), "#v=3&tab=path");
});
