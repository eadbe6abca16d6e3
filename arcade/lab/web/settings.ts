import type { Netcode, Room, TransportChoice } from "tickwire";
import type { Types } from "tickwire/lab";
import { find, setText } from "../../web/shared/dom";

/** Each of these is the name of a field in the form. */
export interface Settings extends Netcode {
  lag: number;
  jitter: number;
  loss: number;
  transport: TransportChoice;
  snapshotRate: number;
}

const form = find("#settings", HTMLFormElement);
const field = (name: string) => form.elements.namedItem(name) as HTMLInputElement;

/** Makes the form drive the real client, and returns a function that fills it in. */
export function connectSettings(room: Room<Types>, onlooker: Room<Types>): (settings: Settings) => void {
  function applyNetcode(): void {
    const netcode: Netcode = {
      prediction: field("prediction").checked,
      reconciliation: field("reconciliation").checked,
      extrapolation: field("extrapolation").checked,
      lagCompensation: field("lagCompensation").checked,
      interpolation: field("interpolation").value as Netcode["interpolation"],
      inputRate: field("inputRate").valueAsNumber,
    };
    room.configure(netcode);
    onlooker.configure(netcode);
  }

  function applyNetwork(): void {
    const [lag, jitter, loss] = ["lag", "jitter", "loss"].map((name) => field(name).valueAsNumber);
    room.simulate({ lag, jitter, loss });
  }

  const applyTransport = () => room.useTransport(field("transport").value as TransportChoice);

  function askForRate(): void {
    const perSecond = field("snapshotRate").valueAsNumber;
    room.call("setRate", { perSecond }).catch(() => fill({ snapshotRate: room.snapshotRate }));
  }

  form.addEventListener("input", ({ target }) => {
    const { name } = target as HTMLInputElement;
    labelSliders();
    if (room.status === "closed") return;
    if (name in room.netcode) applyNetcode();
    else if (name === "transport") applyTransport();
    else if (name !== "snapshotRate") applyNetwork();
  });
  // The room hears of a new rate when the slider is let go, not at every notch on the way.
  field("snapshotRate").addEventListener("change", askForRate);

  let knownRate = room.snapshotRate;
  room.onFrame(() => {
    if (room.snapshotRate === knownRate) return;
    knownRate = room.snapshotRate;
    fill({ snapshotRate: knownRate });
  });

  for (const name of ["snapshotRate", "inputRate"]) field(name).max = String(room.game.tickRate);
  fill({ ...room.netcode, ...networkInAddress(), snapshotRate: knownRate });

  return (settings) => {
    fill(settings);
    applyNetcode();
    applyNetwork();
    applyTransport();
    askForRate();
  };
}

/** `join` has already obeyed the page's options, so the form starts from them. */
function networkInAddress(): Partial<Settings> {
  const query = new URLSearchParams(location.search);
  const [lag, jitter, loss] = ["lag", "jitter", "loss"].map((name) => Number(query.get(name)) || 0);
  const transport = (["websocket", "webtransport"] as const).find((name) => name === query.get("transport"));
  return { lag, jitter, loss, transport: transport ?? "auto" };
}

function fill(settings: Partial<Settings>): void {
  for (const [name, value] of Object.entries(settings)) {
    if (typeof value === "boolean") field(name).checked = value;
    else field(name).value = String(value);
  }
  labelSliders();
}

function labelSliders(): void {
  for (const slider of form.querySelectorAll<HTMLInputElement>("[type=range]")) {
    setText(slider.nextElementSibling!, `${slider.value} ${slider.dataset.unit}`);
  }
}
