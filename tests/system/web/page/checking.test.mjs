// The Tour tab: checking pasted tours and files.
import assert from "node:assert/strict";

import {
  askServer,
  cellSays,
  desktopTest,
  field,
  follow,
  labels,
  openFile,
  pageTest,
  paste,
  press,
  runCurl,
  settled,
  shows,
  textOf,
} from "../support/browser.mjs";

const CHECK = { hash: "tab=tour&mode=check" };
const TOUR = "1 4 7 10\n12 9 2 5\n3 6 11 8\n";

pageTest("the words and the picture agree on every fault", CHECK, async (page) => {
  const faults = [
    ["a1 b3 b4", "Move 2 goes from b3 to b4", "b4, the fault, move 2"],
    ["1. a1\n2. b3\n3. b4", "Move 3 goes from b3 to b4", "b4, the fault, move 3"],
    ["(0,0) (1,2) (0,0)", "Move 2 returns to a8, which move 0 already visited", "a8, start, the fault, move 2"],
    ["a1 b3 c5 d7 e9", "Move 4 lands on e9, which is off the 8x8 board", "d7, the fault, move 3"],
    [
      "1 4 7 10\n12 9 2 5\n3 6 11 9",
      "The number 9 stands on both b2 and d1; 8 is missing",
      "b2, the fault, move 9",
      "d1, the fault, move 9",
    ],
    ["1 4 7 10\n12 9 2 5\n3 6 11 80", "The number 80 on d1 is out of range", "d1, the fault, move 80"],
    [
      "1 4 7 10\n12 9 2 5\n3 - 11 8",
      "The number 6 is missing: it should follow the 5 on d2",
      "d2, the next number is missing, move 5",
      "a2, move 12",
    ],
    ["- 4 7 10\n12 9 2 5\n3 6 11 8", "The number 1 is missing, so the tour has no start", "b3, move 4"],
    ["1 4 7 10\n13 9 2 5\n3 - 11 8", "The number 13 on a2 is out of range", "a2, the fault, move 13"],
    ["1 4 7 10\n12 9 2 5\n3 6 8 11", "Move 8 goes from c3 to c1", "c1, the fault, move 8"],
    ["(1,1) (2,3) (3,5) (4,4)", "In your text, e4 is row 4, column 4.", "e4, the fault, move 3"],
    ["a1 b4 c7", "Every move is one of the camel", "b4, the fault, move 1"],
    ["a1 b3", "the tour stops on b3 after visiting 2 of 64 squares", "c5, a legal move"],
    ["0 3 6\n5 - 1\n2 7 4", "tick “Empty cells are holes”", "b2"],
  ];
  for (const [text, words, ...cells] of faults) {
    await paste(page, text);
    await shows(page, "#detail", words);
    for (const cell of cells) await cellSays(page, cell);
  }
  await field(page, "Empty cells are holes").check();
  await shows(page, "#headline", "A valid closed tour");
  await cellSays(page, "b2, hole");
  await paste(page, TOUR);
  await field(page, "It must be closed").check();
  await shows(page, "#words", /A tour, but not closed.*it ends on a2, which is not one move from its start on a3\./s);
});

pageTest("a size and a form can be given", CHECK, async (page) => {
  await paste(page, "a1 b3");
  await field(page, "Rows").fill("3");
  await shows(page, "#error", "Give both Rows and Columns, or neither.");
  await field(page, "Columns").fill("4");
  await shows(page, "#detail", "after visiting 2 of 12 squares");
  await paste(page, "0 6 8 1\n7 9 2 11\n5 3 10 4");
  await shows(page, "#detail", "set Read as to Square indexes");
  await field(page, /Read as/).selectOption("indexes");
  await shows(page, "#headline", "A valid open tour");
});

