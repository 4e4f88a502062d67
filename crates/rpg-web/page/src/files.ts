// Handing files to the user.

import { fileSave } from "browser-fs-access";
import filenamify from "filenamify/browser";

/** Some browsers only start a download, and never say whether it was cancelled. Then a file is just "sent". */
export type Saving = "saved" | "sent" | "cancelled";

let isSaving = false;

export async function download(fileName: string, text: string): Promise<Saving> {
  if (isSaving) return "cancelled";
  isSaving = true;
  try {
    const extensions = fileName.match(/\.[a-z]{1,8}$/i) ?? [];
    const blob = new Blob([text], { type: "application/octet-stream" });
    return (await fileSave(blob, { fileName: filenamify(fileName), extensions: [...extensions] }))
      ? "saved"
      : "sent";
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return "cancelled";
    throw error;
  } finally {
    isSaving = false;
  }
}

/** A file's name for anyone's title. */
export function fileName(title: string | undefined, ending: string): string {
  const words = title?.toLowerCase().trim().replace(/\s+/g, "-") || "untitled";
  return filenamify(`${words}.${ending}`, { replacement: "-", maxLength: 64 });
}
