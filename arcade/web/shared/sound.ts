import { recall, remember } from "./preferences";

/** One layer of a sound. Its pitch slides from `from` to `to` hertz while it dies away. */
export interface Voice {
  /** For "noise", the pitch is that of a low-pass filter. */
  wave: "sine" | "square" | "sawtooth" | "triangle" | "noise";
  from: number;
  to?: number;
  seconds: number;
  volume: number;
  /** Seconds before it starts. */
  delay?: number;
}

interface Speaker {
  context: AudioContext;
  master: GainNode;
  noise: AudioBuffer;
}

const masterVolume = 0.6;
let speaker: Speaker | undefined;
let muted = recall("muted") === "yes";

// Browsers allow sound only after the player has done something.
for (const type of ["keydown", "pointerup", "mousedown"]) addEventListener(type, wake, { capture: true });
document.addEventListener("visibilitychange", applyVolume);

function wake(): void {
  speaker ??= openSpeaker();
  applyVolume();
  if (speaker.context.state === "suspended") void speaker.context.resume();
}

function openSpeaker(): Speaker {
  const context = new AudioContext();
  const master = new GainNode(context);
  master.connect(new DynamicsCompressorNode(context)).connect(context.destination);
  const noise = new AudioBuffer({ length: context.sampleRate, sampleRate: context.sampleRate });
  const samples = Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1);
  noise.copyToChannel(samples, 0);
  return { context, master, noise };
}

function applyVolume(): void {
  if (speaker) speaker.master.gain.value = muted || document.hidden ? 0 : masterVolume;
}

/** Plays a sound. `pan` runs from -1, the left, to 1. */
export function play(voices: readonly Voice[], { volume = 1, pan = 0 } = {}): void {
  if (speaker?.context.state !== "running" || muted || volume <= 0) return;
  const { context, master, noise } = speaker;
  const panner = new StereoPannerNode(context, { pan });
  panner.connect(master);
  for (const voice of voices) {
    const start = context.currentTime + (voice.delay ?? 0);
    const end = start + voice.seconds;
    const { source, output, pitch } =
      voice.wave === "noise" ? filteredNoise(context, noise) : oscillator(context, voice.wave);
    pitch.setValueAtTime(voice.from, start).exponentialRampToValueAtTime(voice.to ?? voice.from, end);
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(voice.volume * volume, start).exponentialRampToValueAtTime(0.0005, end);
    output.connect(envelope).connect(panner);
    source.start(start);
    source.stop(end);
  }
}

function oscillator(context: AudioContext, type: OscillatorType) {
  const source = new OscillatorNode(context, { type });
  return { source, output: source, pitch: source.frequency };
}

function filteredNoise(context: AudioContext, buffer: AudioBuffer) {
  const source = new AudioBufferSourceNode(context, { buffer, loop: true });
  const output = new BiquadFilterNode(context, { type: "lowpass" });
  source.connect(output);
  return { source, output, pitch: output.frequency };
}

/** Returns the control of a low, endless rumble, such as an engine's. It starts silent. */
export function drone(): (hertz: number, volume: number) => void {
  let nodes: { source: OscillatorNode; level: GainNode } | undefined;
  return (hertz, volume) => {
    if (!speaker) return;
    const { context, master } = speaker;
    if (!nodes) {
      nodes = {
        source: new OscillatorNode(context, { type: "sawtooth", frequency: hertz }),
        level: new GainNode(context, { gain: 0 }),
      };
      const muffler = new BiquadFilterNode(context, { frequency: 220 });
      nodes.source.connect(muffler).connect(nodes.level).connect(master);
      nodes.source.start();
    }
    nodes.source.frequency.setTargetAtTime(hertz, context.currentTime, 0.12);
    nodes.level.gain.setTargetAtTime(volume, context.currentTime, 0.12);
  };
}

/** Makes a button, and the M key, turn the sound off and on. The choice is remembered. */
export function muteButton(button: HTMLElement): void {
  const show = () => {
    button.textContent = muted ? "Sound off" : "Sound on";
  };
  const toggle = () => {
    muted = !muted;
    remember("muted", muted ? "yes" : "no");
    applyVolume();
    show();
  };
  button.addEventListener("click", toggle);
  addEventListener("keydown", ({ code, repeat, target, ctrlKey, metaKey }) => {
    const isTyping = target instanceof Element && target.matches("textarea, input[type=text], input:not([type])");
    if (code === "KeyM" && !repeat && !isTyping && !ctrlKey && !metaKey) toggle();
  });
  show();
}
