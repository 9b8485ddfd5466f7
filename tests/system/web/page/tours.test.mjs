// The Tour tab: building one, and playing.
import assert from "node:assert/strict";

import {
  askServer,
  cellSays,
  desktopTest,
  doubleClick,
  field,
  follow,
  labels,
  pageTest,
  paste,
  press,
  shows,
  square,
  tab,
  takeHint,
  textOf,
} from "../support/browser.mjs";

pageTest(
  "a tour is played back, ends where asked, and has others",
  { hash: "tab=tour&rows=5&columns=5&from=0.0" },
  async (page) => {
    await shows(page, "#headline", "An open tour");
    await press(page, "Watch");
    await page.locator("[aria-label$='move 24']").waitFor({ state: "detached" });
    await page.locator("[aria-label$='move 2']").waitFor();
    await page.getByRole("slider", { name: "Move" }).fill("24");
    await page.locator("[aria-label$='move 24']").waitFor();

    await field(page, "The end").check();
    await square(page, "e1").click();
    await cellSays(page, "e1, move 24");
    const route = await textOf(page, "#route");
    await press(page, "Another tour");
    await shows(page, "#curl", '"seed":1');
    assert.notEqual(await textOf(page, "#route"), route);
    await cellSays(page, "e1, move 24");
    await field(page, "End").fill("");
    await field(page, "It must be closed").check();
    await shows(page, "#words", /No closed tour\s+from a5\. Every move changes colour/);
  },
);

desktopTest(
  "a reason names the page's squares and controls, and holes are drawn",
  { hash: "tab=tour&piece=camel" },
  async (page) => {
    await shows(page, "#detail", /reaches b8 from .* tick “Only the squares it can reach”/);
    await cellSays(page, "b8, the reason");
    await field(page, "Only the squares it can reach").check();
    await cellSays(page, "b8, hole");
    await follow(page, "tab=tour&end=7.1");
    await shows(page, "#detail", "For a round trip, tick “It must be closed”");
  },
);

desktopTest(
  "a closed tour's last leap is drawn",
  { hash: "tab=tour&rows=6&columns=6&from=0.0&end=1.2" },
  async (page) => {
    await cellSays(page, "c5, one move from the start, move 35");
    const routePixels = await page.locator("#canvas").evaluate((canvas) => {
      const side = canvas.width / 6;
      const { data } = canvas.getContext("2d").getImageData(side, 0.5 * side, side, side); // between a6 and c5
      return data.filter((red, at) => at % 4 === 0 && red === 0x24 && data[at + 2] === 0xb3).length;
    });
    assert.ok(routePixels > 50);
  },
);

pageTest(
  "a game is played with hints, and tells the ways left",
  { hash: "tab=tour&mode=play&rows=3&columns=4" },
  async (page) => {
    await shows(page, "#detail", "There are 16 ways to do it.");
    await doubleClick(square(page, "a3"));
    await shows(page, "#words", /11 squares to go\s+Go on to a square with a dot\. There are 2 ways to finish\./);
    await square(page, "a3").press("Enter");
    assert.equal(await textOf(page, "#error"), "");
    await cellSays(page, "c2, a legal move");
    await square(page, "a2").click();
    await shows(page, "#error", "a2 is not one move from a3");
    for (let left = 11; left > 0; left--) {
      await shows(page, "#headline", `${left} square`);
      await press(page, "Hint");
      await takeHint(page);
    }
    await shows(page, "#headline", "You won");
    await press(page, "Start again");
    await shows(page, "#headline", "Your move");
    await page.reload();
    await press(page, "Undo");
    await shows(page, "#headline", "You won");
  },
);

pageTest(
  "a lost game is called lost at once, and a hint shows the way out",
  { hash: "tab=tour&mode=play&rows=5&columns=5" },
  async (page) => {
    await square(page, "b1").click();
    await shows(page, "#headline", "No win from b1");
    await square(page, "c3").click();
    await shows(page, "#headline", "This game is lost");
    await press(page, "Undo");
    await page.reload();
    await shows(page, "#headline", "No win from b1");
    await press(page, "Hint");
    await shows(page, "#headline", "Start on a5 instead");
    for (const name of ["a5", "b3", "d4", "c2", "e3"]) await square(page, name).click();
    await shows(page, "#headline", "This game is lost");
    await press(page, "Hint");
    await shows(page, "#headline", /Go back to/);
    await page.locator("[aria-label*='the hint']").click();
    await shows(page, "#detail", /to finish/);
    await follow(page, "tab=tour&mode=play&rows=4&columns=4");
    await press(page, "Hint");
    await shows(page, "#headline", "There is no way out");
  },
);

for (const [condition, spoil] of Object.entries({
  slow: (line) => line.hold(),
  dead: (line) => (line.fault = (request) => request.destroy()),
})) {
  pageTest(
    `on a ${condition} line, good moves are kept and illegal ones are refused`,
    { hash: "tab=tour&mode=play" },
    async (page, line) => {
      spoil(line);
      for (const name of ["a1", "b3", "b4", "a1", "c5", "h8", "d7"]) await square(page, name).click();
      await shows(page, "#headline", "60 squares to go");
      assert.deepEqual(
        (await labels(page)).filter((label) => /move \d/.test(label)),
        ["d7, move 3", "c5, move 2", "b3, move 1", "a1, start, move 0"],
      );
      assert.doesNotMatch(await textOf(page, "#detail"), /can still be won/);
      await press(page, "Hint");
      await shows(page, "#words", condition === "dead" ? "No hint" : "Finding out");
    },
  );
}

