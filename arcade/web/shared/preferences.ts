type Preference = "name" | "muted" | "quality";

/** Returns what the player chose on an earlier visit to any of the games, or "". */
export function recall(preference: Preference): string {
  try {
    return localStorage.getItem(`arcade:${preference}`) ?? "";
  } catch {
    return ""; // the player has turned storage off
  }
}

export function remember(preference: Preference, value: string): void {
  try {
    localStorage.setItem(`arcade:${preference}`, value);
  } catch {
    // With storage off, a choice lasts as long as the page.
  }
}
