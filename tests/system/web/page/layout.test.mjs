// The answer stays in view, nothing jumps, and boards of every size can be read and used.
import assert from "node:assert/strict";

import {
  button,
  cellSays,
  desktopTest,
  expectAccessible,
  field,
  follow,
  IS_FIREFOX,
  pageTest,
  phoneTest,
  press,
  settled,
  shows,
  square,
  textOf,
} from "../support/browser.mjs";

const VIEWS = {
  "walk=true": "to return to b1",
  "tab=path&blocked=3.3": "5 moves",
  "tab=path&path_mode=practise&drill=pawns": "Take 3 pawns",
  "v=3&tab=path&path_mode=check&fen=8/8/8/3q4/8/8/8/8&avoid=true": "Not a legal path",
  "tab=tour": "A closed tour",
  "tab=tour&rows=3&columns=300": "of 900 squares",
  "tab=tour&mode=check": "Not a tour",
  "tab=tour&mode=play&piece=camel": "Try another size or piece",
  "tab=tour&mode=play&rows=5&columns=5&moves=0.0_1.2_0.4_2.3_4.4&closed=true": "This game is lost",
  "tab=tour&mode=play&moves=7.1_5.2": "62 squares to go",
  "v=3&tab=puzzle&puzzle_rows=12&puzzle_columns=12": "Write 1 to 144",
  "v=3&tab=puzzle": "Where does 2 go?",
  "v=3&tab=puzzle&puzzle_mode=solve": "The only solution",
  "k=6": "8.59%",
};

async function visitEveryView(page) {
  for (const [hash, text] of Object.entries(VIEWS)) {
    await follow(page, hash);
    await shows(page, "#words", text);
    await expectAccessible(page);
    const overflowing = await page.evaluate(() => {
      const parts = [document.documentElement, ...document.querySelectorAll("#words, #legend, .below, .row, header")];
      return parts
        .filter(
          (part) =>
            part.scrollWidth > part.clientWidth ||
            (part.matches("[id], .below") && part.scrollHeight > part.clientHeight),
        )
        .map((part) => part.outerHTML.slice(0, 100));
    });
    assert.deepEqual(overflowing, [], hash);
  }
}

pageTest("every view fits, and is accessible", {}, visitEveryView);
phoneTest(
  "every view fits a narrow screen, and is accessible in the dark",
  { colorScheme: "dark", viewport: { width: 320, height: 568 } },
  visitEveryView,
);

pageTest("a first visit shows a worked example, and few controls", {}, async (page) => {
  await shows(page, "#fraction", "5627 / 65536");
  assert.equal(await page.getByRole("gridcell").count(), 64);
  assert.ok((await page.locator("main :is(input, select, button):visible").count()) <= 10);
});

/** Whether all of an element is on the screen, with nothing over it. */
function isInView(page, selector) {
  return page.locator(selector).evaluate((element) => {
    const { left, top, bottom } = element.getBoundingClientRect();
    return (
      top >= 0 &&
      bottom <= innerHeight &&
      [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(left + 10, y)))
    );
  });
}

/** Whether the whole board is on the screen, and the answer covers none of it. */
function boardIsInView(page) {
  return page.evaluate(() => {
    const [board, words] = ["viewport", "words"].map((id) => document.getElementById(id).getBoundingClientRect());
    return board.top >= words.bottom && board.bottom <= innerHeight;
  });
}

/** Scrolls until the actions are just below the room for the answer, as far as they can be reached. */
const scrollToActions = (page) =>
  page.evaluate(() => scrollBy(0, document.getElementById("actions").getBoundingClientRect().top - 130));

phoneTest("the answer, the board and its actions fit on the screen together", {}, async (page) => {
  const actions = {
    "tab=tour": "Watch",
    "tab=tour&mode=play": "Hint",
    "tab=path&path_mode=practise": "Hint",
    "v=3&tab=puzzle": "Hint",
  };
  for (const [hash, action] of Object.entries(actions)) {
    await follow(page, hash);
    await scrollToActions(page);
    assert.equal(await boardIsInView(page), false, hash);
    await press(page, action);
    assert.ok(await boardIsInView(page), hash);
    assert.ok((await isInView(page, "#headline")) && (await isInView(page, "#actions .primary:visible")), hash);
  }
  await scrollToActions(page);
  await press(page, "New puzzle");
  assert.ok(await boardIsInView(page));
});

