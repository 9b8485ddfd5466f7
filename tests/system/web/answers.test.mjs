// Real answers fit openapi.yaml: `call` and `conform` refuse whatever it does not describe.
import assert from "node:assert/strict";
import test from "node:test";
import { serve, startServer } from "./support/server.mjs";
import {
  assertFits, call, conform, faultIn, isObject, operationNamed, operations, queryOf, source,
  specification,
} from "./support/specification.mjs";

const RING = { n: 3, blocked: ["b2"] };
const TOUR = [[0, 3, 6, 9], [11, 8, 1, 4], [2, 5, 10, 7]];

/** Between them, these bring out every member of every answer. */
const QUESTIONS = {
  "/probability": [
    { ...RING, k: 3, from: "a1", include: ["exact", "curve", "by_start", "distribution", "expected_moves"] },
    { n: 3, k: 2, from: "b2", include: ["curve", "by_start", "distribution"], scale: "log10" },
    { n: 1, k: 1, row: 0, column: 0 },
    { k: 1e12, from: { row: 3, column: 3 } },
    { map: ["....", ".#..", "...."], piece: [0, 1], k: 0, from: [0, 0] },
  ],
  "/path": [
    { fen: "8/8/8/8/1p6/2p5/8/1N6", avoid_attacked: true, from: "b1", via: ["c3", "b4"], order: "best", moves: ["b1", "c3"], include: ["progress", "attacked"] },
    { from: "a1", via: ["b3"], moves: ["b3"], include: ["progress"], notation: "algebraic" },
    { from: "a1", to: "h8", include: ["count", "paths", "distances"], max_paths: 2 },
    { ...RING, from: "a1", include: ["distances"] },
    { ...RING, from: "a1", to: "b2", include: ["count", "paths"] },
    { unbounded: true, from: [-1e15, 0], to: [1e15, 1] },
    { fen: "8/8/8/3q4/8/8/8/8", avoid_attacked: true, from: "b4", to: "a4", distance_only: true },
    { from: "a1", to: "b3", moves: ["a1", "b3"] },
    { from: "a1", to: "b3", moves: ["a1", "c2"] },
    { from: "a1", to: "b3", moves: ["c1", "b3"] },
  ],
  "/tour/validate": [
    { grid: TOUR, include: ["tour"] },
    { moves: ["a1"], include: ["tour"] },
    { grid: TOUR, closed: true },
    { grid: [...TOUR].reverse(), classic: true },
    { grid: [[0, 3, 6], [5, null, 1], [2, 7, 4]], empty_is_hole: true },
    { grid: [[0, 0], [1, 2]] },
    { grid: [[0, 9], [1, 2]] },
    { grid: [[null, null], [null, null]] },
    { moves: ["a1", "b3"] },
    { moves: ["a1", "b3", "a1"] },
    { moves: ["a1", "b2"] },
    { moves: [[0, 0], [-1, 2]] },
    { moves: ["a1", "b3"], blocked: ["b3"] },
    { text: "My tour\n1 4 7 10\n12 9 2 5\n3 6 11 8" },
    { text: "a1 b3 c5" },
  ],
  "/walk": [
    { ...RING, from: "a1", k: 3, include: ["distribution"] },
    { ...RING, from: "a1", to: "b2" },
  ],
  "/tour/count": [
    { ...RING, closed: true, include: ["by_start"] },
    { n: 5, from: "a1", include: ["next"] },
  ],
  "/tour": [
    { from: "a1", to: "h8", seed: 1 },
    { ...RING, closed: true, include: ["moves"] },
    { rows: 3, columns: 4, from: [0, 0] },
    { n: 5, closed: true, include: ["moves"] },
    { n: 4 },
    { piece: "camel" },
    { n: 5, moves: ["c5", "b3", "d2", "c4"] },
  ],
};

/** The places of an answer's members, such as ".check.violation.code". */
const membersSent = (value, place = "") =>
  !isObject(value) || Array.isArray(value)
    ? []
    : Object.entries(value).flatMap(([name, member]) => [
        `${place}.${name}`, ...membersSent(member, `${place}.${name}`),
      ]);

const membersDescribed = (schema, place = "") => [
  ...(schema.oneOf ?? []).flatMap((branch) => membersDescribed(branch, place)),
  ...Object.entries(schema.properties ?? {}).flatMap(([name, member]) => [
    `${place}.${name}`, ...membersDescribed(member, `${place}.${name}`),
  ]),
];

const jsonSchema = ({ content }) => content["application/json"].schema;

for (const [path, questions] of Object.entries(QUESTIONS))
  test(`${path} sends every described member, and no other, alone or in a batch`, async (t) => {
    const url = await serve(t);
    const post = operationNamed(`POST ${path}`);
    const results = [];
    for (const question of questions) {
      assertFits(question, jsonSchema(post.requestBody), "the question");
      const { status, body } = await call(url, post.name, { body: question });
      assert.equal(status, 200, body.detail);
      results.push({ status, body });
    }
    const sent = new Set(results.flatMap(({ body }) => membersSent(body)));
    const unsent = membersDescribed(jsonSchema(post.responses[200])).filter((m) => !sent.has(m));
    // Paths and tours share Violation, but a path is never `incomplete`, and a tour has no position.
    const unshared = path === "/path" ? /violation\.next$/ : /violation\.(cause|by)$/;
    assert.deepEqual(unsent.filter((name) => !unshared.test(name)), []);
    const requests = questions.map((body) => ({ route: path, body }));
    assert.deepEqual((await call(url, "POST /batch", { body: { requests } })).body, { results });
  });

