// Taking a question away, as a curl command or as an SVG picture.
import assert from "node:assert/strict";

import {
  askServer,
  copied,
  desktopTest,
  follow,
  linkedPicture,
  pageTest,
  runCurl,
  shows,
  textOf,
} from "../support/browser.mjs";

const stripes = Array.from({ length: 300 * 300 }, (_, index) => [Math.floor(index / 300), index % 300]).filter(
  ([row]) => row % 4 === 2,
);
const PAINTED = `tab=path&rows=300&columns=300&blocked=${stripes.map((square) => square.join(".")).join("_")}`;

desktopTest("a heavily painted board goes as a map, which fits in one argument", {}, async (page) => {
  await follow(page, PAINTED);
  const command = await textOf(page, "#curl");
  assert.match(command, / -d '.*"map":\["\.{300}",/);
  await shows(page, "#headline", `${runCurl(command).distance} moves`);
  assert.match(await linkedPicture(page), /^<svg/m);
});

desktopTest("a long paste goes to curl's standard input", { hash: "tab=tour&mode=check" }, async (page) => {
  const { grid } = await askServer("tour", { n: 170 });
  const buffer = Buffer.from(`It's $HOME's tour\n${grid.map((row) => row.join(" ")).join("\n")}`);
  await page.locator("#file").setInputFiles({ name: "long.txt", mimeType: "text/plain", buffer });
  await shows(page, "#curl", "Copy gives the whole command");
  assert.equal(runCurl(await copied(page, "#copy")).valid, true);
});

pageTest("each picture has a link to itself as SVG", {}, async (page) => {
  const two = encodeURIComponent("1 4 7 10\n12 9 2 5\n3 6 11 8\n\n1. a1\n2. b3\n3. b4");
  const titles = {
    "k=2&from=7.0": /is 18\.8%\.$/,
    "k=3000&heat=distribution&rows=30&columns=30": /3,?000/,
    "walk=true&k=1&from=7.0&goal=5.1": /a1 takes 33\.8 moves on average to reach b3, .* after 1 move is 50%/,
    "tab=path&blocked=5.2_6.3&fen=8/8/8/3q4/8/8/8/8&avoid=true": /b1.*h8|h8.*b1/,
    "tab=path&rows=30&columns=30&blocked=5.2_6.3": /\[7, ?1\]/,
    "tab=path&path_mode=practise&drill=pawns": /b1/,
    "tab=tour&seed=7&end=0.0": /a8/,
    "tab=tour&rows=5&columns=5&closed=true": /colour/,
    "tab=tour&mode=check": /g2 to g4/,
    [`tab=tour&mode=check&text=${two}`]: /b3 to b4/,
    [`tab=tour&mode=check&text=${two}&shown_tour=0`]: /valid/,
    "v=3&tab=path&path_mode=check": /5 moves/,
    "v=3&tab=puzzle&puzzle_piece=king": /^Fill in the king/,
    "v=3&tab=puzzle&puzzle_mode=solve": /The only/,
    "tab=tour&mode=play&moves=7.0_5.1": /b3/,
  };
  for (const [hash, title] of Object.entries(titles)) {
    await follow(page, hash);
    const picture = await linkedPicture(page);
    assert.match(/<title>(.*?)<\/title>/s.exec(picture)?.[1] ?? picture, title, hash);
  }
});

desktopTest("a picture that cannot be saved says why", { hash: "tab=tour&mode=check" }, async (page, line) => {
  await shows(page, "#headline", "Not a tour");
  line.fault = (request) => request.destroy();
  await page.locator("#svg").click();
  await shows(page, "#error", "The picture was not saved. The server cannot be reached.");
});

desktopTest("a picture whose URL would be too long for a proxy is saved instead", {}, async (page) => {
  const blocked = stripes.slice(0, 1500).map((square) => square.join("."));
  await follow(page, `tab=path&rows=300&columns=300&blocked=${blocked.join("_")}`);
  await shows(page, "#curl", '"blocked"');
  await shows(page, "#svg", "Save as SVG");
});