phoneTest(
  "the answer covers no more than it fills, and never the keyboard's cursor",
  { hash: "tab=tour&mode=play&moves=7.1" },
  async (page) => {
    await shows(page, "#headline", "63 squares to go");
    await page.evaluate(() => scrollBy(0, document.getElementById("viewport").getBoundingClientRect().top - 90));
    assert.ok(await isInView(page, "[aria-label=a8]"));
    const hideCursor = () =>
      page.evaluate(() =>
        scrollBy(0, document.querySelector("[role=gridcell][tabindex='0']").getBoundingClientRect().top - 10),
      );
    await square(page, "b1").press("PageUp");
    await hideCursor();
    await page.keyboard.press("ArrowUp");
    assert.ok(await isInView(page, "[role=gridcell]:focus"));
    await button(page, "Hint").focus();
    await hideCursor();
    await page.keyboard.press("Shift+Tab");
    assert.ok(await isInView(page, "[role=gridcell]:focus"));
  },
);

pageTest(
  "the answer and an error are in view from every control, and a bad FEN is not drawn",
  { hash: "tab=path" },
  async (page) => {
    await field(page, /FEN/).fill("8/8/8/3q4/8/8/8/8 x");
    await shows(page, "#error", "FEN");
    await cellSays(page, "d5");
    assert.equal(await field(page, /FEN/).getAttribute("aria-invalid"), "true");
    await field(page, /FEN/).fill("8/8/9/3q4/8/8/8/8");
    await shows(page, "#error", 'rank 6 ("9") has 9 squares');
    await cellSays(page, "d5");
    for (const y of [0, 300, 10_000]) {
      await page.evaluate((top) => scrollTo(0, top), y);
      assert.ok((await isInView(page, "#headline")) && (await isInView(page, "#error")), `at ${y}`);
    }
  },
);

pageTest(
  "no message, wait or size moves the board or the controls",
  { hash: "tab=tour&mode=play&rows=5&columns=5" },
  async (page, line) => {
    const places = () =>
      Promise.all(
        [page.locator("#room"), button(page, "Hint"), field(page, "Rows")].map((part) =>
          part.evaluate((element) => Math.round(element.getBoundingClientRect().top + scrollY)),
        ),
      );
    await settled(page);
    const first = await places();
    const steps = [
      [() => square(page, "b1").click(), "Every move changes colour"],
      [() => square(page, "e5").click(), "is not one move from"],
      [() => press(page, "Hint"), "instead"],
      [() => field(page, "Rows").fill("500"), "Rows must be"],
      [() => line.hold() && field(page, "Rows").fill("200"), "Finding out"],
    ];
    for (const [act, text] of steps) {
      await act();
      await shows(page, "#words", text);
      assert.deepEqual(await places(), first, text);
      assert.ok(await isInView(page, "#headline"), text);
    }
  },
);

phoneTest("the page does not slide when what is at its end shrinks", { hash: "k=900" }, async (page) => {
  await shows(page, "#fraction", "/");
  await page.evaluate(() => scrollTo(0, 10_000));
  const before = await page.evaluate(() => scrollY);
  await follow(page, "k=1");
  assert.equal(await page.evaluate(() => scrollY), before);
});

const sideOf = (page) => page.locator("#board").evaluate((board) => parseFloat(board.style.getPropertyValue("--side")));
const axis = (page, id) => page.locator(`#${id} span`).allTextContents();

pageTest(
  "a large path is written out, typed and zoomed into",
  { hash: "tab=path&rows=100&columns=100" },
  async (page) => {
    await field(page, "Start").fill("50 60");
    await shows(page, "#detail", "from [50, 60]");
    await field(page, "Target").fill("[52, 64]");
    await shows(page, "#route", /^\[50,\s60\] → \[51,\s62\] → \[52,\s64\]$/);
    while ((await sideOf(page)) < 24) await press(page, "Zoom in");
    assert.ok((await axis(page, "ranks")).includes("52") && (await axis(page, "files")).includes("64"));

    // The target is in the middle, so a click there makes it the start.
    await page.locator("#viewport").click();
    await shows(page, "#detail", "from [52, 64]");
    await field(page, "Target").fill("99, 0");
    await page.locator("#ranks span", { hasText: "99" }).waitFor();
    await field(page, "Target").fill("99,");
    await shows(page, "#headline", "Type a square");
    await field(page, "Target").fill("100, 0");
    await shows(page, "#error", "Target must be a square of this board, which runs from [0, 0] to [99, 99].");
  },
);

pageTest("every board has axes, and a thin or a crowded one can be read", {}, async (page) => {
  await follow(page, "rows=21&columns=21");
  assert.ok((await axis(page, "files")).includes("o") && (await axis(page, "ranks")).includes("11"));
  for (const size of ["rows=3&columns=300", "rows=300&columns=3"]) {
    await follow(page, `tab=tour&${size}`);
    assert.ok((await sideOf(page)) >= 30, size);
  }
  await follow(page, "tab=tour&rows=40&columns=40");
  await shows(page, "#legend", "Zoom in to see the numbers.");
  await press(page, "Zoom in");
  await press(page, "Zoom in");
  await page.locator("#legend", { hasText: "Zoom in" }).waitFor({ state: "detached" });
  await follow(page, "tab=tour&mode=play&rows=40&columns=40");
  assert.ok((await sideOf(page)) >= 24);
});

