// Light or dark: the system's choice, until the user makes one.

import { button } from "./ui/controls";

const KEY = "rpg-web.theme";

export function themeButton(): HTMLButtonElement {
  const { dataset } = document.documentElement;
  try {
    dataset.theme = localStorage.getItem(KEY) ?? "";
  } catch {
    // Without storage the choice lasts until a reload, which loses nothing.
  }
  return button("Switch between light and dark", { icon: "theme", class: "quiet", bare: true }, () => {
    const isDark = dataset.theme
      ? dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
    try {
      localStorage.setItem(KEY, dataset.theme);
    } catch {
      // As above.
    }
  });
}
