// Bundles each widget into the Python package. With --check, fails if a bundle there is stale.
import { readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const WIDGETS = ["slot", "mancala"];
const MOST_BYTES = 80_000;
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

// A style sheet is imported as text, because it goes into a shadow root and not into the page.
const cssAsText = {
  name: "css-as-text",
  setup(plugin) {
    plugin.onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: await bundled(path, { target: ["chrome111", "firefox115", "safari16.4"] }),
      loader: "text",
    }));
  },
};

for (const name of WIDGETS) {
  const target = here(`../slotwidget/widgets/static/${name}.js`);
  const code = await bundled(here(`src/${name}/index.ts`), {
    format: "esm",
    target: "es2022",
    loader: { ".svg": "text" },
    plugins: [cssAsText],
    banner: { js: "// Built from js/ by `make bundle`. Do not edit." },
  });
  const size = Buffer.byteLength(code);
  if (size > MOST_BYTES) throw new Error(`${name}.js is ${size} bytes; the most is ${MOST_BYTES}.`);
  if (!process.argv.includes("--check")) await writeFile(target, code);
  else if (code !== (await readFile(target, "utf8"))) {
    throw new Error(`${name}.js is stale. Run: make bundle`);
  }
  console.log(`${name}.js: ${size} bytes`);
}
