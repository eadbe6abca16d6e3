import { recall, remember } from "../../web/shared/preferences";

export interface Quality {
  /** The most pixels to draw. The picture is stretched to fit the window. */
  readonly pixels: number;
  readonly antialias: boolean;
  /** The side of the shadow map. With 0, the level's light and shadows are painted on once. */
  readonly shadowMap: number;
}

const qualities = {
  high: { pixels: 2560 * 1440, antialias: true, shadowMap: 2048 },
  medium: { pixels: 1280 * 720, antialias: false, shadowMap: 1024 },
  low: { pixels: 720 * 405, antialias: false, shadowMap: 0 },
  lowest: { pixels: 432 * 243, antialias: false, shadowMap: 0 },
} satisfies Record<string, Quality>;

type Name = keyof typeof qualities;

const stepDown = { high: "medium", medium: "low", low: "lowest" } as const;

/** Under 30 frames a second, which is all that a phone gives while it saves power. */
const slowFrameMs = 36;
const sampleMs = 1500;

function drawsInSoftware(): boolean {
  const gl = document.createElement("canvas").getContext("webgl2", { failIfMajorPerformanceCaveat: true });
  if (!gl) return true;
  const name = gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return /swiftshader|llvmpipe|software/i.test(name);
}

/**
 * Applies the quality that a menu shows. On "auto" it steps down whenever frames are slow, so call the
 * result once a frame.
 */
export function chooseQuality(menu: HTMLSelectElement, apply: (quality: Quality) => void): () => void {
  let automatic: Name = drawsInSoftware() ? "low" : "high";
  let secondChances = 2; // the machine may only have been busy for a moment
  let frames: number[] = [];
  let last = performance.now();
  let sampledFrom = last;
  const show = () => {
    menu.options[0]!.text = `Quality: auto (${automatic})`;
    apply(qualities[menu.value as Name] ?? qualities[automatic]);
  };
  menu.value = recall("quality") || "auto";
  menu.addEventListener("change", () => {
    remember("quality", menu.value);
    show();
  });
  show();

  return () => {
    const now = performance.now();
    frames.push(now - last);
    last = now;
    if (now - sampledFrom < sampleMs || frames.length < 5) return;
    // The median, so that one long pause, such as a hidden tab, does not count.
    const usual = frames.sort((a, b) => a - b)[frames.length >> 1] ?? 0;
    frames = [];
    sampledFrom = now;
    if (menu.value !== "auto") return;
    if (automatic !== "lowest" && usual > slowFrameMs) automatic = stepDown[automatic];
    else if (automatic === "lowest" && usual < slowFrameMs / 2 && secondChances-- > 0) automatic = "low";
    else return;
    show();
  };
}
