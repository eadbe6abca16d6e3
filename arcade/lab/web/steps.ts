import type { Settings } from "./settings";

export interface Step {
  title: string;
  text: string;
  task: string;
  /** What differs from the step before. */
  changes: Partial<Settings>;
}

/** What the tour starts from, and puts back when it is left. */
export const everythingOn: Settings = {
  lag: 0,
  jitter: 0,
  loss: 0,
  transport: "auto",
  snapshotRate: 30,
  inputRate: 30,
  prediction: true,
  reconciliation: true,
  extrapolation: true,
  lagCompensation: true,
  interpolation: "adaptive",
};

export const steps: readonly Step[] = [
  {
    title: "See how a game hides the network",
    text: `Race your square to the gold ring, shoot the red drone, and run into the ball to kick it. Every switch here
      acts on the real client. The tour turns them all off, and brings them back one by one. It also sets the server’s
      rate, for everyone in this room.`,
    task: "Take the tour, or raise the delay and see how little changes.",
    changes: {},
  },
  {
    title: "The naive client",
    text: `The server is now 200 ms away, there and back, and sends ten snapshots a second. This client sends your keys
      and draws the last snapshot that it got. It never shows anything false, and it is miserable to play: each move
      waits a whole round trip.`,
    task: "Try to stop exactly on the gold ring.",
    changes: {
      lag: 200,
      transport: "websocket",
      snapshotRate: 10,
      prediction: false,
      reconciliation: false,
      extrapolation: false,
      lagCompensation: false,
      interpolation: "off",
    },
  },
  {
    title: "Prediction",
    text: `The client has the same rules as the server, so it need not wait: it applies each input at once. But every
      snapshot describes the past, before your latest inputs arrived, and believing it drags you back there.`,
    task: "Hold a key. You start at once, and then fight a rubber band.",
    changes: { prediction: true },
  },
  {
    title: "Reconciliation",
    text: `Each snapshot says which input the server ran last. The client goes back to that state and replays the inputs
      since, all within one frame. If both sides agree, you land exactly where you already were.`,
    task: "Run along a wall, and kick the ball. The white ghost trails you, and never pulls.",
    changes: { reconciliation: true },
  },
  {
    title: "Interpolation",
    text: `You cannot predict other people, so until now they jumped from snapshot to snapshot. Drawing them a little in
      the past leaves two snapshots to glide between. Smoothness is paid for in delay.`,
    task: "Watch the drone, and yourself in the other view, as you switch interpolation off and on.",
    changes: { interpolation: "fixed", snapshotRate: 15 },
  },
  {
    title: "Lag compensation",
    text: `You aim at the past, and the drone has moved on by the time that your shot arrives. So each input says which
      moment you were looking at, and the server rewinds the drone to it. The pink ghost is where it tested your shot.`,
    task: "Click on the drone as it crosses the middle. Then switch lag compensation off and try again.",
    changes: { lagCompensation: true },
  },
  {
    title: "A bad network, and extrapolation",
    text: `Now packets come unevenly, and some are lost. On WebSocket, one loss holds up everything behind it: see the
      gaps in the heartbeat. When snapshots run out, extrapolation keeps things moving for a moment, on a guess.`,
    task: "Switch extrapolation off to see the drone freeze, and on to see it guess.",
    changes: { jitter: 60, loss: 8, extrapolation: true },
  },
  {
    title: "Adapting to the link",
    text: `No fixed delay suits every link, so the client measures jitter and loss, and draws just far enough behind. It
      also moves to WebTransport where it can, so that a lost packet holds up nothing. Every game starts out like this.`,
    task: "Move the jitter slider, and watch “Drawn behind” follow it.",
    changes: { interpolation: "adaptive", transport: "auto", snapshotRate: 30 },
  },
];
