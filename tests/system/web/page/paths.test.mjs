// The Path tab: finding a path, and practising one.
import assert from "node:assert/strict";

import {
  askServer,
  button,
  cellSays,
  desktopTest,
  doubleClick,
  field,
  follow,
  linkedPicture,
  openAfresh,
  openFile,
  pageTest,
  paste,
  press,
  settled,
  shows,
  square,
  tab,
  takeHint,
} from "../support/browser.mjs";

pageTest("two clicks, painted obstacles, and a shared size and piece", { hash: "tab=path" }, async (page) => {
  await doubleClick(square(page, "a1"));
  await square(page, "d4").click();
  await shows(page, "#detail", "from a1 to d4. It is one of 2 shortest paths.");
  await field(page, "Blocks squares").check();
  await square(page, "b3").dragTo(square(page, "c2"));
  await shows(page, "#headline", "No path");
  await square(page, "b3").click();
  await cellSays(page, "b3, on the path, distance 1");
  await shows(page, "#route", "a1 → b3 → d4");
  await square(page, "d4").click();
  await shows(page, "#detail", "The target, d4, is blocked.");
  await field(page, /^Piece/).selectOption("wazir");
  await field(page, "Columns").fill("5");
  await tab(page, "Tour");
  await shows(page, "#detail", "of 40 squares");
  await shows(page, "#curl", '"piece":"wazir"');
});

pageTest("a position shows its attacks, and says what bars the target", { hash: "tab=path" }, async (page) => {
  await press(page, "Queen drill");
  await shows(
    page,
    "#words",
    /5 moves\s+from b4 to a4\. It is the only shortest path\. A white piece moves, as a knight\.\s*$/,
  );
  await cellSays(page, "d5, black queen");
  await cellSays(page, "f7, attacked");
  await field(page, "Target").fill("F7");
  await shows(page, "#detail", "The target, f7, is attacked by the black queen on d5.");
  await field(page, /FEN/).fill("8/5P2/8/3Q4/8/8/8/8 w");
  await shows(page, "#detail", /The target, f7, is occupied by a white pawn\..* there is no attack to avoid/);
  await field(page, /FEN/).fill("8/8/8/3Q4/1r6/8/8/8");
  await field(page, /^Piece/).selectOption("alfil");
  await shows(page, "#detail", "The black rook on b4 moves, as an alfil.");
});

async function followHints(page) {
  await settled(page);
  while (await button(page, "Hint").isEnabled()) {
    await press(page, "Hint");
    await takeHint(page);
  }
}

pageTest("a drill with stars is coached and graded", { hash: "tab=path" }, async (page) => {
  await field(page, "Practise").check();
  await shows(page, "#words", /Take 3 stars\s+It can be done in 6 moves/);
  await square(page, "b2").click();
  await shows(page, "#error", "b2 is not one move from b1");
  await square(page, "c3").click();
  await shows(page, "#detail", "On course: 5 moves to go.");
  await square(page, "a2").click();
  await shows(page, "#detail", "That was a detour. You will need 8 moves, where 6 would do.");
  await followHints(page);
  await shows(page, "#words", /Done in 8 moves\s+6 would do\. Move 2 was the first detour\./);
  await shows(page, "#route", "b1 → ");
  await press(page, "Start again");
  await press(page, "Undo");
  await shows(page, "#headline", "Done in 8 moves");
  await press(page, "New drill");
  await followHints(page);
  await shows(page, "#headline", "Perfect");
});

pageTest(
  "a defended pawn must wait, and targets can be placed",
  { hash: "tab=path&path_mode=practise&targets=5.2" },
  async (page) => {
    await field(page, "Pawns").check();
    await field(page, "Sets targets").check();
    await square(page, "b4").click();
    await field(page, "Moves").check();
    await cellSays(page, "a3, attacked");
    await square(page, "c3").click();
    await shows(page, "#error", "c3 is defended by the pawn on b4.");
    await shows(page, "#headline", "It cannot be done");
    await follow(page, "tab=path&path_mode=practise&targets=5.2_4.1&drill=pawns&drill_from=7.2");
    await followHints(page);
    await shows(page, "#headline", "Perfect");
  },
);

desktopTest("the page's rules for a drill are the server's", {}, async (page) => {
  const trials = await page.evaluate(async () => {
    const { drillFields, drillIn, objectionTo, randomDrill, CHESSBOARD } = await import("./web/panels/drill.js");
    const { leapsFrom } = await import("./web/pieces.js");
    let seed = 1;
    Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    return Array.from({ length: 150 }, (_, index) => {
      const settings = { ...randomDrill(1 + (index % 8)), drill: "pawns" };
      for (;;) {
        const drill = drillIn(settings);
        const leaps = leapsFrom(CHESSBOARD, drill.route.at(-1));
        const next = leaps[Math.floor(Math.random() * leaps.length)];
        const isLegal = !objectionTo(drill, next);
        const isOver = !isLegal || drill.route.length > 30 || drill.standing.length === 1;
        if (isOver)
          return { body: { ...drillFields(drill), moves: [...drill.route, next], include: ["progress"] }, isLegal };
        settings.attempt.push(next);
      }
    });
  });
  const { results } = await askServer("batch", { requests: trials.map(({ body }) => ({ route: "/path", body })) });
  trials.forEach(({ body, isLegal }, index) => {
    assert.equal(results[index].body.check.progress.moves, body.moves.length - (isLegal ? 1 : 2), JSON.stringify(body));
  });
  assert.ok(trials.filter(({ isLegal }) => !isLegal).length > 20);
});