pageTest("a grid of another size than the one given is drawn at its own", CHECK, async (page) => {
  await paste(page, TOUR);
  await field(page, "Rows").fill("5");
  await field(page, "Columns").fill("5");
  await shows(page, "#words", /The wrong size\s+The grid is 3x4, but the board should be 5x5\./);
  await cellSays(page, "a2, move 12");
  assert.doesNotMatch(String(await labels(page)), /fault/);
});

pageTest("a tour that breaks a rule of its own text is told which", CHECK, async (page) => {
  await paste(page, "grid = [[2,5,10,7],[11,8,1,4],[0,3,6,9]]");
  await shows(page, "#words", /A tour, but with the wrong start.*starts with 0 on a1.* A text asks for that rule/s);
  await cellSays(page, "a1, start, the fault, move 0");
  await field(page, "Empty cells are holes").check();
  await paste(page, "open = true\n0 3 6\n5 - 1\n2 7 4");
  await shows(page, "#words", /A tour, but not open.*it ends on b1.*a3/s);
  await cellSays(page, "b1, one move from the start, move 7");
});

desktopTest("no message speaks of requests, and text stays text", CHECK, async (page) => {
  const size = "text_rows=5&text_columns=5";
  const texts = [
    ["1 2 3"],
    ["1\n2\n3"],
    ["1 4 7\n2 5"],
    ["0,1,2,3\n1,4,11,6\n2,7,2,9\n3,10,5,12"],
    [`${TOUR}16 19 20 23`],
    [`closed = true\n${TOUR}`],
    ["grid = [[1,4,7,10],[12,9,2,5],[3,6,11,8]]"],
    [`n = 5\n${TOUR}`],
    [`piece = zebra\n${TOUR}`],
    [`${TOUR}\n1 3\n4 2`],
    ["a1 b3 c5 dd d7 f8 h7"],
    ["1 0 0\n0 0 2\n0 0 0"],
    [TOUR, size],
    [`a1 b3\n\n${TOUR}`, size],
    ["8 2 12", "read_as=indexes"],
    ["a1 b3", "read_as=grid"],
    ["a1 b3", "text_rows=3&text_columns=30"],
  ];
  for (const [text, options = ""] of texts) {
    await follow(page, `${CHECK.hash}&text=${encodeURIComponent(text)}&${options}`);
    assert.doesNotMatch(
      await textOf(page, "#words"),
      /\bsend\b|curl|JSON|query|\w_\w|"(text|rows|n)"|=true|Working/i,
      text,
    );
  }
  await follow(page, CHECK.hash);
  await paste(page, "1 4 7\n<img src=x onerror=alert()> it's\n3 8 5");
  await shows(page, "#error", "line 2");
  assert.equal(await page.locator("#explorer img").count(), 0);
  assert.equal(runCurl(await textOf(page, "#curl")).code, "unreadable_tour");
});

pageTest("each of several tours has its verdict, and can be drawn", CHECK, async (page) => {
  await paste(page, `${TOUR}\na1 b3 c4\n\n0 3 6\n5 - 1\n2 7 4`);
  await shows(page, "#words", /1 of 3 tours is valid\s+The boards differ in size\. Line 5: Not a tour\./);
  assert.deepEqual(await page.locator("#verdicts button").allTextContents(), [
    "Lines 1–3: A valid open tour, on 3x4",
    "Line 5: Not a tour, on 8x8",
    "Lines 7–9: Not finished, on 3x3",
  ]);
  await cellSays(page, "c4, the fault, move 2");
  await page.locator("#verdicts button").first().click();
  await cellSays(page, "a2, move 12");
  await paste(page, `${TOUR}\nh1 g3 g2`);
  await cellSays(page, "g2, the fault, move 2");
});

