const theme = `
.tickwire-widget {
  --_text: var(--tickwire-text, #eef2fa);
  --_muted: var(--tickwire-muted, #a3aec4);
  --_panel: var(--tickwire-panel, #151b2bee);
  --_accent: var(--tickwire-accent, #6cb8ff);
  --_danger: var(--tickwire-danger, #ff9494);
  --_radius: var(--tickwire-radius, 12px);
  --_line: color-mix(in srgb, var(--_text) 16%, transparent);
  --_well: color-mix(in srgb, var(--_text) 7%, transparent);
  font: var(--tickwire-font, 16px/1.4 system-ui, sans-serif);
  color: var(--_text);
  background: var(--_panel);
  border: 1px solid var(--_line);
  border-radius: var(--_radius);
  position: fixed;
  z-index: 10;
  outline: none;
}
.tickwire-widget, .tickwire-widget * { box-sizing: border-box; }
.tickwire-widget[hidden], .tickwire-widget [hidden] { display: none !important; }
.tickwire-widget :where(h1, h2, p, ol, ul) { margin: 0; padding: 0; list-style: none; }
.tickwire-widget :focus-visible { outline: 2px solid var(--_text); outline-offset: 2px; }
.tickwire-panel {
  inset: 0; margin: auto; padding: 22px; display: grid; gap: 14px; overflow: auto;
  grid-template-columns: minmax(0, 1fr);
  width: min(440px, 100vw - 24px); height: fit-content; max-height: calc(100dvh - 24px);
  box-shadow: 0 20px 60px #0008;
}
.tickwire-title { font-size: 1.75em; line-height: 1.15; font-weight: 800; }
.tickwire-note { color: var(--_muted); font-size: 0.9em; }
.tickwire-problem { color: var(--_danger); }
.tickwire-problem:empty, .tickwire-note:empty { position: absolute; }
.tickwire-actions { display: flex; gap: 8px; align-items: center; }
.tickwire-actions > .tickwire-primary, .tickwire-actions > .tickwire-input { flex: 1; }
.tickwire-button, .tickwire-input {
  font: inherit; color: inherit; min-height: 44px; padding: 0 14px;
  background: var(--_well); border: 1px solid var(--_line); border-radius: calc(var(--_radius) * 0.66);
}
.tickwire-input { min-width: 0; }
.tickwire-input::placeholder { color: var(--_muted); }
.tickwire-button { font-weight: 600; cursor: pointer; white-space: nowrap; touch-action: manipulation; }
.tickwire-button:enabled:hover { filter: brightness(1.12); border-color: var(--_accent); }
.tickwire-button:disabled { opacity: 0.5; cursor: default; }
.tickwire-primary { background: var(--_accent); color: var(--tickwire-on-accent, #08111f); border-color: transparent; }
.tickwire-small { min-height: 34px; padding: 0 10px; font-size: 0.875em; }
.tickwire-list { display: grid; gap: 4px; grid-template-columns: minmax(0, 1fr); }
.tickwire-player { display: flex; align-items: center; gap: 8px; }
.tickwire-player::before {
  content: ""; flex: none; width: 0.7em; height: 0.7em; border-radius: 50%; background: var(--tickwire-seat);
}
.tickwire-panel .tickwire-list > * {
  min-height: 44px; padding: 4px 12px; background: var(--_well); border-radius: calc(var(--_radius) * 0.66);
}
.tickwire-name { flex: 1; min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; text-align: left; }
.tickwire-mine .tickwire-name { font-weight: 700; }
.tickwire-dropped { opacity: 0.55; }
.tickwire-tags { color: var(--_muted); font-size: 0.8em; white-space: nowrap; }
.tickwire-score { font-weight: 700; font-variant-numeric: tabular-nums; color: var(--tickwire-seat); }
:where([data-color="0"]) { --tickwire-seat: var(--tickwire-seat-0, #4ade80); }
:where([data-color="1"]) { --tickwire-seat: var(--tickwire-seat-1, #60a5fa); }
:where([data-color="2"]) { --tickwire-seat: var(--tickwire-seat-2, #fde047); }
:where([data-color="3"]) { --tickwire-seat: var(--tickwire-seat-3, #f87171); }
:where([data-color="4"]) { --tickwire-seat: var(--tickwire-seat-4, #c084fc); }
:where([data-color="5"]) { --tickwire-seat: var(--tickwire-seat-5, #fb923c); }
:where([data-color="6"]) { --tickwire-seat: var(--tickwire-seat-6, #5eead4); }
:where([data-color="7"]) { --tickwire-seat: var(--tickwire-seat-7, #f9a8d4); }
:where([data-team="1"]) { --tickwire-seat: var(--tickwire-team-1, #60a5fa); }
:where([data-team="2"]) { --tickwire-seat: var(--tickwire-team-2, #f87171); }
:where([data-team="3"]) { --tickwire-seat: var(--tickwire-team-3, #4ade80); }
:where([data-team="4"]) { --tickwire-seat: var(--tickwire-team-4, #fde047); }
`;

const adopted = new Set<string>();

/** Adds the theme and a widget's own rules, once each. The layer lets any rule of the page's win. */
export function adoptStyles(own: string): void {
  for (const rules of [theme, own]) {
    if (adopted.has(rules)) continue;
    adopted.add(rules);
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`@layer tickwire {${rules}}`);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  }
}

/** Gives an element its seat's colour, as `--tickwire-seat`. */
export function markSeat(element: HTMLElement, seat: number, mine: boolean): void {
  element.dataset.seat = String(seat);
  element.dataset.color = String(seat % 8);
  element.classList.toggle("tickwire-mine", mine);
}
