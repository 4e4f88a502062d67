// Handing files to the user.

import { html } from "./ui/dom";

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A file's name for anyone's title. */
export function fileName(title: string, ending: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["untitled"];
  return `${[...words.join("-")].slice(0, 60).join("")}.${ending}`;
}

/** Prints a picture alone. As an image, nothing in it can run. */
export async function printPicture(picture: string): Promise<void> {
  const image = html("img", {
    class: "printed",
    alt: "",
    src: `data:image/svg+xml,${encodeURIComponent(picture)}`,
  });
  await image.decode();
  document.querySelector(".printed")?.remove();
  document.body.append(image);
  addEventListener("afterprint", () => image.remove(), { once: true });
  print();
}
