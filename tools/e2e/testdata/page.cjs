// Ebitengine sets up its canvas as the program starts. It gets a page that takes any call, and does nothing.
// Each test then brings its own stand-in for what it uses.
const anything = new Proxy(function () {}, {
  get: (_, name) => name === Symbol.toPrimitive ? () => "" : anything,
  apply: () => anything,
});
globalThis.window = globalThis.document = anything;
globalThis.navigator ??= {};
globalThis.Document = class { get hidden() { return false; } };