pageTest("a file that is chosen again is read again", CHECK, async (page) => {
  await paste(page, "a1 b3");
  await openFile(page, "mine.csv", TOUR);
  await press(page, "Restore");
  await shows(page, "#headline", "Not finished");
  await openFile(page, "mine.csv", TOUR.replaceAll(" ", ","));
  await shows(page, "#words", /A valid open tour.*mine\.csv was read/s);

  // A browser reports no change if the picker still holds the same file.
  assert.equal(await page.locator("#file").inputValue(), "");
  await openFile(page, "mine.csv", "1,4,7,10\r\n12,9,2,5\r\n3,6,8,11\r\n");
  await shows(page, "#headline", "Not a tour");
  assert.equal(await page.locator("#loss").isVisible(), false);
});

desktopTest("files in any encoding are read, and one that is no tour leaves no verdict", CHECK, async (page) => {
  const utf16 = Buffer.from(TOUR, "utf16le");
  const good = [
    Buffer.from(`\ufeff${TOUR}`),
    Buffer.from(`\ufeff${TOUR}`, "utf16le"),
    utf16,
    Buffer.from(utf16).swap16(),
    Buffer.from(TOUR.replaceAll(" ", "\xa0"), "latin1"),
  ];
  const bad = [
    ["PK\x03\x04\x14\0\0\0", "is a zip archive"],
    [Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"), "is not text"],
    ["%PDF-1.7", "is not text"],
    ["1 ".repeat(2 ** 21 + 1), "is too large for this page"],
    ["", "is empty"],
  ];
  for (const [index, [content, message]] of bad.entries()) {
    await openFile(page, `good${index}.txt`, good[index]);
    await shows(page, "#words", new RegExp(`A valid open tour.*good${index}`, "s"));
    await openFile(page, "bad", content);
    await shows(page, "#error", `bad ${message}`);
    assert.doesNotMatch(`${await textOf(page, "#words")} ${await labels(page)}`, /valid|move \d/);
  }
});

desktopTest("a tour that is too large to draw is still judged", CHECK, async (page) => {
  const { grid } = await askServer("tour", { rows: 3, columns: 302 });
  await openFile(page, "wide.txt", grid.map((row) => row.join(" ")).join("\n"));
  await shows(page, "#detail", "It visits all 906 squares.");
  await shows(page, "#note", "this page draws only 300 squares a side");
  assert.equal(await page.locator("#board").isVisible(), false);
});

desktopTest("a file can be dropped on any tab", {}, async (page) => {
  await settled(page);
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "tour.txt"));
    dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
  }, TOUR);
  await shows(page, "#headline", "A valid open tour");
});

desktopTest("two files at once are refused, and a slow file does not replace a later one", CHECK, async (page) => {
  const drop = (texts, isSlow) =>
    page.evaluate(
      ([contents, slow]) => {
        const files = contents.map((text) => new File([text], "tour.txt"));
        const read = files[0].arrayBuffer();
        if (slow)
          files[0].arrayBuffer = () =>
            new Promise((resolve) => (globalThis.finishReading = () => (resolve(read), read)));
        dispatchEvent(Object.assign(new Event("drop"), { dataTransfer: { types: ["Files"], files } }));
      },
      [texts, isSlow],
    );
  await drop([TOUR, TOUR]);
  await shows(page, "#error", "Open one at a time.");
  await drop(["a1 b3"], true);
  await drop([TOUR]);
  await shows(page, "#headline", "A valid open tour");
  await page.evaluate(() => globalThis.finishReading().then(() => new Promise((resolve) => setTimeout(resolve))));
  assert.equal(await field(page, /Paste a grid/).inputValue(), TOUR);
});

pageTest("a faulty list that may be of another size says so", CHECK, async (page) => {
  const { moves } = await askServer("tour", { n: 5, include: ["moves"], notation: "algebraic" });
  await paste(page, moves.toSpliced(7, 1).join(" "));
  await shows(page, "#detail", "Its squares span 5x5. If that is the board, give its Rows and Columns.");
  for (const name of ["Rows", "Columns"]) await field(page, name).fill("5");
  await shows(page, "#detail", "on 5x5");
  assert.doesNotMatch(await textOf(page, "#detail"), /Rows and Columns/);
});
