// The user's work is kept: by Back, by a reload, by a link, and while other things are changed.
import assert from "node:assert/strict";

import {
  askServer,
  cellSays,
  desktopTest,
  field,
  follow,
  pageTest,
  press,
  settled,
  shows,
  square,
  tab,
  textOf,
} from "../support/browser.mjs";

const QUEEN = "8/8/8/3q4/8/8/8/8";

pageTest("Back and Forward go through the pictures, and a typed number is one step", {}, async (page) => {
  const starts = ["a1", "c2", "d3", "e4", "f5", "g6"];
  for (const start of starts) await square(page, start).click();
  await field(page, "k").selectText();
  await page.keyboard.type("123");
  await shows(page, "#detail", "after 123 random moves");
  await tab(page, "Path");
  await page.evaluate(() => history.back());
  await shows(page, "#detail", "after 123 random moves");
  for (const start of [...starts.reverse(), "b1"]) {
    await page.evaluate(() => history.back());
    await shows(page, "#detail", `from ${start}, is still on the board after 6 random moves`);
  }
  await page.evaluate(() => history.forward());
  await shows(page, "#detail", "from a1");
});

desktopTest("a reload or a link straight after a change loses neither", {}, async (page) => {
  const changeThen = (last, action) =>
    field(page, "k").evaluate(
      (box, [count, next]) => {
        for (let k = 10; k <= count; k++) Object.assign(box, { value: k }).dispatchEvent(new Event("input"));
        if (next) location.hash = next;
        else location.reload();
      },
      [last, action],
    );

  // The second time there are more changes than a browser lets the URL have.
  for (const last of [10, 300]) {
    await Promise.all([page.waitForEvent("load"), changeThen(last)]);
    await shows(page, "#detail", `after ${last} random moves`);
  }
  await changeThen(200, "tab=path");
  await page.waitForTimeout(400);
  await shows(page, "#headline", "5 moves");
  assert.equal(await page.evaluate(() => location.hash), "#v=3&tab=path");
});

desktopTest("links of the released page show what they showed", {}, async (page) => {
  const links = {
    "k=2&from=7.0&heat=distribution": "18.8%",
    "rows=20": "from b13",
    "rows=5&columns=5&piece=2,3": "the piece, from b1",
    "tab=path&from=7.0&to=4.3&blocked=5.1_6.2&tool=obstacles": "No path",
    [`tab=path&from=4.1&to=4.0&fen=${encodeURIComponent(QUEEN)}&avoid=true`]: "5 moves",
    "tab=tour&rows=6&columns=6&from=0.0&closed=true": "A closed tour",
    "tab=tour&mode=check&holes=true&text=0+3+6%0A5+-+1%0A2+7+4": "A valid closed tour",
    "tab=tour&mode=play&rows=6&columns=7&piece=wazir&moves=0.0_0.1": "40 squares to go",
    "tab=nonsense&k=many&from=here": "8.59%",
    "piece=dragon": 'There is no piece called "dragon".',
    "rows=1e9": "Rows must be",
  };
  for (const [hash, text] of Object.entries(links)) {
    await follow(page, hash);
    await shows(page, "#words", text);
  }
});

pageTest(
  "a FEN survives Clear and a change of size, and what a drill replaces can be brought back",
  { hash: "tab=path&blocked=3.0" },
  async (page) => {
    const fen = "8/8/8/8/4r3/8/8/8";
    await field(page, /FEN/).fill(fen);
    await press(page, "Clear");
    await cellSays(page, "a5, distance 3");
    await press(page, "Restore");
    await cellSays(page, "a5, blocked");
    await field(page, "Rows").fill("9");
    await shows(page, "#detail", "The chess position is set aside");
    await field(page, "Rows").fill("8");
    await cellSays(page, "e4, black rook");
    await press(page, "Queen drill");
    await cellSays(page, "d5, black queen");
    await press(page, "Restore");
    await cellSays(page, "a5, blocked");
    assert.equal(await field(page, /FEN/).inputValue(), fen);
  },
);

