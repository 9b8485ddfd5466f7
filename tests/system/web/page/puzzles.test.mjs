// The Puzzle tab: playing one, and solving the user's own.
import assert from "node:assert/strict";

import {
  askServer,
  button,
  cellSays,
  copied,
  desktopTest,
  field,
  follow,
  IS_FIREFOX,
  labels,
  openAfresh,
  openFile,
  pageTest,
  paste,
  press,
  settled,
  shows,
  square,
  tab,
  textOf,
} from "../support/browser.mjs";

// Its solution has the rows 3 6 9 12, 8 11 2 5 and 1 4 7 10.
const SMALL = { hash: "v=3&tab=puzzle&puzzle_rows=3&puzzle_columns=4&clues=1.1.11_1.3.5_2.2.7" };
const SOLVE = { hash: "v=3&tab=puzzle&puzzle_mode=solve" };

const cluesOf = async (page) => (await labels(page)).filter((label) => label.includes("clue"));

pageTest("a puzzle is filled in by clicks, checked and solved", SMALL, async (page) => {
  await shows(page, "#headline", "Where does 6 go?");
  await cellSays(page, "b3, a legal move");
  await square(page, "b3").click();
  await press(page, "Check");
  await shows(page, "#words", /Right so far\s+8 numbers to go/);
  await square(page, "a1").click();
  await shows(page, "#error", "8 cannot follow 7. a1 is not one move from c1");
  await press(page, "Check");
  await shows(page, "#words", /1 number is wrong\s+8 on a1\./);
  await cellSays(page, "a1, 8, wrong");
  await square(page, "a1").click();
  await shows(page, "#headline", "Where does 8 go?");
  for (const name of ["a2", "c3", "d1", "d3"]) await square(page, name).click();

  // From a clue, the chain goes on backwards.
  await square(page, "d2").click();
  await shows(page, "#headline", "Where does 4 go?");
  await press(page, "Previous");
  await shows(page, "#headline", "Where does 3 go?");
  await press(page, "Next");
  for (const name of ["b1", "a3", "a1", "c2"]) await square(page, name).click();
  await shows(page, "#headline", "2 numbers are wrong");
  for (let count = 0; count < 2; count++) await press(page, "Undo");
  for (const name of ["c2", "a1"]) await square(page, name).click();
  await shows(page, "#headline", "Solved");
  await press(page, "Start again");
  await press(page, "Restore");
  await shows(page, "#headline", "Solved");
});

desktopTest("numbers can be typed and rubbed out, but a clue cannot", SMALL, async (page) => {
  await square(page, "a1").focus();
  await page.keyboard.press("PageUp");
  await page.keyboard.press("End");
  await page.keyboard.type("12");
  await cellSays(page, "d3, 12");
  await page.keyboard.type("9");
  await shows(page, "#error", "The numbers run from 1 to 12.");
  await page.keyboard.type("5");
  await shows(page, "#error", "5 stands on both d3 and d2.");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("0");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.type("7");
  await page.keyboard.press("Delete");
  await cellSays(page, "d2, clue 5");
  assert.doesNotMatch(await square(page, "d3").getAttribute("aria-label"), /, \d/);
  await press(page, "Undo");
  await cellSays(page, "d3, 5");
});

pageTest(
  "hints lead to the end, and point out a mistake first",
  { hash: "v=3&tab=puzzle&puzzle_rows=4&puzzle_columns=5" },
  async (page) => {
    await shows(page, "#headline", "Where does");
    while (await button(page, "Hint").isEnabled()) {
      await press(page, "Hint");
      await shows(page, "#words", /^\s*(\d+) goes on (\w\d).*\2/s);
      await page.locator("[aria-label*='the hint']").click();
      await page.locator("[aria-busy=false]:not(:has([aria-label*='the hint']))").waitFor();
    }
    await shows(page, "#headline", "Solved");
    await follow(page, `${SMALL.hash}&entries=0.0.6`);
    await press(page, "Hint");
    await shows(page, "#words", /1 number is wrong\s+6 on a3/);
  },
);

pageTest("there are two levels, and other puzzles, sizes and pieces", {}, async (page) => {
  await tab(page, "Puzzle");
  await shows(page, "#detail", "Write 1 to 36");
  const easy = await cluesOf(page);
  await field(page, "Hard").check();
  await shows(page, "#detail", "Write 1 to 36");
  const hard = await cluesOf(page);
  assert.equal(hard.length, (await askServer("tour/puzzle", { n: 6, level: "hard" })).clue_count);
  assert.ok(hard.length < easy.length);
  await page.locator("[aria-label*='a legal move']").first().click();
  await press(page, "New puzzle");
  await settled(page);
  assert.notDeepEqual(await cluesOf(page), hard);
  await field(page, "Easy").check();
  await press(page, "Restore");
  assert.deepEqual(await cluesOf(page), hard);

  for (const name of ["Rows", "Columns"]) await field(page, name).fill("4");
  await shows(page, "#words", /No puzzle here\s+A knight has no tour of 4x4/);
  await field(page, /^Piece/).selectOption("king");
  await shows(page, "#detail", "Write 1 to 16, so that each is a king’s move");
  await field(page, "Rows").fill("40");
  await shows(page, "#error", "A puzzle can have up to 144 open squares");
  await tab(page, "Path");
  await shows(page, "#words", /5 moves\s+from b1 to h8/);
});

