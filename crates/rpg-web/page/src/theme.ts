// Light or dark: the system's choice, until the user makes one.

import { prefer, preference } from "./preference";
import { button } from "./ui/controls";

export function themeButton(): HTMLButtonElement {
  const { dataset } = document.documentElement;
  dataset.theme = preference("theme");
  return button("Switch between light and dark", { icon: "theme", class: "quiet", bare: true }, () => {
    const isDark = dataset.theme
      ? dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
    prefer("theme", dataset.theme);
  });
}
