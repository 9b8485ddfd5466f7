// Runs every example in openapi.yaml. A request and a response of the same name belong together.
import assert from "node:assert/strict";
import test from "node:test";
import { serve } from "./support/server.mjs";
import {
  assertFits, call, isObject, operations, queryOf, specification,
} from "./support/specification.mjs";

/** Every example below a node, wherever it stands: a named one, or the holder of a lone one. */
function* examplesIn(node, place) {
  if (!isObject(node)) return;
  if ("example" in node) yield { place, example: node };
  for (const [name, example] of Object.entries(node.examples ?? {}))
    yield { place: `${place}/examples/${name}`, example };
  for (const [key, child] of Object.entries(node))
    if (key !== "examples" && place !== "#/components/parameters")
      yield* examplesIn(child, `${place}/${key}`);
}

async function runBody(url, operation, type, name, used) {
  const { schema, examples } = operation.requestBody.content[type];
  const { value } = examples[name];
  const answer = await call(url, operation.name, { body: value, headers: { "Content-Type": type } });
  const claim = answer.media.examples?.[name];
  assert.ok(claim, `no response example "${name}" has status ${answer.status}`);
  used.add(examples[name]).add(claim);
  assert.deepEqual(answer.body, claim.value);
  if (answer.status === 200) assertFits(value, schema, "the request");
}

/** Sends all of the examples at once, as the form in a documentation viewer does. */
async function runQuery(url, operation, parameters, used) {
  for (const parameter of parameters) {
    used.add(parameter);
    assertFits(parameter.example, parameter.schema, parameter.name);
  }
  const query = parameters.map(({ name, example }) => [name, example]);
  const { status, body } = await call(url, operation.name, { query });
  assert.equal(status, 200, body.detail);
}

test("the specification's examples are true", async (t) => {
  const url = await serve(t);
  const used = new Set();
  for (const operation of operations) {
    for (const [type, { examples = {} }] of Object.entries(operation.requestBody?.content ?? {}))
      for (const name of Object.keys(examples))
        await t.test(`${operation.name}: ${name}`, () => runBody(url, operation, type, name, used));
    const parameters = queryOf(operation).filter((parameter) => "example" in parameter);
    if (parameters.length)
      await t.test(`${operation.name}: the query`, () => runQuery(url, operation, parameters, used));
  }
  await t.test("none went unused", () => {
    const all = [...examplesIn(specification, "#")];
    assert.notEqual(all.length, 0);
    assert.deepEqual(all.filter(({ example }) => !used.has(example)).map(({ place }) => place), []);
  });
});
