// A whole class's tours in one paste: each is judged, and nobody is blamed for another's.
import assert from "node:assert/strict";

import { desktopTest, follow, openFile, pageTest, paste, press, settled, shows, textOf } from "../support/browser.mjs";

const CHECK = { hash: "tab=tour&mode=check" };
const GOOD = "1 4 7 10\n12 9 2 5\n3 6 11 8";
const BAD = GOOD.replace("11 8", "8 11");
const MISTYPED = GOOD.replace(" 2 ", " 2O ");

const rowsOf = (page) => page.locator("#verdicts button").allTextContents();

async function check(page, text) {
  await follow(
    page,
    `${CHECK.hash}&text=${encodeURIComponent(text.replaceAll("G", GOOD).replaceAll("X", BAD).replaceAll("?", MISTYPED))}`,
  );
  return rowsOf(page);
}

desktopTest("a tour has a name only where the layout leaves no doubt", CHECK, async (page) => {
  // G is a good tour, and X is the faulty one, which is Ben's.
  const named = [
    "G\nby Ann\n\nX\nby Ben\n\nG\nby Cy",
    "G\nby Ann\nX\nby Ben\nG\nby Cy",
    "Class 7b\n\nG\n— Ann\n\nX\n— Ben\n\nG",
    "Ann\nG\nBen\nX\nCy\nG",
    "Ann\n\nG\n\nBen\n\nX\n\nCy\n\nG",
    "Homework\n\nAnn\nG\nBen\nX\nCy\nG",
    "Homework\n## Ann\n\nG\n\n## Ben\n\nX",
    "Name: Ann\nG\n\nName: Ben\nX",
    "Ann\nSolution found:\nG\n\nBen\nSolution found:\nX\n\nCy\nSolution found:\nG",
    "Ann:\nG\nDee:\nBen:\nX",
    "Ann\nHere is my tour:\nG\n\nBen\nMy answer:\nX\nTime: 0.3 s\n\nCy\nG",
    "Solution found:\nG\nby Ann\n\nMy tour:\nX\nby Ben\n\nOutput:\nG\nby Cy",
    "Ann\n\nG\n\nBen\n\nX\nThanks Ann",
    "Sam\nG\n\nSam\nG\n\nBen\nX",
    "J.K.:\nG\n\n李\nG\n\n4711\nG\n\nAnn van Dijk\nG\n\nBen\nX",
    "10:01\tAnn Lee\ta3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2\n10:02\tBen\ta1 b3 b4 c6",
    "Ann,,,\nG\n,,,\nBen,,,\nX",
    "Ann: a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2\nBen: a1 b3 b4 c6",
  ];
  const unnamed = [
    "Solution found:\nG\nSolution found:\nX\nSolution found:\nG",
    "Homework\nG\nAnn\nX\nBen\nG",
    "Ann\nG\n\nBen\n\nX\nCy",
    "Ann\nG\nBen\n\nX\nCy\n\nG",
    "Ann\nG\n\nBen\nSam\nX\n\nSam\nG",
    "Ann:\nG\n\nBen:\n\nmary ann:\nX\n\nCy:\nG",
    "Ann:\nG\n\nCy:\nI asked Ann:\nX",
    "Ann\n\nBacktracking\nG\n\nBen\n\nWarnsdorff\nX",
    "Ann\nMoves: a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2\n\nPath: a1 b3 b4 c6",
    "Friday\nG\nAnn\nX\nBen\nG\nCy",
    "G\nTime: 3 ms\n\nX\nTime: 4 ms",
    "Friday\nG\nby Ann\nX\nby Ben\nG",
    "G\nAnn:\nX\nCy:",
    "Friday\n\nG\n\nAnn\n\nX\n\nBen",
    "Tour: a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2\nTour: a1 b3 b4 c6",
    "Ann\n1. a1\n2. b3\n3. cc5\n4. d7\n5. f8\n\nX",
  ];
  for (const text of [...named, ...unnamed]) {
    const faulty = (await check(page, text)).filter((row) => row.includes(": Not a tour"));
    assert.match(
      faulty.join("\n"),
      named.includes(text) ? /^Ben \(lines? [\d–]+\): Not a tour[^\n]*$/ : /^Lines? [\d–]+: Not a tour[^\n]*$/,
      text,
    );
  }
});