desktopTest(
  "a link's illegal moves are not played",
  { hash: "tab=tour&mode=play&moves=7.0_5.1_4.1_2.2" },
  async (page) => {
    await shows(page, "#headline", "62 squares to go");
    await cellSays(page, "b4");
  },
);

desktopTest("the page's pieces leap as the server's do", {}, async (page) => {
  const trials = await page.evaluate(async () => {
    const { LEAPS, leapsFrom } = await import("./web/pieces.js");
    const squares = [
      [0, 0],
      [4, 4],
      [8, 3],
      [2, 9],
    ];
    return [...LEAPS.keys(), "5,2"].flatMap((piece) =>
      squares.map((from) => ({ piece, from, leaps: leapsFrom({ rows: 9, columns: 10, piece }, from) })),
    );
  });
  for (const { piece, from, leaps } of trials) {
    const { violation } = await askServer("tour/validate", { rows: 9, columns: 10, piece, moves: [from] });
    assert.deepEqual(leaps.sort(), violation.next.sort(), `${piece} on ${from}`);
  }
});

desktopTest(
  "it says so if another tour is the same one",
  { hash: "tab=tour&rows=1&columns=5&piece=wazir&from=0.0" },
  async (page) => {
    await shows(page, "#headline", "An open tour");
    await press(page, "Another tour");
    await shows(page, "#detail", "It is the same again");
  },
);

desktopTest("playback can be paused", { hash: "tab=tour&rows=20&columns=20" }, async (page) => {
  await press(page, "Watch");
  await press(page, "Pause");
  const scrubber = page.getByRole("slider", { name: "Move" });
  const move = await scrubber.inputValue();
  await page.waitForTimeout(200);
  assert.ok(Number(move) < 399 && (await scrubber.inputValue()) === move);
});

pageTest(
  "what is asked of a built tour does not reach Check or Play",
  { hash: "v=3&tab=tour&rows=5&columns=5" },
  async (page) => {
    await field(page, "It must be closed").check();
    await shows(page, "#headline", "No closed tour");
    await field(page, "Play").check();
    await shows(page, "#detail", "There are 1,728 ways to do it.");
    await field(page, "It must be closed").check();
    await shows(page, "#words", /No tour exists here.*untick “It must be closed”/s);
    await field(page, /^Piece/).selectOption("camel");
    await field(page, "Check yours").check();
    await paste(page, "1 4 7 10\n12 9 2 5\n3 6 11 8");
    await shows(page, "#headline", "A valid open tour");
  },
);

pageTest("a tour starts anywhere until a start is chosen for it", {}, async (page) => {
  await square(page, "b8").click();
  await tab(page, "Tour");
  for (const side of [5, 7, 9]) {
    for (const name of ["Rows", "Columns"]) await field(page, name).fill(String(side));
    await shows(page, "#words", new RegExp(`An open tour\\s+of ${side * side} squares`));
  }
  await square(page, "h1").click();
  await shows(page, "#words", /No tour\s+from h1\./);
  for (const name of ["Rows", "Columns"]) await field(page, name).fill("5");
  await shows(page, "#headline", "An open tour");
  assert.equal(await field(page, "Start").inputValue(), "");
  await field(page, "Only the squares it can reach").check();
  await shows(page, "#headline", "Choose a start");
});

desktopTest("a hint shows every move that can win, or one if the server will not tell", {}, async (page) => {
  await follow(page, "tab=tour&mode=play&rows=5&columns=5&moves=0.0_1.2_2.4");
  const { next } = await askServer("tour", {
    n: 5,
    moves: ["a5", "c4", "e3"],
    include: ["next"],
    notation: "algebraic",
  });
  const winning = next.filter(({ exists }) => exists).map(({ square: name }) => `${name}, the hint`);
  assert.ok(winning.length > 1 && winning.length < next.length);
  await press(page, "Hint");
  await shows(page, "#detail", "Every other move loses.");
  assert.deepEqual(
    (await labels(page)).filter((label) => label.includes("hint")),
    winning,
  );

  await page.evaluate(() => {
    const send = fetch;
    globalThis.fetch = async (route, options) =>
      options.body.includes("next") ? new Response("", { status: 502 }) : send(route, options);
  });
  await press(page, "Undo");
  await press(page, "Hint");
  await shows(page, "#headline", /^Try \w\d$/);
  assert.doesNotMatch(await textOf(page, "#detail"), /lose/);
});

pageTest("the king is among the pieces", { hash: "tab=tour&mode=play&rows=2&columns=2" }, async (page) => {
  await field(page, /^Piece/).selectOption("king");
  await shows(page, "#detail", "There are 24 ways to do it.");
  for (const name of ["a1", "b2", "a2", "b1"]) await square(page, name).click();
  await shows(page, "#headline", "You won");
  await follow(page, "tab=tour&mode=play&piece=king&moves=7.0");
  await square(page, "b3").click();
  await shows(page, "#error", "the king moves to a square that touches its own.");
  await follow(page, "piece=king&from=3.3&k=3");
  await shows(page, "#headline", /^100%$/);
});
