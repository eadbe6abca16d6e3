import { element, problemLine } from "./dom";
import { adoptStyles } from "./theme";

const styles = `
.tickwire-replay-file { z-index: 35; }
.tickwire-replay-file input { font: inherit; padding: 10px 0; }
`;

/** Asks for a saved replay until one opens. */
export function askForReplay<T>(open: (file: File) => Promise<T>): Promise<T> {
  adoptStyles(styles);
  const problem = problemLine();
  const input = element("input", "", { type: "file", ariaLabel: "Replay file" });
  const title = element("h1", "title", {}, "Open a replay");
  const panel = element(
    "section",
    "widget panel replay-file",
    { ariaLabel: "Open a replay" },
    title,
    input,
    problem.line,
  );
  document.body.append(panel);
  return new Promise((resolve) => {
    input.onchange = async () => {
      const file = input.files?.[0];
      input.disabled = true;
      if (file && (await problem.attempt(async () => resolve(await open(file))))) panel.remove();
      input.disabled = false;
    };
  });
}
