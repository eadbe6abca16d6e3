const success = 0;
const badDescriptor = 8;
const unsupported = 52;

/** The little of WASI that Go's runtime needs: clocks, random bytes, and the console for output. */
export function wasi(memory: () => ArrayBuffer): WebAssembly.ModuleImports {
  const view = () => new DataView(memory());
  const decoder = new TextDecoder();
  let line = "";
  const nothing = (count: number, size: number) => {
    view().setUint32(count, 0, true);
    view().setUint32(size, 0, true);
    return success;
  };
  const calls: WebAssembly.ModuleImports = {
    args_sizes_get: nothing,
    args_get: () => success,
    environ_sizes_get: nothing,
    environ_get: () => success,
    sched_yield: () => success,
    fd_prestat_get: () => badDescriptor,
    clock_time_get(clock: number, _precision: bigint, result: number) {
      const milliseconds = clock === 0 ? Date.now() : performance.now();
      view().setBigUint64(result, BigInt(Math.round(milliseconds * 1e6)) + 1n, true);
      return success;
    },
    random_get(start: number, length: number) {
      crypto.getRandomValues(new Uint8Array(memory(), start, length));
      return success;
    },
    poll_oneoff(_subscriptions: number, _events: number, _count: number, happened: number) {
      view().setUint32(happened, 0, true);
      return success;
    },
    fd_write(_descriptor: number, pieces: number, count: number, written: number) {
      let total = 0;
      for (let piece = pieces; piece < pieces + 8 * count; piece += 8) {
        const length = view().getUint32(piece + 4, true);
        const bytes = new Uint8Array(memory(), view().getUint32(piece, true), length);
        line += decoder.decode(bytes, { stream: true });
        total += length;
      }
      const end = line.lastIndexOf("\n");
      if (end >= 0) console.log("%s", line.slice(0, end));
      line = line.slice(end + 1);
      view().setUint32(written, total, true);
      return success;
    },
    proc_exit(code: number) {
      throw new Error(`the game's rules exited with status ${code}`);
    },
  };
  return new Proxy(calls, { get: (known, name: string) => known[name] ?? (() => unsupported) });
}
