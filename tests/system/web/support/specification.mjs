// Reads openapi.yaml, and holds real answers to it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import { parse } from "yaml";

export const source = readFileSync(new URL("../../../../openapi.yaml", import.meta.url), "utf8");
const written = parse(source);

export const isObject = (value) => typeof value === "object" && value !== null;

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** Replaces each $ref with its target. All references to an example give the same object. */
function resolve(node) {
  if (Array.isArray(node)) return node.map(resolve);
  if (!isObject(node) || "value" in node) return node;
  const { $ref, ...rest } = node;
  const own = mapValues(rest, resolve);
  if (!$ref) return own;
  const target = resolve($ref.split("/").slice(1).reduce((parent, key) => parent[key], written));
  return Object.keys(own).length ? { ...target, ...own } : target;
}

export const specification = resolve(written);

/** @type {{name: string, method: string, path: string, [key: string]: any}[]} */
export const operations = Object.entries(specification.paths).flatMap(([path, item]) =>
  Object.entries(item).map(([verb, operation]) => {
    const method = verb.toUpperCase();
    return { name: `${method} ${path}`, method, path, ...operation };
  }),
);

export const operationNamed = (name) =>
  operations.find((operation) => operation.name === name) ?? assert.fail(`${name} is undescribed`);

export const queryOf = (operation) =>
  (operation.parameters ?? []).filter((parameter) => parameter.in === "query");

export const propertiesOf = (schema) =>
  Object.assign({}, schema.properties, ...(schema.allOf ?? []).map(propertiesOf));

/**
 * The published schemas are open, since later releases may add members and codes. This release is
 * held to the members that they describe, and to the codes that their descriptions quote.
 */
function close(schema, name) {
  const { allOf = [], ...closed } = schema;
  const properties = propertiesOf(schema);
  if (Object.keys(properties).length) {
    closed.properties = mapValues(properties, close);
    closed.required = [schema, ...allOf].flatMap((part) => part.required ?? []);
    closed.additionalProperties = false;
  }
  if (allOf.length) closed.allOf = allOf;
  if (schema.items) closed.items = close(schema.items);
  for (const choice of ["oneOf", "anyOf"])
    if (schema[choice]) closed[choice] = schema[choice].map((branch) => close(branch));
  if (name === "code") closed.enum = schema.description.match(/(?<=`)\w+(?=`)/g);
  return closed;
}

const ajv = new Ajv({ strictTypes: false, formats: { uri: /^[a-z][a-z\d+.-]*:\S+$/ } });
const validators = new Map();

/** What is wrong with a value, or null. */
export function faultIn(value, schema) {
  if (!validators.has(schema)) validators.set(schema, ajv.compile(close(schema)));
  const validate = validators.get(schema);
  return validate(value) ? null : JSON.stringify(validate.errors);
}

export function assertFits(value, schema, what) {
  const fault = faultIn(value, schema);
  if (fault) assert.fail(`${what}: ${JSON.stringify(value)?.slice(0, 500)} breaks ${fault}`);
}

/** Headers that mean something to a client, so that a response which has one must describe it. */
const NOTABLE_HEADERS = ["Allow", "Cache-Status", "ETag", "Retry-After", "Server-Timing"];

function checkHeaders(headers, described, what) {
  for (const name of NOTABLE_HEADERS)
    assert.ok(!headers.has(name) || name in described, `${what}: ${name} is undescribed`);
  for (const [name, { required, schema }] of Object.entries(described)) {
    const text = headers.get(name);
    if (text === null) assert.ok(!required, `${what}: ${name} is missing`);
    else assertFits(schema.type === "integer" ? Number(text) : text, schema, `${what}, ${name}`);
  }
}

/** Reads a response, and asserts that the operation describes its status, headers and body. */
export async function conform(operation, response) {
  const { status, headers } = response;
  const what = `${operation.name} gave ${status}`;
  const described = operation.responses[status] ?? operation.responses[`${String(status)[0]}XX`];
  assert.ok(described, `${what}, which is undescribed`);
  checkHeaders(headers, described.headers ?? {}, what);
  const text = await response.text();
  if (!described.content) {
    assert.equal(text, "", what);
    return { status, headers };
  }
  const type = headers.get("Content-Type").split(";")[0];
  const media = described.content[type] ?? assert.fail(`${what} as ${type}, which is undescribed`);
  const body = type.endsWith("json") ? JSON.parse(text) : text;
  assertFits(body, media.schema, what);
  return { status, headers, body, media };
}

/** Calls an operation, such as "POST /path", and checks the answer. A string body goes as it is. */
export async function call(url, name, { query = {}, body, ...options } = {}) {
  const operation = operationNamed(name);
  const response = await fetch(`${url}${operation.path}?${new URLSearchParams(query)}`, {
    method: operation.method,
    body: isObject(body) ? JSON.stringify(body) : body,
    ...options,
  });
  return conform(operation, response);
}
