// A choice that is remembered. Without storage it lasts until a reload, which loses nothing.

export function preference(name: string): string {
  try {
    return localStorage.getItem(`rpg-web.${name}`) ?? "";
  } catch {
    return "";
  }
}

export function prefer(name: string, value: string): void {
  try {
    localStorage.setItem(`rpg-web.${name}`, value);
  } catch {
    // See above.
  }
}
