import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const MOST_COMPRESSED = 1 << 20;

/** Puts the engine in the page, and forbids every script but the page's own and every request. */
function seal(): Plugin {
  return {
    name: "seal",
    enforce: "post",
    generateBundle(_options, bundle): void {
      const page = bundle["index.html"];
      if (page?.type !== "asset") throw new Error("there is no page to seal");
      const html = String(page.source);
      const script = /<script type="module"[^>]*>(.*?)<\/script>/s.exec(html)?.[1];
      if (script === undefined) throw new Error("the page has no script");
      const engine = gzipSync(readFileSync("bindings/rpg_web_bg.wasm"), { level: 9 }).toString("base64");
      const hash = createHash("sha256").update(script).digest("base64");
      page.source = html.replace("SCRIPT-HASH", `sha256-${hash}`).replace("ENGINE-BYTES", engine);

      const size = gzipSync(page.source, { level: 9 }).length;
      if (size >= MOST_COMPRESSED) throw new Error(`the page is ${size} bytes compressed, over 1 MiB`);
      console.log(`\nThe page is ${Math.round(size / 1024)} KiB compressed.`);
    },
  };
}

export default defineConfig({
  plugins: [viteSingleFile(), seal()],
  build: { outDir: "../dist", emptyOutDir: true, modulePreload: false, reportCompressedSize: false },
});
