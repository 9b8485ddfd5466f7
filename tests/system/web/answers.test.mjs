// Real answers fit openapi.yaml: `call` and `conform` refuse whatever it does not describe.
import assert from "node:assert/strict";
import test from "node:test";
import { DRAWN_ROUTES, QUESTIONS } from "./support/questions.mjs";
import { serve, startServer } from "./support/server.mjs";
import {
  assertFits, call, conform, faultIn, isObject, operationNamed, operations, propertiesOf, queryOf,
  source, specification,
} from "./support/specification.mjs";

/** The places of an answer's members, such as ".check.violation.code". */
const membersSent = (value, place = "") =>
  !isObject(value) || Array.isArray(value)
    ? []
    : Object.entries(value).flatMap(([name, member]) => [
        `${place}.${name}`, ...membersSent(member, `${place}.${name}`),
      ]);

const membersDescribed = (schema, place = "") => [
  ...(schema.oneOf ?? schema.anyOf ?? []).flatMap((branch) => membersDescribed(branch, place)),
  ...Object.entries(propertiesOf(schema)).flatMap(([name, member]) => [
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
    // Paths and tours share Violation, but a path is never `incomplete` or advised, and a tour has no position.
    const unshared = path === "/path" ? /violation\.(next$|advice)/ : /violation\.(cause|by)$/;
    assert.deepEqual(unsent.filter((name) => !unshared.test(name)), []);
    const requests = questions.map((body) => ({ route: path, body }));
    assert.deepEqual((await call(url, "POST /batch", { body: { requests } })).body, { results });
  });

for (const path of DRAWN_ROUTES)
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
    [PathAnswer, (extra) => ({ attacked: [], check: { legal: false, shortest: false, violation: { ...violation, ...extra } } })],
    [BatchAnswer, (extra) => ({ results: [{ status: 200, body: { probability: 1, log10: 0, ...extra } }] })],
  ];
  for (const [schema, make] of cases) {
    assert.equal(faultIn(make({}), schema), null);
    assert.match(faultIn(make({ stray: 1 }), schema), /stray/);
  }
  assert.match(faultIn({ ...violation, code: "stray" }, Violation), /enum/);
});