desktopTest(
  "the wheel with Ctrl zooms in on the square under the pointer",
  { hash: "tab=path&rows=100&columns=100" },
  async (page) => {
    await settled(page);
    const { x, y } = await page.locator("#board").boundingBox();
    const side = await sideOf(page);
    const point = { clientX: x + 70.5 * side, clientY: y + 30.5 * side };
    await page
      .locator("#viewport")
      .evaluate(
        (viewport, at) => viewport.dispatchEvent(new WheelEvent("wheel", { ...at, deltaY: -300, ctrlKey: true })),
        point,
      );
    assert.ok((await sideOf(page)) > 3 * side);
    await page.mouse.click(point.clientX, point.clientY);
    await shows(page, "#detail", "from [30, 70]");
  },
);

phoneTest(
  "two fingers zoom the board, and not the page",
  { hash: "rows=100&columns=100", skip: IS_FIREFOX },
  async (page) => {
    await settled(page);
    const side = await sideOf(page);
    const session = await page.context().newCDPSession(page);
    for (const [type, gap] of [
      ["touchStart", 20],
      ["touchMove", 50],
      ["touchMove", 80],
      ["touchEnd", 0],
    ]) {
      const touchPoints = gap
        ? [
            { x: 200 - gap, y: 350, id: 0 },
            { x: 200 + gap, y: 350, id: 1 },
          ]
        : [];
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await page.waitForFunction(
      (least) => parseFloat(document.getElementById("board").style.getPropertyValue("--side")) > least,
      3 * side,
    );
    assert.equal(await page.evaluate(() => visualViewport.scale), 1);
  },
);

desktopTest("the board and the tabs work by keyboard", {}, async (page) => {
  await cellSays(page, "b1, start, 8.59%");
  await page.locator("#words").focus();
  for (const key of ["Tab", "PageUp", "ArrowDown", "End", "Enter"]) await page.keyboard.press(key);
  await shows(page, "#detail", "from h7");
  await page.getByRole("tab", { name: "Probability" }).press("ArrowRight");
  await shows(page, "#detail", "from h7 to h8");
});

desktopTest(
  "a large board is painted, and works by pointer and keyboard",
  { hash: "rows=200&columns=200&k=50" },
  async (page) => {
    await shows(page, "#legend", "Chance of staying");
    assert.equal(await page.getByRole("gridcell").count(), 1);
    await page.locator("#board").click({ position: { x: 2, y: 2 } });
    for (const key of ["Shift+ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await shows(page, "#detail", "from [10, 1]");
    await settled(page);
    const colours = await page
      .locator("#canvas")
      .evaluate(
        (canvas) => new Set(canvas.getContext("2d").getImageData(0, canvas.height >> 1, canvas.width, 1).data).size,
      );
    assert.ok(colours > 30, "the heat map is painted");
    assert.equal(await field(page, "Start").inputValue(), "[10, 1]");
    assert.equal(await textOf(page, "#note"), "");
  },
);

phoneTest("typing a size does not scroll the page", {}, async (page) => {
  await settled(page);
  await page.evaluate(() => scrollTo(0, 350));
  for (const rows of ["1", "12"]) {
    await field(page, "Rows").fill(rows);
    await settled(page);
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    assert.equal(await page.evaluate(() => scrollY), 350);
  }
});

phoneTest(
  "two fingers move a board that one would paint",
  { hash: "tab=path&rows=40&columns=40&tool=obstacles", skip: IS_FIREFOX },
  async (page) => {
    await press(page, "Zoom in");
    await page.evaluate(() => scrollTo(0, 0));
    const session = await page.context().newCDPSession(page);
    const fingers = (x) => [
      { x, y: 350, id: 0 },
      { x: x + 60, y: 350, id: 1 },
    ];
    for (const [type, touchPoints] of [
      ["touchStart", fingers(250).slice(0, 1)],
      ["touchStart", fingers(250)],
      ["touchMove", fingers(200)],
      ["touchMove", fingers(100)],
      ["touchEnd", []],
    ]) {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await page.waitForFunction(() => document.getElementById("viewport").scrollLeft > 100);
    assert.doesNotMatch(page.url(), /blocked/);
    await page.locator("#viewport").tap();
    await shows(page, "#curl", /"blocked":\[\[\d+,\d+\]\]/);
  },
);