for (const path of ["/probability", "/path", "/tour/validate", "/tour"])
  test(`${path} draws each of those answers, in the described types`, async (t) => {
    const url = await serve(t);
    const fitting = QUESTIONS[path].filter(({ unbounded }) => !unbounded);
    for (const [format, type] of [["svg", "image/svg+xml"], ["text", "text/plain; charset=utf-8"]])
      for (const question of fitting) {
        const { status, headers } = await call(url, `POST ${path}`, { body: { ...question, format } });
        assert.deepEqual([status, headers.get("Content-Type")], [200, type]);
      }
  });

for (const get of operations.filter(({ responses }) => 304 in responses))
  test(`${get.name} honours If-None-Match`, async (t) => {
    const url = await serve(t);
    const query = queryOf(get).filter((p) => "example" in p).map((p) => [p.name, p.example]);
    const first = await call(url, get.name, { query });
    assert.equal(first.status, 200);
    const headers = { "If-None-Match": first.headers.get("ETag") };
    assert.equal((await call(url, get.name, { query, headers })).status, 304);
  });

test("the service's own routes fit, and it serves this specification", async (t) => {
  const url = await serve(t);
  for (const name of ["GET /healthz", "GET /readyz", "GET /metrics"])
    assert.equal((await call(url, name)).status, 200);
  assert.equal((await call(url, "GET /openapi.yaml")).body, source);
});

function assertProblem({ status, body }, wantedStatus, code) {
  assert.deepEqual([status, body.status, body.code], [wantedStatus, wantedStatus, code]);
}

const SLOW = { piece: "camel", n: 2000, k: 1500, row: 0, column: 0 };

for (const [status, code, name, request, ...flags] of [
  [400, "malformed_json", "POST /path", { body: '{"from": ' }],
  [400, "unknown_field", "GET /tour", { query: { size: 5 } }],
  [400, "missing_field", "POST /batch", { body: {} }],
  [400, "duplicate_field", "GET /path", { query: "from=a1&from=a2" }],
  [400, "invalid_field", "GET /probability", { query: { k: 1.5, from: "a1" } }],
  [400, "unreadable_tour", "POST /tour/validate", { body: "no tour here" }],
  [413, "body_too_large", "POST /tour", { body: "{}".padEnd(2 ** 20 + 1) }, "--max-body-mb", "1"],
  [422, "too_large", "POST /tour", { body: { n: 1e6 } }],
  [504, "deadline_exceeded", "POST /probability", { body: SLOW }, "--timeout-ms", "1"],
])
  test(`${status} ${code} fits`, async (t) => {
    assertProblem(await call(await serve(t, ...flags), name, request), status, code);
  });

test("404 not_found fits", async (t) => {
  const response = await fetch(`${await serve(t)}/nowhere`);
  assertProblem(await conform(operationNamed("GET /path"), response), 404, "not_found");
});

/** A batch that would run for minutes. */
const endless = (...first) => ({
  requests: [
    ...first,
    ...Array.from({ length: 2000 }, (_, row) => ({ route: "/probability", body: { ...SLOW, row } })),
  ],
});

test("a batch's failed items fit", async (t) => {
  const batch = endless(
    { id: "lost", route: "/nowhere", body: {} },
    { route: "/path", body: {} },
    { route: "/tour", body: { n: 1e6 } },
  );
  const { body } = await call(await serve(t, "--timeout-ms", "1000"), "POST /batch", { body: batch });
  assertProblem(body.results[0], 404, "not_found");
  assertProblem(body.results[1], 400, "missing_field");
  assertProblem(body.results[2], 422, "too_large");
  assertProblem(body.results.at(-1), 504, "deadline_exceeded");
});

test("503 overloaded fits, from a full queue and from a server that is stopping", async (t) => {
  const { url, stop } = await startServer("--workers", "1", "--queue", "1");
  const leave = new AbortController();
  let stopped = null;
  t.after(() => {
    leave.abort();
    return stopped ?? stop();
  });
  // One runs and one waits, so the first to be answered is refused.
  const request = { body: endless(), signal: leave.signal };
  const refusal = await Promise.race([1, 2, 3].map(() => call(url, "POST /batch", request)));
  assertProblem(refusal, 503, "overloaded");
  assert.ok(refusal.headers.has("Retry-After"));

  stopped = stop();
  let readiness;
  do readiness = await call(url, "GET /readyz");
  while (readiness.status === 200);
  assertProblem(readiness, 503, "overloaded");
});

test("the validator refuses undescribed members and codes", () => {
  const { PathAnswer, PathQuestion, BatchAnswer, Violation } = specification.components.schemas;
  const violation = { code: "off_board", move: 1, square: [9, 9], message: "" };
  const cases = [
    [PathQuestion, (extra) => ({ from: "a1", ...extra })],
    [PathAnswer, (extra) => ({ check: { legal: false, shortest: false, violation: { ...violation, ...extra } } })],
    [BatchAnswer, (extra) => ({ results: [{ status: 200, body: { probability: 1, log10: 0, ...extra } }] })],
  ];
  for (const [schema, make] of cases) {
    assert.equal(faultIn(make({}), schema), null);
    assert.match(faultIn(make({ stray: 1 }), schema), /stray/);
  }
  assert.match(faultIn({ ...violation, code: "stray" }, Violation), /enum/);
});
