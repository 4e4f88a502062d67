import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { crateLicences, listLicences } from "./licences.ts";

const LICENCES = "../dist/licences.json";
const PAGE = "../dist/index.html";
const MOST_COMPRESSED = 1.5 * 2 ** 20;

/** Puts the engine and the licences in the page, and forbids every script but the page's own and every request. */
function seal(): Plugin {
  return {
    name: "seal",
    writeBundle(): void {
      const html = readFileSync(PAGE, "utf8");
      const script = /<script type="module"[^>]*>(.*?)<\/script>/s.exec(html)?.[1];
      if (!script) throw new Error("the page has no script");
      const engine = readFileSync("bindings/rpg_web_bg.wasm.xz").toString("base64");
      const packages = JSON.parse(readFileSync(LICENCES, "utf8"));
      const licences = listLicences([...crateLicences(), ...packages])
        .replaceAll("&", "&amp;")
        .replaceAll("<", "&lt;");
      rmSync(LICENCES);
      const hash = createHash("sha256").update(script).digest("base64");
      const page = html
        .replace("SCRIPT-HASH", `sha256-${hash}`)
        .replace("ENGINE-BYTES", engine)
        .replace("LICENCE-TEXT", () => licences);

      const size = gzipSync(page, { level: 9 }).length;
      if (size >= MOST_COMPRESSED) throw new Error(`the page is ${size} bytes compressed, over 1.5 MiB`);
      writeFileSync(PAGE, page);
      console.log(`\nThe page is ${Math.round(size / 1024)} KiB compressed.`);
    },
  };
}

export default defineConfig({
  plugins: [viteSingleFile(), seal()],
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    modulePreload: false,
    reportCompressedSize: false,
    license: { fileName: "licences.json" },
  },
});