desktopTest("a pupil with no tour does not vanish", CHECK, async (page) => {
  assert.deepEqual(await check(page, "Ann:\nG\n\nBen:\nI could not do it\n\nCy:\nG"), [
    "Ann (lines 2–4): A valid open tour",
    "Lines 6–7, skipped: “Ben: / I could not do it”",
    "Cy (lines 10–12): A valid open tour",
  ]);
  await shows(page, "#words", /^\s*2 valid tours\s+No tour was found for “Ben: \/ I could not do it”\./);
  for (const text of ["Ann\nG\nBen\nCy\nG", "G\nby Ann\n\nby Ben\n\nG\nby Cy", "G\n\nG\nBen: I could not do it"]) {
    assert.match(String(await check(page, text)), /“[^”]*Ben/, text);
    await shows(page, "#headline", /^2 valid tours$/);
  }
  for (const text of ["Ann\nG\n\nJ.K.\n\nCy\nG", "G\n\nHere:\n1 4 7\n\n\nG"]) {
    await check(page, text);
    await shows(page, "#headline", /^2 valid tours$/);
  }
  for (const text of ["Class 7B homework\n\nAnn\nG\n\nBen\nG", "Ann\nG\n\nG\nBen"]) {
    await check(page, text);
    assert.doesNotMatch(await textOf(page, "#detail"), /No tour/);
  }
  await check(page, "Ann\nG\n\nBen\n1 12 3\n4 9 6\n7 2 11\n10 5 8");
  await shows(page, "#detail", "The boards differ in size.");
  await shows(page, "#verdicts", "Ben (lines 7–10): A valid open tour, on 4x3");
  await check(page, "Ann:\nG\n\nBen:\nsorry");
  await shows(page, "#detail", "6 (“Ben:”)");
  await check(page, "Ann:\nG\n\nBen:\nG");
  await shows(page, "#headline", "All 2 tours are valid");
});

pageTest("a mistyped cell costs only its own tour's verdict", CHECK, async (page) => {
  assert.deepEqual(await check(page, "Ann\nG\n\nBen\n?\n\nCy\nX\n\nDee\n?"), [
    "Ann (lines 2–4): A valid open tour",
    "Ben (lines 7–9): Cannot be read",
    "Cy (lines 12–14): Not a tour",
    "Dee (lines 17–19): Cannot be read",
  ]);
  await shows(page, "#words", /1 of 4 tours is valid\s+Ben .* at line 8: "2O" is not a whole number/);
  assert.equal(await textOf(page, "#gutter mark"), "8");
  await page.locator("#verdicts button").last().click();
  await shows(page, "#detail", "at line 18");

  // The line is scrolled to, and its number stands beside it.
  const offset = await page.evaluate(async () => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const [box, mark] = [document.getElementById("text"), document.querySelector("#gutter mark")];
    const { paddingTop, lineHeight } = getComputedStyle(box);
    const lineTop =
      box.getBoundingClientRect().top + parseFloat(paddingTop) + 17 * parseFloat(lineHeight) - box.scrollTop;
    return [mark.textContent, Math.abs(Math.round(mark.getBoundingClientRect().top - lineTop))];
  });
  assert.deepEqual(offset, ["18", 0]);
});

desktopTest("each tour that cannot be read is listed, however it is laid out", CHECK, async (page) => {
  const spaced = MISTYPED.replaceAll("\n", "\n-----------\n");
  assert.deepEqual(await check(page, `Ann\n?\nBen 7b\n${spaced}\nCy\nG`), [
    "Ann (lines 2–4): Cannot be read",
    "Ben 7b (lines 6–10): Cannot be read",
    "Cy (lines 12–14): A valid open tour",
  ]);
  assert.deepEqual(
    await check(page, "Ann: a1 b3 c5 d7\nBen: a1 b3 cc5 d7 f8 h7\nCy: a1 c2 e3 gg4 h6 f7\nDee: a1 c2 e3"),
    [
      "Ann (line 1): Not finished",
      "Ben (line 2): Cannot be read",
      "Cy (line 3): Cannot be read",
      "Dee (line 4): Not finished",
    ],
  );
  assert.equal((await check(page, "?\n\n?\n\nG")).length, 3);

  // The server lists only the first hundred lines that it skipped.
  const pupils = Array.from({ length: 120 }, (_, index) => `Pupil ${index}:\n${index % 3 ? "G" : "?"}\n`);
  assert.equal((await check(page, pupils.join("\n"))).at(-3), "Pupil 117 (lines 587–589): Cannot be read");
  await shows(page, "#headline", "80 of 120 tours are valid");

  // A fault that stops all the reading is not put down to anyone.
  assert.deepEqual(await check(page, "Ann\nG\n\nBen\npiece = king\nG\n\nCy\nG"), []);
  await shows(page, "#error", "line 7");
});

pageTest("a class's tours can be stepped through beside the board", CHECK, async (page) => {
  const tours = Array.from({ length: 20 }, (_, index) => `Pupil ${index + 1}:\n${index === 17 ? BAD : GOOD}\n`);
  await openFile(page, "class.txt", tours.join("\n"));
  await shows(page, "#words", /19 of 20 tours are valid\s+Pupil 18 \(lines 87–89\): Not a tour/);
  assert.ok((await page.locator("#verdicts").evaluate((list) => list.scrollTop)) > 0);
  for (const step of ["Next", "Next", "Previous"]) await press(page, step);
  await shows(page, "#detail", "Pupil 19");
  await paste(page, GOOD);
  await settled(page);
  assert.deepEqual(await rowsOf(page), []);
});
