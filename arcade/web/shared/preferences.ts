// The prefix is the room list widget's, so a name that is typed there carries over to every game.

type Preference = "name" | "muted" | "quality";

/** Returns what the player chose on an earlier visit to any of the games, or "". */
export function recall(preference: Preference): string {
  try {
    return localStorage.getItem(`tickwire:${preference}`) ?? "";
  } catch {
    return ""; // the player has turned storage off
  }
}

export function remember(preference: Preference, value: string): void {
  try {
    localStorage.setItem(`tickwire:${preference}`, value);
  } catch {
    // With storage off, a choice lasts as long as the page.
  }
}