pageTest("a puzzle's link has its clues, and nothing that was filled in", { hash: "v=3&tab=puzzle" }, async (page) => {
  await page.locator("[aria-label*='a legal move']").first().click();
  await page.reload();
  await shows(page, "#detail", "26 numbers to go");
  const [clues, link] = [await cluesOf(page), await copied(page, "#copy-link")];
  assert.match(link, /#v=3&tab=puzzle&clues=[\d._]+$/);
  await openAfresh(page, link);
  await shows(page, "#detail", "27 numbers to go");
  assert.deepEqual(await cluesOf(page), clues);

  // Someone else's puzzle cannot be made again, so it can be restored.
  await field(page, "Hard").check();
  await press(page, "Restore");
  assert.deepEqual(await cluesOf(page), clues);
});

pageTest("a puzzle can be filled in on a dead line", SMALL, async (page, line) => {
  line.fault = (request) => request.destroy();
  await square(page, "b3").click();
  await cellSays(page, "b3, 6");
  await press(page, "Check");
  await shows(page, "#words", "The server cannot be reached.");
});

desktopTest("a link's puzzle may be broken or ambiguous, and is called so", {}, async (page) => {
  const links = {
    "clues=0.0.1_0.1.2&entries=2.2.5": "No tour fits these clues.",
    "clues=0.0.99&entries=2.2.5": "is out of range",
    "clues=0.0.1&entries=0.1.2": "No solution has all these numbers.",
    "clues=0.0.0_77.1.3&entries=1.2.1": "Right so far",
  };
  for (const [hash, words] of Object.entries(links)) {
    await follow(page, `v=3&tab=puzzle&puzzle_rows=5&puzzle_columns=5&${hash}`);
    await press(page, "Check");
    await shows(page, "#words", words);
  }
});

desktopTest("Print gives only the empty puzzle", { ...SMALL, skip: IS_FIREFOX }, async (page) => {
  await square(page, "b3").click();
  await page.evaluate(() => {
    globalThis.printed = new Promise((resolve) => (globalThis.print = resolve));
  });
  await press(page, "Print");
  await page.evaluate(() => globalThis.printed);
  const sheet = await (await fetch(await page.locator("#printout").evaluate((image) => image.src))).text();
  assert.match(sheet, /Fill in the knight.*3x4/);
  assert.deepEqual(
    ["11", "6"].map((number) => sheet.includes(`>${number}<`)),
    [true, false],
  );

  const visible = () => Promise.all(["#printout", "#explorer"].map((part) => page.locator(part).isVisible()));
  await page.emulateMedia({ media: "print" });
  assert.deepEqual(await visible(), [true, false]);
  await follow(page, "k=1");
  assert.deepEqual(await visible(), [false, true]);
  await page.emulateMedia({ media: null });
});

pageTest("the user's own clues are solved, or played", SOLVE, async (page) => {
  await shows(page, "#words", /The only solution\s+No other tour fits the 4 clues on 5x5\./);
  await paste(page, "1 . . .\n. . . .\n. . . .");
  await shows(page, "#headline", "One of several solutions");
  await field(page, "It must be closed").check();
  await shows(page, "#headline", "No solution");
  assert.ok(await button(page, "Play it yourself").isDisabled());
  await field(page, /^Piece/).selectOption("king");
  await field(page, "It must be closed").uncheck();
  await paste(page, "1 . 2 .\n. . . .\n. . . .");
  await shows(page, "#detail", "2 cannot follow 1. c3 is not one move from a3");
  await paste(page, "40 . . .\n. . . .\n. . . .");
  await shows(page, "#error", "The clue on a3 is out of range");
  await paste(page, "closed = true\n1 . . .\n. . . .\n. . . .");
  await press(page, "Play it yourself");
  await shows(page, "#detail", /king’s move .* The last must be a move from the first too\./);

  await follow(page, SOLVE.hash);
  await paste(page, "1 . . .\n. 2O . .\n. . . .");
  await shows(page, "#error", /line 2: "2O"/);
  assert.equal(await page.locator("#text").getAttribute("aria-invalid"), "true");
  await openFile(page, "clues.csv", "\ufeff,,,\r\n,11,,5\r\n,,7,\r\n");
  await cellSays(page, "a1, 1");
  await cellSays(page, "b2, clue 11");
  await press(page, "Play it yourself");
  await shows(page, "#headline", "Where does 6 go?");
  assert.doesNotMatch(await textOf(page, "#detail"), /first too/);
});