pageTest(
  "a game keeps its board, whatever the other panels do",
  { hash: "tab=tour&mode=play&rows=5&columns=5&moves=4.0_2.1" },
  async (page) => {
    const expectGame = async () => {
      await shows(page, "#headline", "23 squares to go");
      await shows(page, "#detail", "152 ways");
      await cellSays(page, "b3, move 1");
      assert.deepEqual(
        [await field(page, "Rows").inputValue(), await field(page, /^Piece/).inputValue()],
        ["5", "knight"],
      );
    };
    await field(page, "Check yours").check();
    await field(page, /^Piece/).selectOption("camel");
    await field(page, "It must be closed").check();
    await field(page, "Play").check();
    await expectGame();
    await tab(page, "Path");
    await press(page, "Queen drill");
    await tab(page, "Tour");
    await page.reload();
    await expectGame();
    await field(page, "Rows").fill("6");
    await shows(page, "#detail", "Undo brings back your last game.");
    await field(page, "Rows").fill("5");
    await expectGame();
  },
);

pageTest("squares keep their names when the board grows or shrinks", { hash: "tab=path&blocked=1.1" }, async (page) => {
  await field(page, "Rows").fill("2");
  await field(page, "Rows").fill("20");
  await shows(page, "#detail", "from b1 to h8");
  await cellSays(page, "b7, blocked");
  for (const [name, value] of [
    ["Columns", "100"],
    ["Rows", "3"],
  ])
    await field(page, name).fill(value);
  await field(page, "Columns").fill("8");
  await field(page, "Rows").fill("8");
  await cellSays(page, "b7, blocked");

  for (const name of ["Rows", "Columns"]) await field(page, name).fill("40");
  await field(page, "Start").fill("10, 10");
  await field(page, "Rows").fill("50");
  await page.reload();
  await field(page, "Rows").fill("20");
  await shows(page, "#detail", "from [10, 10]");
  await field(page, "Columns").fill("20");
  await field(page, "Rows").fill("25");
  await shows(page, "#detail", "from k10");
});

desktopTest(
  "a start that another tab puts on an obstacle is open, and the obstacle is kept",
  { hash: "blocked=4.3" },
  async (page) => {
    await square(page, "d4").click();
    await tab(page, "Path");
    await shows(page, "#detail", "from d4 to h8");
    await field(page, "Start").fill("a1");
    await cellSays(page, "d4, blocked");
  },
);

desktopTest(
  "an opened 300x300 grid survives a reload, and its link says that it is not whole",
  { hash: "tab=tour&mode=check" },
  async (page) => {
    const { grid } = await askServer("tour", { n: 300 });
    const buffer = Buffer.from(grid.map((row) => row.join(",")).join("\r\n"));
    await page.locator("#file").setInputFiles({ name: "large.csv", mimeType: "text/csv", buffer });
    await shows(page, "#detail", "90,000 squares");
    await page.reload();
    await shows(page, "#detail", "90,000 squares");

    const link = await page.evaluate(() => location.hash);
    await follow(page, "k=1");
    await follow(page, link);
    await settled(page);
    assert.match(await textOf(page, "#words"), /Check a tour\s+This link is not whole/);
    await tab(page, "Path");
    await shows(page, "#headline", "5 moves");
    assert.equal(await textOf(page, "#error"), "");
  },
);

desktopTest(
  "a game on the default board keeps it in a link whose shared board is another",
  { hash: "tab=tour&mode=play&moves=7.0" },
  async (page) => {
    await tab(page, "Path");
    await field(page, "Rows").fill("5");
    await tab(page, "Tour");
    await page.reload();
    await shows(page, "#headline", "63 squares to go");
  },
);

desktopTest(
  "mending a link's impossible size leaves its squares where they are",
  { hash: "rows=8.5&from=2.2" },
  async (page) => {
    await field(page, "Rows").fill("9");
    await shows(page, "#detail", "from c7,");
  },
);

desktopTest(
  "only a whole FEN changes the board's size, and that can be undone",
  { hash: "tab=path&rows=20&columns=20" },
  async (page) => {
    await field(page, /FEN/).fill("x");
    await shows(page, "#detail", /from b13.*The FEN is not used/);
    await field(page, /FEN/).fill(QUEEN);
    await cellSays(page, "d5, black queen");
    await press(page, "Restore");
    await shows(page, "#detail", "from b13");
  },
);