desktopTest("every drill that is dealt can be done", {}, async (page) => {
  const drills = await page.evaluate(async () => {
    const { drillFields, drillIn, randomDrill } = await import("./web/panels/drill.js");
    let seed = 1;
    Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    return Array.from({ length: 200 }, (_, index) =>
      drillFields(drillIn({ ...randomDrill(8 + (index % 3)), drill: "pawns" })),
    );
  });
  const { results } = await askServer("batch", { requests: drills.map((body) => ({ route: "/path", body })) });
  assert.deepEqual(
    drills.filter((_, index) => !results[index].body.reachable),
    [],
  );
});

pageTest(
  "a drill's making can be undone, and a new drill does not discard it",
  { hash: "tab=path&path_mode=practise" },
  async (page) => {
    await press(page, "New drill");
    assert.equal(await page.locator("#loss").isVisible(), false);
    await press(page, "Undo");
    await field(page, "Sets targets").check();
    for (const name of ["a8", "h8", "c5"]) await square(page, name).click();
    await shows(page, "#headline", "Take 4 stars");
    await press(page, "Undo");
    await cellSays(page, "c5, star");
    await press(page, "Undo");
    await cellSays(page, "h8");
    await press(page, "New drill");
    await press(page, "Restore");
    await cellSays(page, "a8, star");
    await press(page, "New drill");
    await press(page, "Undo");
    await cellSays(page, "a8, star");

    // Undo must not put another link's drill in this one's place.
    await follow(page, "tab=path&path_mode=practise&targets=0.0");
    assert.ok(await button(page, "Undo").isDisabled());
  },
);

pageTest("a click on the old square fills an emptied Start", { hash: "tab=path" }, async (page) => {
  await field(page, "Start").fill("");
  await shows(page, "#headline", "Type a square");
  await square(page, "b1").click();
  await shows(page, "#detail", "from b1 to h8");
  assert.equal(await field(page, "Start").inputValue(), "b1");
});

pageTest("a pasted path is judged", { hash: "tab=path" }, async (page) => {
  await field(page, "Check yours").check();
  await shows(
    page,
    "#words",
    /Legal, but not shortest.*5 moves from b1 to c5, where 3 would do\. Move \d is the first.*This is an example/s,
  );
  await paste(page, "Mine:\na1 -> b3 -> d4");
  await shows(page, "#words", /A shortest path.*Line 1 \(“Mine:”\) was skipped/s);
  await cellSays(page, "d4, target");
  await square(page, "b3").click();
  await shows(page, "#words", /Not a legal path\s+Move 1 lands on b3, which is blocked\./);
  await cellSays(page, "b3, the fault, blocked");
  await shows(page, "#route", "a1 → c2 → d4");
  await press(page, "Clear");
  await field(page, "End").fill("e6");
  await shows(page, "#detail", "The path ends on d4, not on e6.");
  await paste(page, "a1 b3\n\nh8 g6 e5");
  await shows(page, "#error", "line 3");
  await openFile(page, "path.txt", "a1 b3 b4 e6");
  await cellSays(page, "b4, the fault");
});

desktopTest("a pasted path's pairs count as the user says, on any board", {}, async (page) => {
  for (const size of ["", "rows=30&columns=30"]) {
    for (const [pairs, text] of Object.entries({
      "": "(0,0) (1,2)",
      rc1: "(1,1) (2,3)",
      xy0: "(0,0) (2,1)",
      xy1: "(1,1) (3,2)",
    })) {
      const link = `v=3&tab=path&path_mode=check&${size}&pairs=${pairs}&path_text=${text}&path_start=0.0`;
      await follow(page, link);
      await shows(
        page,
        "#detail",
        `1 move from ${size ? text.replace(" ", " to ").replaceAll("(", "[").replaceAll(")", "]") : "a8 to c7"}`,
      );
      await follow(page, `${link}&blocked=1.2`);
      await shows(page, "#detail", "which is blocked");
    }
  }
  await follow(page, "v=3&tab=path&path_mode=check&path_text=Path: a1");
  await shows(page, "#error", "If that is the whole path, fill in Start and End.");
  await paste(page, "(1,1) (2,3) (8,8)");
  await shows(page, "#error", "If you count from 1, say so under “Pairs are”.");
});

desktopTest(
  "a drill takes no more than 12 targets",
  { hash: "tab=path&path_mode=practise&drill_tool=place&targets=1.0_1.1_1.2_1.3_1.4_1.5_1.6_1.7_2.0_2.1_2.2_2.3" },
  async (page) => {
    await square(page, "h1").click();
    await shows(page, "#error", "A drill has at most 12 targets.");
  },
);

desktopTest(
  "a drill that a teacher has set opens ready to play, and its picture keeps the answer back",
  { hash: "tab=path&path_mode=practise" },
  async (page) => {
    await field(page, "Sets the start").check();
    await square(page, "h1").click();
    await openAfresh(page, page.url());
    await square(page, "g3").click();
    await cellSays(page, "g3, your knight");
    await press(page, "Undo");
    await cellSays(page, "h1, your knight");
    assert.equal(await page.evaluate(() => document.activeElement.id), "undo");
    await settled(page);
    const numberedSquares = (picture) => picture.match(/rx="12"/g).length;
    const worksheet = await linkedPicture(page);
    assert.deepEqual([numberedSquares(worksheet), /fault/.test(worksheet)], [1, false]);
    await followHints(page);
    await settled(page);
    assert.equal(numberedSquares(await linkedPicture(page)), 6);
  },
);
