import { memory } from "../memory";
import { button, element, form, problemLine, setText } from "../widgets/dom";
import { adoptStyles } from "../widgets/theme";
import type { HandService, ServiceStatus } from "./hand-service";
import { poser } from "./pose";

const defaultAddress = "ws://127.0.0.1:6437/v6.json";

const styles = `
.tickwire-hand { right: 12px; bottom: 12px; max-width: calc(100vw - 24px); font-size: 14px; }
.tickwire-hand > .tickwire-button { display: flex; align-items: center; gap: 10px; width: 100%; border: 0; background: none; }
.tickwire-hand form { display: grid; gap: 10px; width: 300px; max-width: 100%; padding: 14px 14px 4px; }
.tickwire-hand label { display: grid; gap: 4px; }
.tickwire-hand input:enabled { color: var(--_text); }
.tickwire-dial {
  display: grid; place-items: center; width: 56px; height: 56px; margin: 8px 0; border-radius: 50%;
  border: 2px solid var(--_line); background: radial-gradient(var(--_line) 8px, transparent 9px);
}
.tickwire-palm { width: 30px; height: 7px; border-radius: 4px; background: var(--_accent); opacity: 0; }
.tickwire-dial[data-present] .tickwire-palm { opacity: 1; }
.tickwire-dial[data-gripping] { border-color: var(--_accent); box-shadow: 0 0 12px var(--_accent); }
`;

const statusText: Record<ServiceStatus, string> = {
  off: "Hand control",
  connecting: "Connecting…",
  unreachable: "No Leap Motion service. Retrying…",
  connected: "No hand in view",
  unplugged: "The sensor is unplugged",
};

/** Adds the panel where a player connects, and then sees what the sensor makes of their hand. */
export function handPanel(service: HandService, hint: string, parent: Element): void {
  adoptStyles(styles);
  const saved = memory("localStorage", "leap-address");
  const address = element("input", "input", { type: "text", value: saved.get() || defaultAddress, spellcheck: false });
  const { line, attempt } = problemLine();
  const submit = element("button", "button primary small");
  const settings = form(
    "",
    () => attempt(toggleConnection),
    element("p", "", {}, hint),
    element("label", "note", {}, "Address of the Leap Motion service", address),
    line,
    submit,
  );
  const palm = element("span", "palm");
  const dial = element("span", "dial", {}, palm);
  const status = element("span");
  const opener = button("", () => unfold(Boolean(settings.hidden)), "small");
  opener.append(dial, status);
  parent.append(element("section", "widget hand", { ariaLabel: "Hand control" }, settings, opener));

  function unfold(open: boolean): void {
    settings.hidden = !open;
    opener.ariaExpanded = String(open);
  }

  async function toggleConnection(): Promise<void> {
    if (service.status !== "off") return service.disconnect();
    const url = address.value.trim();
    if (!/^wss?:\/\/./i.test(url)) throw new Error("the address must start with ws:// or wss://");
    service.connect(url);
    saved.set(url);
    unfold(false);
  }

  const movePalm = poser(palm);
  service.onChange = () => {
    const { present, roll, tilt, pinch, grab } = service.hand;
    const isOff = service.status === "off";
    setText(status, present ? "Hand in view" : statusText[service.status]);
    setText(submit, isOff ? "Connect" : "Disconnect");
    address.disabled = !isOff;
    dial.hidden = service.status !== "connected";
    dial.toggleAttribute("data-present", present);
    dial.toggleAttribute("data-gripping", pinch.held || grab.held);
    movePalm({ translate: `${roll * 12}px ${tilt * -16}px`, rotate: `${roll * 40}deg` });
  };
  service.onChange();
  unfold(false);
}
