// Writes each widget's protocol types from Python's, and bundles the widget into the Python package.
// With --check, fails if either is stale.
import { execFileSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { compile } from "json-schema-to-typescript";

const MOST_BYTES = {
  slot: 120_000,
  worksheet: 135_000, // it holds a machine
  inspector: 75_000,
  mancala: 30_000,
  exercise: 40_000,
  setup: 60_000,
  page: 20_000,
  site: 25_000,
};
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

async function bundled(entry, options) {
  const result = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    ...options,
  });
  return result.outputFiles[0].text;
}

const STYLES = { target: ["chrome111", "firefox115", "safari16.4"] };

// A style sheet is imported as text, because it goes into a shadow root and not into the page.
const cssAsText = {
  name: "css-as-text",
  setup(plugin) {
    plugin.onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: await bundled(path, STYLES),
      loader: "text",
    }));
  },
};

async function publish(path, text) {
  if (!process.argv.includes("--check")) await writeFile(here(path), text);
  else if (text !== (await readFile(here(path), "utf8"))) {
    throw new Error(`${path} is stale. Run: make bundle`);
  }
}

const inCheckout = { cwd: here(".."), encoding: "utf8" };
const { schemas, optionFields } = JSON.parse(
  execFileSync(here("../.venv/bin/python"), ["-m", "js.schema"], inCheckout),
);
const OPTION_TABLE = `export const OPTION_FIELDS = ${JSON.stringify(optionFields, null, 2)} as const;\n`;

const MODULE = {
  format: "esm",
  target: "es2022",
  loader: { ".svg": "text", ".py": "text" },
  plugins: [cssAsText],
};

async function publishBundle(name, options) {
  const banner = { js: "// Built from js/ by `make bundle`. Do not edit." };
  const code = await bundled(here(`src/${name}/index.ts`), { ...MODULE, banner, ...options });
  if (/\.aria[A-Z]/.test(code)) throw new Error("Firefox 115 has no ariaLabel and the like.");
  const size = Buffer.byteLength(code);
  if (size > MOST_BYTES[name]) throw new Error(`${name}.js is too large, at ${size} bytes.`);
  await publish(`../slotwidget/static/${name}.js`, code);
  console.log(`${name}.js: ${size} bytes`);
}

for (const [name, schema] of Object.entries(schemas)) {
  const types = await compile(schema, name, {
    additionalProperties: false,
    bannerComment: "// Made from slotwidget/screens/ by `make bundle`. Do not edit.",
  });
  await publish(`src/${name}/protocol.ts`, name === "slot" ? types + OPTION_TABLE : types);
  if (name in MOST_BYTES) await publishBundle(name); // a part goes into its screens' bundles
}

const worker = await bundled(here("src/page/worker.ts"), MODULE);
for (const host of ["page", "site"]) {
  await publishBundle(host, { format: "iife", define: { WORKER: JSON.stringify(worker) } });
}
// A site's text must look right before any script has come.
await publish("../slotwidget/static/site.css", await bundled(here("src/styles/site.css"), STYLES));
