/** One remembered string. If the player has turned storage off, it is always "". */
export function memory(storage: "localStorage" | "sessionStorage", name: string) {
  const key = `tickwire:${name}`;
  return {
    get(): string {
      try {
        return window[storage].getItem(key) ?? "";
      } catch {
        return "";
      }
    },
    set(value: string): void {
      try {
        window[storage].setItem(key, value);
      } catch {
        // Nothing depends on it but convenience.
      }
    },
  };
}
